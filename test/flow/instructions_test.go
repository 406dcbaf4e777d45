package flow

import (
	"testing"

	"routa/test/rig"
)

func TestDelegatingAgainPassesOnNewInstructions(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b", After: []string{"a"}})
	r.Coordinator = script(savePlan, delegate("CRAFTER", "b"), func(turn *rig.Turn) {
		turn.Call("delegate_task_to_agent", rig.Object{"taskId": turn.TaskID("b"), "specialist": "CRAFTER", "additionalInstructions": "Use semicolons"})
		turn.Delegate("a", "CRAFTER", "after_all")
	}, judgeRun)
	r.Run(0)
	rig.Contains(t, r.Turns("CRAFTER")[1].Prompt, "Use semicolons")
}
