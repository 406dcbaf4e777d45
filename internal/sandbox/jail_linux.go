package sandbox

import (
	"errors"
	"fmt"
	"os"
	"sync"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

var landlockABI = sync.OnceValues(landlock.LandlockGetABIVersion)

// Available returns nil where this machine can confine commands, or else why it cannot.
func Available() error {
	abi, err := landlockABI()
	if err != nil {
		return fmt.Errorf("the sandbox needs Landlock, which this kernel lacks or has turned off: %w", err)
	}
	if abi < 2 { // the first version forbids moving a file to another folder, which every build does
		return errors.New("the sandbox needs the Landlock of Linux 5.19 or newer")
	}
	return nil
}

// jail keeps a ruleset for its grants, and builds it again when the files have changed under it.
type jail struct {
	grants  []grant
	mutex   sync.Mutex
	ruleset *ruleset // nil once closed
}

func newJail(grants []grant) (*jail, error) {
	ruleset, err := newRuleset(grants)
	if err != nil {
		return nil, err
	}
	return &jail{grants: grants, ruleset: ruleset}, nil
}

// confine returns the program to start, and a ruleset to start it under.
func (j *jail) confine(p program) (program, *os.File, error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.ruleset == nil {
		return p, nil, errors.New("the sandbox is closed")
	}
	if j.ruleset.stale() {
		fresh, err := newRuleset(j.grants)
		if err != nil {
			return p, nil, err
		}
		_ = unix.Close(j.ruleset.fd)
		j.ruleset = fresh
	}
	fd, err := unix.FcntlInt(uintptr(j.ruleset.fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return p, nil, fmt.Errorf("copy the Landlock ruleset: %w", err)
	}
	return p, os.NewFile(uintptr(fd), "ruleset"), nil
}

func (j *jail) close() (err error) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.ruleset != nil {
		err = unix.Close(j.ruleset.fd)
		j.ruleset = nil
	}
	return err
}
