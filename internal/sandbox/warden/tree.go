package warden

import (
	"errors"
	"os"
	"syscall"
	"time"
)

const (
	grace        = 500 * time.Millisecond // from SIGTERM to SIGKILL
	KillInterval = 5 * time.Millisecond
	KillPatience = 10 * time.Second // a process can be stuck in the kernel, or another user's
)

// Process is a row of the process table.
type Process struct {
	pid, parent, group int
	Started            int64 // in the system's own unit
	Zombie             bool
}

// tree is a warden's view of its descendants. Its root leads a session, so their
// process groups hold no one else, and a signal to a group cannot miss a fork.
type tree struct {
	groups     map[int]bool
	exitCode   int
	rootExited chan struct{}
	childless  chan struct{}
}

func watchTree(root int) *tree {
	t := &tree{groups: map[int]bool{root: true}, rootExited: make(chan struct{}), childless: make(chan struct{})}
	go t.reap(root)
	return t
}

// reap collects the root and adopted orphans until no child is left.
func (t *tree) reap(root int) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if errors.Is(err, syscall.ECHILD) {
			close(t.childless)
			return
		}
		if pid == root {
			t.exitCode, root = status.ExitStatus(), 0
			if status.Signaled() {
				t.exitCode = 128 + int(status.Signal())
			}
			close(t.rootExited)
		}
	}
}

// end ends every descendant and returns the root's exit code.
func (t *tree) end() int {
	if !isClosed(t.rootExited) || !t.goneWithin(KillInterval) {
		t.signal(syscall.SIGTERM)
		deadline := time.Now().Add(KillPatience)
		for wait := grace; !t.goneWithin(wait) && time.Now().Before(deadline); wait = KillInterval {
			t.signal(syscall.SIGKILL)
		}
	}
	if !isClosed(t.rootExited) {
		return KilledCode
	}
	return t.exitCode
}

func (t *tree) goneWithin(wait time.Duration) bool {
	timeout := time.After(wait)
	select {
	case <-t.childless:
	case <-timeout:
		return false
	}
	for !adoptsOrphans && len(t.findGroups()) > 0 {
		select {
		case <-time.After(KillInterval):
		case <-timeout:
			return false
		}
	}
	return true
}

func (t *tree) signal(signal syscall.Signal) {
	for group := range t.findGroups() {
		SignalGroup(group, signal)
	}
}

// findGroups returns the groups of this process's descendants, and of the
// descendants of groups found before, which may have lost their parents.
func (t *tree) findGroups() map[int]bool {
	self := os.Getpid()
	children := map[int][]Process{}
	for _, process := range processTable() {
		if t.groups[process.group] {
			process.parent = self
		}
		children[process.parent] = append(children[process.parent], process)
	}
	t.groups = map[int]bool{}
	for queue := []int{self}; len(queue) > 0; queue = queue[1:] {
		for _, child := range children[queue[0]] {
			t.groups[child.group] = true
			queue = append(queue, child.pid)
		}
		delete(children, queue[0])
	}
	return t.groups
}

// SignalGroup signals a process group, if it is still there.
func SignalGroup(group int, signal syscall.Signal) {
	if group > 1 { // to kill, 0 means our own group and -1 everyone
		_ = syscall.Kill(-group, signal) // it may be gone already
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
