package spec

import (
	"strings"
	"testing"

	"routa/internal/core"
)

func TestCommandsAndManualSteps(t *testing.T) {
	type list = []string
	for _, c := range []struct {
		text             string
		commands, manual list
	}{
		{"- Run ´a´\n* run: ´b´.\n1. [x] **Run** ´c´\n   - **´d´**", list{"a", "b", "c", "d"}, nil},
		{"´a  'b'´\n´$ c´\nLook at\nthe page", list{"a  'b'", "c"}, list{"Look at the page"}},
		{"- ´´ echo ´date´ ´´", list{"echo `date`"}, nil},
		{"- Open ´a.html´\n- Running ´b´ works", nil, list{"Open `a.html`", "Running `b` works"}},
		{"- ´a´ passes\n  every time", list{"a"}, nil},
		{"None.", nil, nil},
		{"<!--\n- ´a´\n-->", nil, nil},
		{"~~~ZSH\n\na \\\n\tb  \n\n# c\n~~~", list{"a \\\n\tb  \n\n# c"}, nil},
		{"´´´´\ncat <<E\n´´´\n@@@\nE\n´´´´", list{"cat <<E\n```\n@@@\nE"}, nil},
		{"1. Build:\n   ´´´bash\n   if a; then\n     b\n   fi\n   ´´´", list{"if a; then\n  b\nfi"}, list{"Build:"}},
		{"- ´´´sh\n  a\n  ´´´\n- ´b´", list{"a", "b"}, nil},
		{"´´´console\n$ a \\\n> b\n> output\n$ cat <<E\n$ x\nE\nok\n$ c |\n  d\n´´´", list{"a \\\nb\ncat <<E\n$ x\nE\nc |\n  d"}, nil},
		{"´´´json\n{}\n´´´\n´´´sh\n# to do\n´´´", nil, list{"{}", "# to do"}},
		{"´a´\n\nExpected output:\n´´´\nok\n´´´", list{"a"}, list{"Expected output:", "ok"}},
	} {
		terms := mustParse(t, "## Verification Plan\n"+c.text).Terms
		same(t, c.text, terms.Checks, c.commands)
		same(t, c.text, terms.ManualSteps, c.manual)
	}
}

func TestCommand(t *testing.T) {
	for text, want := range map[string]string{
		" a  b\n": "a  b", " ´a´ ": "a", "´´ a ´b´ ´´": "a ´b´", "´a´ && ´b´": "´a´ && ´b´", "´a": "´a", "´´´sh\na\nb\n´´´": "a\nb", "": "",
	} {
		if got := Command(md(text)); got != md(want) {
			t.Errorf("Command(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMissingPrograms(t *testing.T) {
	plan := core.Plan{
		Terms: core.Terms{Setup: []string{"cd web && A=1 one | have"}, Checks: []string{"one; /opt/three", "if ("}},
		Tasks: []core.TaskPlan{{Title: "T", Checks: []string{`f() { echo "$(two)"; }; f; $CC; ./run; bin/x; [ -f a ]`}}},
	}
	got := MissingPrograms(plan, func(program string) bool { return program == "have" })
	for i := range got {
		got[i], _, _ = strings.Cut(got[i], ", which is not installed")
	}
	same(t, "plan", got, []string{`Setup calls "one"`, `task "T" calls "two"`, `the Verification Plan calls "/opt/three"`})
}
