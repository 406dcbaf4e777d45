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

func TestARevisionRechecksEveryLandedTaskOfADeveloper(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c"})
	r.Developer = func(turn *rig.Turn) {
		switch {
		case strings.Contains(turn.Prompt, "Be stricter"):
			turn.Save(strings.ReplaceAll(r.Spec, "test -f", "grep strict"))
		case strings.Contains(turn.Prompt, "Your work did not land"):
			turn.Sh("echo strict > " + turn.Task.Title + ".txt")
			turn.Report(true, "Mended")
		default:
			rig.Develop(turn)
		}
	}
	r.Run(0, "--specialist", "developer")
	r.Routa(3, "reply", "Be stricter")
	rig.Equal(t, "mended", r.Sh("git grep -l strict "+r.Routa(0, "approve", "--json").Run.Tip+" | cut -d: -f2"), "a.txt\nb.txt\nc.txt")
}
