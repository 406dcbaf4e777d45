package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"routa/internal/sandbox/warden"
)

// Process is a command and all its descendants.
type Process struct {
	lifeline *os.File
	gone     chan struct{}
	done     chan struct{}
	exitCode int
}

// Start starts a command under a warden, which ends the whole tree when the
// command exits, at Stop, and when this process dies. A missing program is
// exec.ErrNotFound; a missing folder is os.ErrNotExist.
func (b *Box) Start(command Command) (*Process, error) {
	found, ruleset, err := b.prepare(command)
	if err != nil {
		return nil, err
	}
	defer release(ruleset)
	self, err := warden.Executable()
	if err != nil {
		return nil, err
	}
	env := found.command(context.Background()).Environ() // of two values of a variable, this keeps the last
	order, err := warden.Order{Confined: ruleset != nil, Path: found.Path, Dir: found.Dir, Argv: found.Argv, Env: env}.Encode()
	if err != nil {
		return nil, err
	}
	heldLifeline, lifeline, lifelineErr := os.Pipe()
	orders, orderTo, orderErr := os.Pipe()
	replies, replyTo, replyErr := os.Pipe()
	defer release(orderTo, replies)

	watcher := program{Path: self, Dir: "/", Argv: []string{warden.Name}, Env: []string{"GOMAXPROCS=1"}}.command(context.Background())
	watcher.ExtraFiles = warden.Files(heldLifeline, orders, replyTo, ruleset, b.policy.Hold)
	var streams *streams
	if err = errors.Join(lifelineErr, orderErr, replyErr); err == nil {
		streams, err = startWithStreams(watcher, command, watcher.Start)
	}
	release(heldLifeline, orders, replyTo)
	if err != nil {
		release(lifeline)
		return nil, fmt.Errorf("start a warden: %w", err)
	}

	enlist(b.policy.Hold, watcher.Process.Pid)
	root, err := instruct(orderTo, replies, order)
	process := &Process{lifeline: lifeline, gone: make(chan struct{}), done: make(chan struct{})}
	go process.wait(watcher, root, streams)
	if err != nil {
		process.Stop()
		return nil, fmt.Errorf("start %s: %w", command.Argv[0], err)
	}
	return process, nil
}

// instruct tells a warden what to start, and returns the pid that it got.
func instruct(orderTo, replies *os.File, order []byte) (int, error) {
	_, _ = orderTo.Write(order) // a warden that has died does not answer
	release(orderTo)
	answer, _ := io.ReadAll(replies)
	pid, err := strconv.Atoi(string(answer))
	if err != nil {
		return 0, errors.New(cmp.Or(string(answer), "its warden did not answer"))
	}
	return pid, nil
}

func (p *Process) wait(watcher *exec.Cmd, root int, streams *streams) {
	_ = watcher.Wait() // the status below says it all
	p.exitCode = warden.KilledCode
	if watcher.ProcessState != nil && watcher.ProcessState.Exited() {
		p.exitCode = watcher.ProcessState.ExitCode()
	} else {
		warden.SignalGroup(root, syscall.SIGKILL) // someone killed the warden; end what can still be found
	}
	release(p.lifeline)
	close(p.gone)
	_ = streams.finish() // a writer that fails has told its owner
	close(p.done)
}

// Done is closed once the command has exited, every descendant is dead and the output is copied.
func (p *Process) Done() <-chan struct{} { return p.done }

// ExitCode is the command's exit code, or 128 plus the signal that ended it. Call it after Done.
func (p *Process) ExitCode() int {
	<-p.gone
	return p.exitCode
}

// Stop ends the tree, with SIGTERM and soon SIGKILL, and returns when it is gone.
// It may be called at any time, any number of times.
func (p *Process) Stop() {
	release(p.lifeline)
	<-p.gone
}
