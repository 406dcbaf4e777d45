package flow

import (
	"strings"
	"testing"

	"routa/test/rig"
)

// script plays one function per turn of the coordinator, and nothing after the last.
func script(turns ...func(*rig.Turn)) func(*rig.Turn) {
	return func(t *rig.Turn) {
		if t.Number <= len(turns) {
			turns[t.Number-1](t)
		}
	}
}

func savePlan(t *rig.Turn) { t.Save(t.Rig.Spec) }

func delegate(specialist string, titles ...string) func(*rig.Turn) {
	return func(t *rig.Turn) {
		for _, title := range titles {
			t.Delegate(title, specialist, "after_all")
		}
	}
}

var judgeRun = delegate("GATE", "")

func TestWaveGateWaveFinalGate(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c", After: []string{"a", "b"}})
	together := make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		switch turn.Task.Title { // each waits for the other, so they must run at once
		case "a":
			rig.Receive(turn.Agent, together)
		case "b":
			together <- struct{}{}
		default:
			turn.Sh("test -f a.txt && test -f b.txt")
		}
		rig.Implement(turn)
	}
	r.Coordinator = script(savePlan, delegate("crafter", "a", "b"), delegate("Gate", "a", "b"), func(turn *rig.Turn) {
		rig.Equal(t, "a after its GATE", rig.View{Tasks: turn.Tasks()}.Task("a").Status, "COMPLETED")
		turn.Delegate("c", "CRAFTER", "immediate")
	}, judgeRun)

	done := r.Run(0)
	rig.Equal(t, "verdict", done.Task("c").VerificationVerdict, "APPROVED")
	for _, gate := range r.Turns("GATE")[:2] {
		rig.Equal(t, "patches shown to a task's GATE", strings.Count(gate.Prompt, "diff --git"), 1)
		rig.Contains(t, gate.Prompt, "+++ b/"+gate.Task.Title+".txt")
	}
}

func TestRejectionIsAnsweredWithAFixTask(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Gate = func(turn *rig.Turn) {
		if _, fixed := turn.TrySh("test -f fix.txt"); fixed {
			rig.Approve(turn)
			return
		}
		criteria := []rig.Object{{"criterion": "Every file is there", "status": "missing", "evidence": "no fix.txt"}}
		turn.Refused("report_to_parent", rig.Object{"success": true, "summary": "Mostly fine", "criteria": criteria}, "no approval in part")
		turn.Call("report_to_parent", rig.Object{"report": rig.Object{"success": false, "summary": "A file is absent", "confidence": 0.9, "criteria": criteria}})
	}
	r.Coordinator = script(savePlan, delegate("CRAFTER", "alpha"), judgeRun, func(turn *rig.Turn) {
		rig.Contains(t, turn.Prompt, "NOT_APPROVED", "A file is absent", "no fix.txt")
		rig.Equal(t, "a task after the run's rejection", turn.Tasks()[0].Status, "REVIEW_REQUIRED")
		turn.Call("create_task", rig.Object{"title": "fix", "objective": "Add it", "verificationCommands": []string{"`test -f fix.txt`"}})
		turn.Delegate("fix", "CRAFTER", "immediate")
	}, judgeRun, func(turn *rig.Turn) {
		turn.Save(strings.ReplaceAll(r.Spec, "[ ]", "[x]"))
		turn.Call("append_to_note", rig.Object{"noteId": "spec", "content": "## Outcome\n- Done after one fix"})
	})

	r.Routa(3, "-p", "Build it")
	done := r.Routa(0, "approve", "--json") // without --yes: adding a task and results is no revision
	rig.Equal(t, "the fix", done.Task("fix").Status, "COMPLETED")
	rig.Contains(t, r.Routa(0, "report").Stdout, "fix (added after approval)")
}

func TestQuestionsAndFollowUps(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Coordinator = script(
		func(turn *rig.Turn) { turn.Say("Commas or \x1b[2Jsemicolons?") },
		savePlan,
		func(turn *rig.Turn) { turn.Save(rig.Spec(rig.Task{Title: "beta"})) },
		delegate("CRAFTER", "beta"), judgeRun, func(*rig.Turn) {},
		func(turn *rig.Turn) {
			turn.Call("create_task", rig.Object{"title": "more", "objective": "More"})
			turn.Delegate("more", "CRAFTER", "immediate")
		}, judgeRun)

	question := r.Start("-p", "Export").Wait(3)
	rig.Contains(t, question.Stdout, "NEEDS_INPUT", "Commas or ␛[2Jsemicolons?", "routa reply")
	rig.Equal(t, "escapes in a pipe", strings.Count(question.Stdout+question.Stderr, "\x1b"), 0)
	rig.Contains(t, r.Routa(1, "approve").Stderr, "no plan that awaits approval")

	id := r.Routa(3, "reply", "Commas", "--json").Run.ID
	changed := r.Routa(3, "reply", id[:6], "Call it beta", "--json")
	rig.Equal(t, "the task whose block is gone", changed.Task("alpha").Status, "CANCELLED")
	r.Routa(0, "approve", "--id", id)
	r.Routa(0, "resume")

	again := r.Routa(0, "reply", "Add more", "--json")
	rig.Equal(t, "files", r.Sh("git ls-tree --name-only "+again.Run.Branch+" | xargs"), "README.md beta.txt more.txt")
	rig.Contains(t, r.Turns("ROUTA")[6].Prompt, "Add more", "Reminder: You are the Coordinator")
}

