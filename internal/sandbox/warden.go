package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// A warden is this binary, started again to watch over one process tree. It stays
// outside the sandbox, so that the tree cannot signal it, and outlives Routa just
// long enough to end the tree. Its name leaves Routa's out, so that `pkill -9 routa` spares it.
const wardenName = "tree-warden"

// The files that a warden inherits.
const (
	lifelineFD = 3 + iota // brings the order, and closes when the tree must end
	replyFD
	rulesetFD
	holdFD
)

const killedCode = 128 + int(syscall.SIGKILL)

type order struct {
	Program  program
	Confined bool
}

type reply struct {
	PID     int
	Failure string
}

// Main must be the first call in main and in TestMain. In a process that was
// started as a warden, it runs the warden and exits.
func Main() {
	if len(os.Args) == 1 && os.Args[0] == wardenName {
		syscall.Exit(runWarden()) // os.Exit would linger for a second under the race detector
	}
}

func runWarden() int {
	for fd := lifelineFD; fd <= holdFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	stopped, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	defer stop()
	lifeline := os.NewFile(lifelineFD, "lifeline")

	root, err := startOrdered(lifeline)
	answer := reply{PID: root}
	if err != nil {
		answer.Failure = err.Error()
	}
	_ = gob.NewEncoder(os.NewFile(replyFD, "reply")).Encode(answer) // if Routa is dead, the lifeline says so
	if err != nil {
		return 1
	}
	release(os.Stdin, os.Stdout) // Routa must see it when the command closes them

	cut := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		close(cut)
	}()
	tree := watchTree(root)
	select {
	case <-tree.rootExited:
	case <-cut:
	case <-stopped.Done():
	}
	return tree.end()
}

func startOrdered(lifeline io.Reader) (pid int, err error) {
	var what order
	if err := errors.Join(gob.NewDecoder(lifeline).Decode(&what), becomeWarden()); err != nil {
		return 0, err
	}
	var ruleset *os.File
	if what.Confined {
		ruleset = os.NewFile(rulesetFD, "ruleset")
		defer release(ruleset)
	}
	cmd := what.Program.command(context.Background())
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := startConfined(cmd, ruleset); err != nil {
		return 0, err
	}
	return cmd.Process.Pid, nil
}
