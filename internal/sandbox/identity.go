package sandbox

import (
	"errors"
	"os"
	"sync"
	"syscall"

	"routa/internal/sandbox/warden"
)

// Identity names one process for good, although its pid will be used again.
type Identity struct {
	Machine string `json:"machine"` // one boot and one pid namespace; empty if unknown
	PID     int    `json:"pid"`
	Started int64  `json:"started"` // in the system's own unit
}

var self = sync.OnceValue(func() Identity { return identityOf(os.Getpid()) })

func identityOf(pid int) Identity {
	process, err := warden.Inspect(pid)
	if err != nil {
		return Identity{PID: pid}
	}
	return Identity{Machine: warden.Machine(), PID: pid, Started: process.Started}
}

// Self returns this process's Identity.
func Self() Identity { return self() }

// Dead reports whether the process is known to have ended. Of another machine's, nothing is known.
func (i Identity) Dead() bool {
	if i.Machine == "" || i.Machine != Self().Machine || i.PID <= 0 {
		return false
	}
	process, err := warden.Inspect(i.PID)
	if err != nil { // the table may hide other users' processes
		return errors.Is(syscall.Kill(i.PID, 0), syscall.ESRCH)
	}
	return process.Zombie || process.Started != i.Started
}

// running reports whether the process is known to be alive, so that its pid is safe to signal.
func (i Identity) running() bool {
	return i.Machine != "" && i.PID > 0 && identityOf(i.PID) == i && !i.Dead()
}