func TestTheUsersOwnSpec(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Sh("git tag start && echo later > later.txt && git add . && git commit -qm Later")
	r.Write(r.Dir+"/plan.md", "\ufeff"+strings.ReplaceAll(r.Spec, "\n", "\r\n"))

	r.Routa(3, "--spec", r.Dir+"/plan.md", "--base", "start")
	rig.Equal(t, "agents started before approval", len(r.Agents()), 0)
	done := r.Routa(0, "approve", "--json")
	rig.Contains(t, r.Turns("ROUTA")[0].Prompt, "Build the sample.", "Every file is there", "approved the plan", "delegate_task_to_agent")
	rig.Equal(t, "files", r.Sh("git ls-tree --name-only "+done.Run.Branch+" | xargs"), "README.md alpha.txt")
}

func TestDeveloperWorksAlone(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b", After: []string{"a"}})
	r.Developer = func(turn *rig.Turn) {
		switch turn.Number {
		case 1:
			if _, wrote := turn.TrySh("touch early.txt"); wrote {
				t.Error("the DEVELOPER wrote before approval")
			}
			turn.Refused("delegate_task_to_agent", rig.Object{"specialist": "GATE"}, "unknown tool")
			rig.Develop(turn)
		case 2:
			turn.Report(true, "Nothing yet")
		default:
			rig.Develop(turn)
		}
	}

	done := r.Run(0, "--specialist", "Developer")
	rig.Equal(t, "agents", len(done.Agents), 1)
	rig.Equal(t, "prompts: the plan, a twice, b", len(r.Turns("DEVELOPER")), 4)
	rig.Equal(t, "files", r.Sh("git ls-tree --name-only "+done.Run.Branch+" | xargs"), "README.md a.txt b.txt")
}

func TestSubCoordinatorLandsAfterItsParts(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "whole", Check: "cat left.txt right.txt"})
	lead := script(savePlan, delegate("ROUTA", "whole"), judgeRun)
	sub := script(func(turn *rig.Turn) {
		turn.Refused("set_note_content", rig.Object{"noteId": "spec", "content": "mine"}, "Only the run's lead")
		turn.Call("create_note", rig.Object{"noteId": "parts", "title": "Parts", "content": rig.Spec(rig.Task{Title: "left"}, rig.Task{Title: "right", After: []string{"left"}})})
		turn.Call("convert_task_blocks", rig.Object{"noteId": "parts"})
		delegate("CRAFTER", "left", "right")(turn)
	}, func(turn *rig.Turn) {
		turn.Sh("test -f right.txt") // its checkout has moved to the tip
		turn.Report(true, "Both parts have landed")
	})
	r.Coordinator = func(turn *rig.Turn) {
		map[bool]func(*rig.Turn){true: lead, false: sub}[turn.ParentID == ""](turn)
	}

	done := r.Run(0, "--parallel", "1")
	rig.Equal(t, "parent task", done.Task("right").ParentTaskID, done.Task("whole").ID)
	rig.Equal(t, "whole", done.Task("whole").Status, "COMPLETED")
}

func TestDemo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Sh("mkdir ../bin && ln -s $(command -v git) ../bin/git")
	demo := r.Command("demo", "--json")
	demo.Dir, demo.Env = r.Dir, []string{"HOME=" + r.Home, "PATH=" + r.Dir + "/bin"} // git alone, and no repository

	done := r.Launch(demo).Wait(0)
	rig.Equal(t, "status", done.Run.Status, "COMPLETED")
	rig.Contains(t, done.Stderr, "the agents are a script", "got 12.5, want 12.05", "verdict is APPROVED")
	rig.Equal(t, "configured agents started", len(r.Agents()), 0)
	rig.Contains(t, r.Routa(0, "report", done.Run.ID).Stdout, "| Commas and quotes in a customer's name survive | VERIFIED |")
}
