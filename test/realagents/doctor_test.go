//go:build linux && realagents

package realagents

import (
	"slices"
	"strings"
	"testing"
)

func TestDoctorSpendsNoTokens(t *testing.T) {
	m := newMachine(t, "", &team{})
	type check struct {
		Name string
		OK   bool
	}
	stdout := m.run(0, "routa", "doctor", "--json")
	report := parse[struct{ Checks []check }]([]byte(stdout))
	for _, v := range vendors {
		if !slices.Contains(report.Checks, check{Name: v.name, OK: true}) {
			t.Errorf("%s did not pass:\n%s", v.name, stdout)
		}
	}
	if n := m.model.requests.Load(); n > 0 {
		t.Errorf("the model got %d requests", n)
	}
	m.wantNoProcesses()
}

// claude opens a session for anyone, so only asking tells.
func TestDoctorFindsThatClaudeIsNotLoggedIn(t *testing.T) {
	m := newMachine(t, "", &team{})
	m.env = slices.DeleteFunc(m.env, func(variable string) bool { return strings.HasPrefix(variable, "ANTHROPIC_") })
	if stdout := m.run(1, "routa", "doctor"); !strings.Contains(stdout, "not logged in. Run `claude auth login`") || strings.Count(stdout, "FAILED") != 1 {
		t.Errorf("want claude alone to fail:\n%s", stdout)
	}
}
