package flow

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestRevisingACompletedTaskNeedsANewVerdict(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Coordinator = script(savePlan, delegate("CRAFTER", "alpha"), judgeRun, func(*rig.Turn) {}, func(turn *rig.Turn) {
		turn.Save(strings.Replace(r.Spec, "## Verification", "## Definition of Done\n- It is in French\n## Verification", 1))
	})
	r.Run(0)
	rig.Contains(t, r.Routa(3, "reply", "In French, please", "--json").Run.Reason, "No GATE has approved")
}
