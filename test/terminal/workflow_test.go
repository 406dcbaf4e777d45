package terminal

import (
	"testing"

	"routa/test/rig"
)

func TestAFailedWorkflowAsksForNoReply(t *testing.T) {
	r := machine(t)
	r.Crafter = func(turn *rig.Turn) { turn.Report(false, "The disk is square") }
	s := open(r, "workflow", "run", "implement-review", "-p", "Build it")
	s.awaitExit(1)
	s.await("The disk is square", "try the step again")
}
