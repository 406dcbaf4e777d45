// Package warden is this binary, started again to watch over one process tree. A warden stays outside
// the sandbox, so that the tree cannot signal it, and outlives Routa just long enough to end the tree.
//
// There is one for every agent and check, so it runs from init, before the rest of the binary has
// spent time and memory on its own. Go initialises this package that early only while it imports
// nothing that needs package unicode, such as fmt, strings or os/exec.
package warden

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
)

// Name is a warden's whole command line. It leaves Routa's name out, so that `pkill -9 routa` spares it.
const Name = "tree-warden"

// KilledCode is the exit code of a command that SIGKILL ended.
const KilledCode = 128 + int(syscall.SIGKILL)

// The files that a warden inherits.
const (
	lifelineFD = 3 + iota // closes when the tree must end
	orderFD               // brings an Order
	replyFD               // takes the command's pid, or why it did not start
	rulesetFD
	holdFD
)

// Files lists what a warden inherits after its standard streams. The last two may be nil.
func Files(lifeline, order, reply, ruleset, hold *os.File) []*os.File {
	return []*os.File{lifeline, order, reply, ruleset, hold}
}

func init() {
	if len(os.Args) == 1 && os.Args[0] == Name {
		syscall.Exit(watch()) // os.Exit would linger for a second under the race detector
	}
}

func watch() int {
	for fd := lifelineFD; fd <= holdFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	stopped := make(chan os.Signal, 1)
	signal.Notify(stopped, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)

	root, err := startOrdered()
	answer := strconv.Itoa(root)
	if err != nil {
		answer = err.Error()
	}
	reply := os.NewFile(replyFD, "reply")
	_, _ = reply.WriteString(answer) // if Routa is dead, the lifeline says so
	reply.Close()
	if err != nil {
		return 1
	}
	os.Stdin.Close() // Routa must see it when the command closes them
	os.Stdout.Close()

	cut := make(chan struct{})
	go func() {
		_, _ = os.NewFile(lifelineFD, "lifeline").Read(make([]byte, 1))
		close(cut)
	}()
	tree := watchTree(root)
	select {
	case <-tree.rootExited:
	case <-cut:
	case <-stopped:
	}
	return tree.end()
}

func startOrdered() (pid int, err error) {
	encoded, err := io.ReadAll(os.NewFile(orderFD, "order"))
	if err := errors.Join(err, becomeWarden()); err != nil {
		return 0, err
	}
	order, err := decode(encoded)
	if err != nil {
		return 0, err
	}
	var ruleset *os.File
	if order.Confined {
		ruleset = os.NewFile(rulesetFD, "ruleset")
		defer ruleset.Close()
	}
	err = Confined(ruleset, func() error {
		pid, err = syscall.ForkExec(order.Path, order.Argv, &syscall.ProcAttr{Dir: order.Dir, Env: order.Env, Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true}})
		return os.NewSyscallError("exec "+order.Path, err)
	})
	return pid, err
}

// Order tells a warden what to start.
type Order struct {
	Confined  bool
	Path, Dir string
	Argv, Env []string
}

// Encode writes the order as strings that end in NUL, which no part of a command can hold.
func (o Order) Encode() ([]byte, error) {
	var encoded []byte
	head := []string{strconv.FormatBool(o.Confined), strconv.Itoa(len(o.Argv)), strconv.Itoa(len(o.Env)), o.Path, o.Dir}
	for _, field := range slices.Concat(head, o.Argv, o.Env) {
		terminated, err := syscall.ByteSliceFromString(field)
		if err != nil {
			return nil, errors.New("the command holds a NUL character")
		}
		encoded = append(encoded, terminated...)
	}
	return encoded, nil
}

func decode(encoded []byte) (Order, error) {
	const head = 5
	if fields := split(encoded, 0); len(fields) > head {
		args, _ := strconv.Atoi(fields[1])
		variables, _ := strconv.Atoi(fields[2])
		if rest := fields[head : len(fields)-1]; len(rest) == args+variables {
			return Order{fields[0] == "true", fields[3], fields[4], rest[:args], rest[args:]}, nil
		}
	}
	return Order{}, errors.New("the order is cut short")
}

// split is strings.Split, which this package cannot import.
func split(text []byte, separator byte) (parts []string) {
	for end := slices.Index(text, separator); end >= 0; end = slices.Index(text, separator) {
		parts, text = append(parts, string(text[:end])), text[end+1:]
	}
	return append(parts, string(text))
}
