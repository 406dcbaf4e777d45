package browser

import (
	"testing"

	"routa/test/rig"
)

func TestAutomationFromItsPages(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter = func(turn *rig.Turn) { turn.Say("Wrote **all** of it <script>alert(1)</script>") }
	r.Gate = func(turn *rig.Turn) { turn.Report(len(r.Turns("GATE")) > 2, "The export lacks a test") }
	r.Routa(0, "background", "list") // which makes the workspace
	b := serve(r).browse()
	inspect := func(name string) {
		b.audit()
		b.screenshots(name)
	}

	b.visit("/background")
	b.fill("#queue textarea", "Fix the typos")
	b.fill("#queue [name=agentId]", "crafter")
	b.click("#queue button")
	b.see("Completed")
	inspect("background")
	b.click("#history .row")
	b.see("Wrote all of it")
	inspect("background-task")

	b.visit("/new-workflow")
	inspect("new-workflow")
	b.visit("/new-schedule")
	inspect("new-schedule")
	b.fill("[name=name]", "Dependencies")
	b.fill("[name=cronExpr]", "0 9 29 2")
	b.fill("[name=agentId]", "crafter")
	b.fill("[name=taskPrompt]", "Update the dependencies")
	b.click("#schedule button")
	b.see("not a usable cron expression")
	eval[string](b, `document.querySelector("[name=cronExpr]").value = "0 9 29 2 *"`)
	b.click("#schedule button")
	b.see("29 Feb")
	b.awaitLive()
	b.click("[action$='/run'] button")
	b.see("Completed")
	inspect("schedule")

	b.visit("/workflows/implement-review")
	inspect("workflow")
	b.fill("#trigger textarea", "Add CSV export")
	b.click("#trigger button")
	b.see("Try again")
	b.awaitLive()
	inspect("workflow-run")
	b.click("[action$='/resume'] button")
	b.await(`document.querySelector("#facts").textContent.includes("Completed")`)
	b.click("#to-run")
	b.see("Routa ran no checks on it")
	rig.Equal(t, "the review's form", eval[bool](b, `!!document.querySelector("#review")`), false)
	b.visit("/workflows")
	b.see("3 of 4 steps")
	inspect("workflows")
	b.visit("/schedules")
	b.see("0 9 29 2 *")
	inspect("schedules")
}
