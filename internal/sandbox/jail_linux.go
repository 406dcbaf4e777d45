package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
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

// startConfined starts cmd under the ruleset, if there is one. Landlock binds a
// thread and its children, so confining a spare thread saves starting a helper.
func startConfined(cmd *exec.Cmd, ruleset *os.File) error {
	if ruleset == nil {
		return cmd.Start()
	}
	return onThrowawayThread(func() error {
		err := errors.Join(
			unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
			dropCapabilities(),
			landlock.LandlockRestrictSelf(int(ruleset.Fd()), 0),
		)
		if err != nil {
			return fmt.Errorf("enter the sandbox: %w", err)
		}
		return cmd.Start()
	})
}

// dropCapabilities takes from this thread the powers of root that reach around
// Landlock, such as reading Routa's own environment in /proc.
func dropCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil || sets == [2]unix.CapUserData{} {
		return err
	}
	for _, capability := range []int{unix.CAP_SYS_ADMIN, unix.CAP_PERFMON, unix.CAP_BPF, unix.CAP_SYS_MODULE, unix.CAP_SYS_RAWIO} {
		set, bit := &sets[capability/32], uint32(1)<<(capability%32)
		set.Effective &^= bit
		set.Permitted &^= bit
		set.Inheritable &^= bit
	}
	return unix.Capset(&header, &sets[0])
}

func onThrowawayThread(work func() error) error {
	result := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // a thread that stays locked dies with its goroutine
		if unix.Gettid() != unix.Getpid() {
			result <- work()
			return
		}
		// The main thread never dies, and stands for the process. Holding it forces another.
		defer runtime.UnlockOSThread()
		result <- onThrowawayThread(work)
	}()
	return <-result
}
