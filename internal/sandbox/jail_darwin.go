package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
)

const sandboxExec = "/usr/bin/sandbox-exec"

var probe = sync.OnceValue(func() error {
	// It exists but fails inside another sandbox.
	if output, err := exec.Command(sandboxExec, "-p", "(version 1)(allow default)", "/usr/bin/true").CombinedOutput(); err != nil {
		return fmt.Errorf("the sandbox needs %s, which does not work here: %w: %s", sandboxExec, err, output)
	}
	return nil
})

// Available returns nil where this machine can confine commands, or else why it cannot.
func Available() error { return probe() }

type jail struct{ profile string }

func newJail(grants []grant) (*jail, error) { return &jail{profile: seatbeltProfile(grants)}, nil }

// confine wraps the program in sandbox-exec, which needs no ruleset.
func (j *jail) confine(p program) (program, *os.File, error) {
	p.Path, p.Argv = sandboxExec, append([]string{sandboxExec, "-p", j.profile, p.Path}, p.Argv[1:]...)
	return p, nil, nil
}

func (*jail) close() error { return nil }
