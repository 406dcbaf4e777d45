package flow

import (
	"testing"

	"routa/test/rig"
)

func TestAMessageCannotStartATaskAheadOfItsDependencies(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b", After: []string{"a"}})
	lead := script(savePlan, delegate("ROUTA", "a"), func(turn *rig.Turn) {
		turn.Call("send_message_to_task_agent", rig.Object{"taskId": turn.TaskID("b"), "message": "Go on"})
	})
	r.Coordinator = func(turn *rig.Turn) {
		if turn.ParentID == "" {
			lead(turn)
			return
		}
		turn.Delegate("b", "CRAFTER", "after_all")
		turn.Report(false, "I give up")
	}
	r.Crafter = func(turn *rig.Turn) {
		turn.Sh("touch b.txt")
		turn.Refused("report_to_parent", rig.Object{"success": true, "summary": "Done"}, "no task to report on")
	}
	run := r.Run(3).Run
	rig.Equal(t, "the implementor's turns", len(r.Turns("CRAFTER")), 1)
	rig.Equal(t, "the tip", run.Tip, run.Base)
}
