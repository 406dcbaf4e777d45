package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"routa/test/rig"
)

func TestFromAnEmptyDatabaseToApplyByMouse(t *testing.T) {
	t.Parallel()
	r, prompts := rig.New(t), make(chan string, 20)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta", After: []string{"alpha"}})
	r.Coordinator = func(turn *rig.Turn) {
		prompts <- turn.Prompt
		switch turn.Number {
		case 1:
			turn.Say("Which database?")
		case 2, 3:
			turn.Save(r.Spec + fmt.Sprint("\n## Assumptions\n- Draft ", turn.Number))
			turn.Say("Here is **my** plan")
		case 4:
			turn.Delegate("alpha", "crafter", "after_all")
			turn.Delegate("beta", "crafter", "after_all")
		case 5:
			turn.Delegate("", "gate", "immediate")
		}
	}
	b := serve(r).browse()
	b.see("Start your first run")
	b.fill("#goal", "Build it")
	b.fill("#repository", "nowhere")
	b.click("#begin")
	b.see("whole path")
	eval[string](b, fmt.Sprintf(`document.getElementById("repository").value = %q`, r.Repo))
	b.click("#begin")

	b.see("Which database?")
	b.fill("#answer textarea", "SQLite")
	b.click("#answer button")
	b.see("Approve this plan?")
	b.see("Here is my plan")
	b.fill("#send-back textarea", "Shorter")
	b.click("#send-back button")
	b.see("Draft 3")
	b.see("Approve this plan?")
	rig.Equal(t, "crafter turns before approval", len(r.Turns("CRAFTER")), 0)
	b.click("#approve")

	b.click("#to-review")
	b.click(`[data-path="beta.txt"] .line button`)
	b.press("Say more")
	b.visit(eval[string](b, "location.pathname")) // the draft outlasts it
	b.see("Line comments: 1")
	b.fill("#review textarea", "Nearly")
	b.click("#review button")
	for _, want := range [][]string{{"Build it"}, {"SQLite"}, {"Shorter"}, nil, nil, nil, {"Nearly", "beta.txt:1", "Say more"}} {
		rig.Contains(t, rig.Await(t, prompts, "the coordinator's prompt"), want...)
	}

	b.click("#to-review")
	b.click("#apply button")
	b.see("Applied")
	rig.Equal(t, "the user's files", r.Sh("ls alpha.txt beta.txt | xargs"), "alpha.txt beta.txt")
}

// tabTo presses Tab until the focus is on an element.
func (b *tab) tabTo(selector string) {
	b.Helper()
	for range 60 {
		if eval[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
		b.press(kb.Tab)
	}
	b.Fatalf("Tab never reaches %s", selector)
}

func TestFromGoalToApplyByKeyboard(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"})
	id := rig.Decode[struct{ Workspace struct{ ID string } }]
	s := serve(r)
	s.call("POST", "/api/workspaces/"+id(s.call("POST", "/api/workspaces", rig.Object{"title": "Shop"})).Workspace.ID+"/codebases", rig.Object{"repoPath": r.Repo})
	b := s.browse()
	b.press("cBuild it")
	b.press(kb.Enter, kb.ModifierCtrl)
	b.see("Approve this plan?")
	b.press("gh")
	b.see("The plan is ready")
	rig.Equal(t, "the title", eval[string](b, "document.title"), "(1) Home · Routa")
	b.press("j" + kb.Enter)
	b.see("Approve this plan?")
	b.tabTo("#approve")
	b.press(kb.Enter)
	b.see("Review and apply")
	b.press("6")
	b.see("alpha.txt")
	b.press("j" + kb.Enter + "Fine")
	b.see("Line comments: 1")
	b.tabTo("#apply button")
	b.press(kb.Enter)
	b.see("Applied")
	rig.Equal(t, "the user's files", r.Sh("ls alpha.txt"), "alpha.txt")
}
