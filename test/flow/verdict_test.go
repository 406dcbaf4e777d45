package flow

import (
	"testing"

	"routa/test/rig"
)

func TestAVerdictOnAnOlderCommitSaysThatItDoesNotCount(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
	r.Coordinator = script(savePlan, delegate("CRAFTER", "a"), judgeRun, delegate("CRAFTER", "b"), func(turn *rig.Turn) {
		turn.Call("send_message_to_agent", rig.Object{"toAgentId": r.Turns("GATE")[0].AgentID, "message": "Look again"})
	}, judgeRun)
	r.Run(0)
	rig.Contains(t, r.Turns("ROUTA")[5].Prompt, "APPROVED", "does not count")
}

func TestARejectionStandsAgainstAGateDelegatedBesideIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Coordinator = script(savePlan, delegate("CRAFTER", "alpha"), delegate("GATE", "", ""))
	r.Gate = func(turn *rig.Turn) { turn.Report(len(r.Turns("GATE")) == 2, "My verdict") } // the approval comes last

	stopped := r.Run(3, "--parallel", "1")
	rig.Contains(t, stopped.Run.Reason, "No GATE has approved")
	rig.Equal(t, "the task", stopped.Task("alpha").Status, "REVIEW_REQUIRED")
}
