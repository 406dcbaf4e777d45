package repositories

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestGateAndReportShowWeakenedTestsAndOlderFailures(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "sh check.sh"})
	r.Spec += "## Verification Plan\n- `test -f never.txt`\n- `test ! -e alpha.txt`\n"
	commit(r, "mkdir tests; echo a > a_test.go; echo b > tests/b.py; echo c > latest.go; echo false > check.sh")
	r.Crafter = scripted(map[string][]string{"alpha": {"echo > a_test.go; rm tests/b.py; echo > latest.go; echo true > check.sh; echo > new_test.go; echo > alpha.txt"}})
	r.Gate = func(t *rig.Turn) {
		t.Call("report_to_parent", rig.Object{"success": false, "summary": "Tests were gutted", "confidence": "high",
			"criteria": []rig.Object{{"criterion": "every file is there.", "status": "MISSING", "evidence": "b.py | <b>gone"}}})
	}
	r.Run(3)

	report := r.Routa(0, "report").Stdout
	rig.Contains(t, report, `| Every file is there | MISSING | b.py \| \<b>gone |`, "NOT_APPROVED", "`sh check.sh` passed", "unknown")
	const touched, older = "edited or deleted\n\n- `a_test.go` was edited\n- `check.sh` was edited\n- `tests/b.py` was deleted\n\n", "\n- `test -f never.txt`\n\n"
	rig.Contains(t, report, touched, "failing on the base:"+older)
	rig.Contains(t, told(r, "GATE"), strings.Replace(touched, "\n", "", 1), "failed on the base, before this run"+older)
}
