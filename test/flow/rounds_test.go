package flow

import (
	"testing"

	"routa/test/rig"
)

func TestReportingAgainUsesARound(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("limits: {attempts: 1, rounds: 2}")
	r.Spec = rig.Spec(rig.Task{Title: "a", Check: "false"})
	claim := func(turn *rig.Turn) { turn.Report(true, "Done") }
	r.Developer = script(savePlan, claim, claim, func(turn *rig.Turn) {
		turn.Refused("report_to_parent", rig.Object{"success": true, "summary": "Done"}, "limits.rounds")
	})
	rig.Equal(t, "the task", r.Run(3, "--specialist", "developer").Task("a").Status, "NEEDS_FIX")
	rig.Equal(t, "turns", len(r.Turns("DEVELOPER")), 4)
}
