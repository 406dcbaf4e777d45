package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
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
	self, err := executable()
	if err != nil {
		return nil, err
	}
	orders, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	replies, replyTo, err := os.Pipe()
	if err != nil {
		release(orders, lifeline)
		return nil, err
	}
	defer release(replies)

	warden := program{Path: self, Dir: "/", Argv: []string{wardenName}, Env: []string{"GOMAXPROCS=1"}}.command(context.Background())
	warden.ExtraFiles = []*os.File{orders, replyTo, ruleset, b.policy.Hold} // in the order of lifelineFD and the rest
	streams, err := startWithStreams(warden, command, warden.Start)
	release(orders, replyTo)
	if err != nil {
		release(lifeline)
		return nil, fmt.Errorf("start a warden: %w", err)
	}

	enlist(b.policy.Hold, warden.Process.Pid)
	root, err := instruct(lifeline, replies, order{Program: found, Confined: ruleset != nil})
	process := &Process{lifeline: lifeline, gone: make(chan struct{}), done: make(chan struct{})}
	go process.wait(warden, root, streams)
	if err != nil {
		process.Stop()
		return nil, fmt.Errorf("start %s: %w", command.Argv[0], err)
	}
	return process, nil
}

// instruct tells a warden what to start, and returns the pid that it got.
func instruct(lifeline, replies *os.File, what order) (int, error) {
	var answer reply
	err := gob.NewEncoder(lifeline).Encode(what)
	if err == nil {
		err = gob.NewDecoder(replies).Decode(&answer)
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("its warden did not answer: %w", err)
	case answer.Failure != "":
		return 0, errors.New(answer.Failure)
	}
	return answer.PID, nil
}

func (p *Process) wait(warden *exec.Cmd, root int, streams *streams) {
	_ = warden.Wait() // the status below says it all
	p.exitCode = killedCode
	if warden.ProcessState != nil && warden.ProcessState.Exited() {
		p.exitCode = warden.ProcessState.ExitCode()
	} else {
		signalGroup(root, syscall.SIGKILL) // someone killed the warden; end what can still be found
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
