package warden

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"unsafe"
)

// Confined calls start under the ruleset, if there is one. Landlock binds a thread and its
// children, so confining a spare thread saves starting a helper.
func Confined(ruleset *os.File, start func() error) error {
	const setNoNewPrivileges, landlockRestrictSelf = 38, 446 // the same on every architecture that Routa is built for
	if ruleset == nil {
		return start()
	}
	return onThrowawayThread(func() error {
		err := errors.Join(
			failure(syscall.RawSyscall(syscall.SYS_PRCTL, setNoNewPrivileges, 1, 0)),
			dropCapabilities(),
			failure(syscall.RawSyscall(landlockRestrictSelf, ruleset.Fd(), 0, 0)),
		)
		if err != nil {
			return os.NewSyscallError("enter the sandbox", err)
		}
		return start()
	})
}

// dropCapabilities takes from this thread the powers of root that reach around
// Landlock, such as reading Routa's own environment in /proc.
func dropCapabilities() error {
	const sysModule, sysRawIO, sysAdmin, perfmon, bpf = 16, 17, 21, 38, 39
	type capabilities [2]struct{ effective, permitted, inheritable uint32 }
	header, sets := struct{ version, pid uint32 }{version: 0x20080522}, capabilities{}
	call := func(trap uintptr) error {
		return failure(syscall.RawSyscall(trap, uintptr(unsafe.Pointer(&header)), uintptr(unsafe.Pointer(&sets)), 0))
	}
	if err := call(syscall.SYS_CAPGET); err != nil || sets == (capabilities{}) {
		return err
	}
	for _, capability := range []int{sysModule, sysRawIO, sysAdmin, perfmon, bpf} {
		set, bit := &sets[capability/32], uint32(1)<<(capability%32)
		set.effective &^= bit
		set.permitted &^= bit
		set.inheritable &^= bit
	}
	return call(syscall.SYS_CAPSET)
}

func onThrowawayThread(work func() error) error {
	result := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // a thread that stays locked dies with its goroutine
		if syscall.Gettid() != syscall.Getpid() {
			result <- work()
			return
		}
		// The main thread never dies, and stands for the process. Holding it forces another.
		defer runtime.UnlockOSThread()
		result <- onThrowawayThread(work)
	}()
	return <-result
}
