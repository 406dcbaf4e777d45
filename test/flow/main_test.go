// Package flow takes the built binary from a goal to a branch.
package flow

import (
	"testing"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestGoalToAppliedBranch(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c", After: []string{"a", "b"}, Check: "cat a.txt b.txt c.txt"})

	planned := r.Routa(3, "-p", "Add CSV export", "--json")
	rig.Equal(t, "status", planned.Run.Status, "AWAITING_APPROVAL")
	rig.Equal(t, "branch", planned.Run.Branch, "routa/add-csv-export")
	rig.Contains(t, planned.Stderr, "$ cat a.txt b.txt c.txt", "routa approve "+planned.Run.ID)

	done := r.Routa(0, "approve", "--json")
	rig.Equal(t, "status", done.Run.Status, "COMPLETED")
	rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 4)
	rig.Contains(t, r.Turns("ROUTA")[2].Prompt, "Wrote a", "Wrote c", "Files changed: c.txt", "`cat a.txt b.txt c.txt` passed")
	rig.Contains(t, r.Turns("GATE")[0].Prompt, "Add CSV export", "Every file is there", "+++ b/c.txt")
	rig.Contains(t, r.Routa(0, "diff").Stdout, "+++ b/a.txt")
	rig.Equal(t, "the user's files", r.Sh("ls"), "README.md")

	r.Routa(0, "apply")
	rig.Equal(t, "the user's files", r.Sh("echo *"), "README.md a.txt b.txt c.txt")
	rig.Equal(t, "checkouts left", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
}
