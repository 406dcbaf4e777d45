package spec

import (
	"os/exec"
	"testing"
)

func TestScriptStopsAtItsFirstFailure(t *testing.T) {
	for _, c := range []struct {
		command, output string
		exitCode        int
	}{
		{"echo a && echo b\necho c", "a\nb\nc\n", 0},
		{"(exit 3) && echo b\necho c", "", 3},
		{"false && echo b; echo c", "", 1},
		{"! true\necho c", "", 1},
		{"! false # a comment\necho c", "c\n", 0},
		{"! echo a | grep -q a\necho c", "", 1},
		{"false && echo b || echo instead\necho c", "instead\nc\n", 0},
		{"false && echo b &\nwait\necho c", "c\n", 0},
		{"if false && true; then echo b; fi\necho c", "c\n", 0},
		{"cat <<'END' && echo b\n  $a\nEND\necho c", "  $a\nb\nc\n", 0},
		{"true && cat <<END\na\nEND\ncat <<END\nc\nEND", "a\nc\n", 0},
		{"cd / &&\n  pwd\npwd", "/\n/\n", 0},
		{"echo 'unclosed", "", 2},
		{"", "", 0},
	} {
		shell := exec.Command("sh", "-ec", Script(c.command))
		output, _ := shell.Output()
		if string(output) != c.output || shell.ProcessState.ExitCode() != c.exitCode {
			t.Errorf("%q, run as %q: printed %q and exited with %d, want %q and %d", c.command, Script(c.command), output, shell.ProcessState.ExitCode(), c.output, c.exitCode)
		}
	}
}
