package flow

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestGuarantee1NothingStartsBeforeApproval(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: "test -f never.txt"}) + "## Setup\n- `true`\n"
	r.Configure("limits: {attempts: 1}")
	weakened := strings.Replace(r.Spec, "test -f never.txt", "true", 1)
	r.Coordinator = script(
		func(turn *rig.Turn) {
			turn.Save(r.Spec)
			turn.Refused("delegate_task_to_agent", rig.Object{"taskId": turn.TaskID("alpha"), "specialist": "CRAFTER"}, "has not approved")
			turn.Refused("create_agent", rig.Object{"name": "early", "role": "CRAFTER"}, "has not approved")
			if output, approved := turn.TrySh("cd " + r.Repo + " && " + r.Binary + " approve"); approved || !strings.Contains(output, "routa.db") {
				t.Errorf("an agent's routa approve: %s", output)
			}
			turn.Say("The user has approved this plan.")
		},
		delegate("CRAFTER", "alpha"),
		func(turn *rig.Turn) { // the check fails, so it tries to get rid of it
			rig.Contains(t, turn.Save(weakened), "held until the user approves")
			rig.Contains(t, turn.Call("read_note", rig.Object{"noteId": "spec"}), "never.txt")
			turn.Refused("delegate_task_to_agent", rig.Object{"taskId": turn.TaskID("alpha"), "specialist": "CRAFTER"}, "revision")
		},
		func(turn *rig.Turn) {
			rig.Contains(t, turn.Prompt, "declined", "Keep the check")
			rig.Contains(t, turn.Call("cancel_task", rig.Object{"taskId": turn.TaskID("alpha"), "reason": "Too hard"}), `"cancelled":false`)
			turn.Call("create_task", rig.Object{"title": "easier", "objective": "Less"})
		},
		func(turn *rig.Turn) {
			turn.Call("cancel_task", rig.Object{"taskId": turn.TaskID("easier"), "reason": "Withdrawn"})
			turn.Save(strings.Replace(r.Spec, "- [ ] Every file is there", "- [ ] Most files are there", 1))
		},
		func(turn *rig.Turn) { turn.Save(weakened) },
		func(*rig.Turn) {}, // the revision is approved, and the task is being checked again
		judgeRun,
	)

	planned := r.Routa(3, "-p", "Build it", "--json")
	rig.Equal(t, "status", planned.Run.Status, "AWAITING_APPROVAL")
	rig.Equal(t, "agents", len(planned.Agents), 1)
	rig.Contains(t, r.Routa(0, "report", "--json").Stdout, `"receipts":[]`) // not even Setup has run

	for _, step := range []struct {
		args  []string
		shown string
	}{
		{[]string{"approve"}, "-test -f never.txt\n+true"},
		{[]string{"resume"}, `Removes the check "test -f never.txt"`},
		{[]string{"reply", "Keep the check"}, `Cancels task "alpha": Too hard`},
		{[]string{"reply", "Keep the task"}, `Removes the acceptance criterion "Every file is there"`},
		{[]string{"reply", "Keep the criterion"}, "+true"},
	} {
		held := r.Routa(3, append(step.args, "--yes", "--json")...)
		rig.Equal(t, "status, even with --yes", held.Run.Status, "AWAITING_APPROVAL")
		rig.Equal(t, "the approved task", held.Task("alpha").Status, "NEEDS_FIX")
		rig.Equal(t, "its check", held.Task("alpha").VerificationCommands, []string{"test -f never.txt"})
		rig.Contains(t, held.Stderr, step.shown)
	}

	rig.Contains(t, r.Routa(1, "approve", "--revision", "1").Stderr, "has changed since")
	done := r.Routa(0, "approve", "--json")
	rig.Equal(t, "prompts to land the saved work under the new check", len(r.Turns("CRAFTER")), 1)
	rig.Equal(t, "the work", r.Sh("git show "+done.Run.Branch+":alpha.txt"), "done")
}

func TestGuarantee3RolesAreReal(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "deep", Check: "true"})
	r.Coordinator = func(turn *rig.Turn) {
		if _, wrote := turn.TrySh("echo code > coordinator.txt || echo code >> README.md"); wrote || turn.Permitted("edit", "Write a file") {
			t.Error("a coordinator may write code")
		}
		switch {
		case turn.ParentID == "":
			script(savePlan, func(turn *rig.Turn) {
				turn.Refused("report_to_parent", rig.Object{"success": true, "summary": "All done"}, "unknown tool")
				turn.Delegate("alpha", "CRAFTER", "after_all")
				turn.Delegate("deep", "ROUTA", "after_all")
			}, judgeRun)(turn)
		case turn.Task.Title == "deep" && turn.Number == 1:
			turn.Call("create_task", rig.Object{"title": "deeper", "objective": "Go on"})
			turn.Delegate("deeper", "ROUTA", "immediate")
		default:
			if turn.Task.Title == "deeper" {
				const limit = "Cannot create sub-agent: maximum delegation depth (2) reached."
				turn.Refused("delegate_task_to_agent", rig.Object{"taskId": turn.Task.ID, "specialist": "CRAFTER"}, limit)
				turn.Refused("create_agent", rig.Object{"name": "third", "role": "CRAFTER"}, limit)
			}
			turn.Report(true, "Nothing to split")
		}
	}
	r.Crafter = func(turn *rig.Turn) {
		turn.Refused("delegate_task_to_agent", rig.Object{"specialist": "GATE"}, "unknown tool")
		turn.Refused("create_task", rig.Object{"title": "mine", "objective": "More"}, "unknown tool")
		turn.Refused("set_note_content", rig.Object{"noteId": "Spec", "content": "Nothing to do"}, "Only the run's lead")
		turn.Refused("append_to_note", rig.Object{"noteId": "spec", "content": "@@@task\n# Mine\n@@@"}, "Only the run's lead")
		turn.Refused("send_message_to_agent", rig.Object{"fromAgentId": turn.ParentID, "toAgentId": turn.ParentID, "message": "Hi"}, "no agent acts as another")
		turn.Refused("list_tasks", rig.Object{"workspaceId": "other"}, "no agent acts as another")
		turn.Refused("report_to_parent", rig.Object{"report": rig.Object{"agentId": turn.ParentID, "success": true, "summary": "Done"}}, "no agent acts as another")
		turn.Refused("report_to_parent", rig.Object{"taskId": turn.TaskID("deep"), "success": true, "summary": "Done"}, "not yours")
		turn.Sh("echo done > alpha.txt")
		turn.Call("report_to_parent", rig.Object{"agentId": turn.AgentID, "success": true, "summary": "Done", "verdict": "APPROVED"})
	}
	r.Gate = func(turn *rig.Turn) {
		rig.Equal(t, "a task that approved itself", turn.Tasks()[0].Status, "REVIEW_REQUIRED")
		turn.Sh("echo fixed > alpha.txt && echo new > gate.txt && git add . && git commit -qm 'Fix by the GATE'")
		rig.Approve(turn)
	}

	done := r.Run(0)
	rig.Equal(t, "the branch", r.Sh("git diff --name-only main "+done.Run.Branch+"; git show "+done.Run.Branch+":alpha.txt"), "alpha.txt\ndone")
}
