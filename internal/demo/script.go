package demo

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
)

type task struct{ ID, Title, Status, AssignedTo string }

// play takes one turn. It goes by what Routa's tools say, so it can take up a run at any point.
func (a *agent) play(ctx context.Context) {
	var self struct {
		Role  string
		Tasks []task
	}
	a.call(ctx, "get_agent_status", nil, &self)
	switch self.Role {
	case "ROUTA":
		a.coordinate(ctx)
	case "GATE":
		a.verify(ctx)
	case "CRAFTER":
		a.implement(ctx, self.Tasks[0])
	}
}

func (a *agent) name(ctx context.Context, name string) {
	a.call(ctx, "set_agent_name", object{"name": name}, nil)
}

func (a *agent) coordinate(ctx context.Context) {
	var tasks []task
	a.call(ctx, "list_tasks", nil, &tasks)
	switch {
	case len(tasks) == 0:
		a.name(ctx, "Scripted coordinator")
		a.step("Read invoices.txt", func() error { _, err := os.Stat("invoices.txt"); return err })
		a.call(ctx, "set_note_content", object{"noteId": "spec", "content": prepared("spec.md")}, nil)
		a.say("I am a script, not a model. My plan has two tasks that run together, and one that needs both.")
	case slices.ContainsFunc(tasks, func(t task) bool { return t.AssignedTo == "" }):
		for _, t := range tasks {
			a.call(ctx, "delegate_task_to_agent", object{"taskId": t.ID, "specialist": "CRAFTER", "waitMode": "after_all"}, nil)
		}
		if a.err != nil { // the user has replied, and not approved
			a.err = nil
			a.say("I am a script, and know only this one plan.")
		}
	case slices.ContainsFunc(tasks, func(t task) bool { return t.Status == "REVIEW_REQUIRED" }):
		a.call(ctx, "delegate_task_to_agent", object{"specialist": "GATE"}, nil)
	default:
		a.say("That is the end of my script. With a real agent, you could now ask for more.")
	}
}

func (a *agent) implement(ctx context.Context, t task) {
	file, known := map[string]string{"Format amounts": "money.sh", "Quote CSV fields": "csv.sh", "Write the export": "export.sh"}[t.Title]
	if !known {
		a.call(ctx, "report_to_parent", object{"success": false, "summary": "I am a script, and do not know this task."}, nil)
		return
	}
	a.name(ctx, "Scripted "+strings.TrimSuffix(file, ".sh")+" implementor")
	source := file
	if _, err := os.Stat(file); err != nil && file == "money.sh" {
		source = "money-first-try.sh" // it has a bug, for Routa's check to catch
	}
	a.step("Read test/"+file, func() error { _, err := os.Stat("test/" + file); return err })
	a.step("Write "+file, func() error { return os.WriteFile(file, []byte(prepared(source)), 0o644) })
	a.call(ctx, "report_to_parent", object{"success": true, "summary": "Wrote " + file + "."}, nil)
}

func (a *agent) verify(ctx context.Context) {
	a.name(ctx, "Scripted verifier")
	var output []byte
	a.step("Run export.sh", func() (err error) {
		output, err = exec.CommandContext(ctx, "/bin/sh", "export.sh").Output()
		return err
	})
	var criteria []object
	approved := true
	for _, expected := range [][2]string{
		{"Every invoice is exported, with its amount in dollars", `"Corner shop",0.07`},
		{"Commas and quotes in a customer's name survive", `"The ""Best"" Bakery",990.00`},
	} {
		finding := object{"criterion": expected[0], "status": "VERIFIED", "evidence": "export.sh prints " + expected[1]}
		if !strings.Contains(string(output), expected[1]) {
			finding["status"], finding["evidence"], approved = "MISSING", "export.sh does not print "+expected[1], false
		}
		criteria = append(criteria, finding)
	}
	a.call(ctx, "report_to_parent", object{"success": approved, "confidence": "high", "criteria": criteria, "summary": "Ran export.sh, and compared its output with each criterion."}, nil)
}
