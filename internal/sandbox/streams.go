package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"syscall"
	"time"
)

// streams copies a command's input and output. Unlike os/exec, it waits neither
// for a reader that blocks nor for a stray process that holds a pipe open.
type streams struct {
	theirs   []*os.File
	input    *os.File
	inputErr chan error
	outputs  []*os.File
	copied   chan error
}

// startWithStreams connects cmd to the command's streams and calls start.
func startWithStreams(cmd *exec.Cmd, command Command, start func() error) (*streams, error) {
	s := &streams{inputErr: make(chan error, 1), copied: make(chan error, 2)}
	err := s.connect(cmd, command)
	if err == nil {
		err = start()
	}
	release(s.theirs...)
	if err != nil {
		_ = s.finish()
		return nil, err
	}
	if s.input != nil {
		go s.feed(command.Stdin)
	}
	return s, nil
}

func (s *streams) connect(cmd *exec.Cmd, command Command) (err error) {
	cmd.Stdin = command.Stdin
	if needsPipe(command.Stdin) {
		theirs, ours, err := os.Pipe()
		if err != nil {
			return err
		}
		cmd.Stdin, s.input, s.theirs = theirs, ours, append(s.theirs, theirs)
	}
	if cmd.Stdout, err = s.collect(command.Stdout); err != nil {
		return err
	}
	if reflect.ValueOf(command.Stdout).Comparable() && command.Stdout == command.Stderr {
		cmd.Stderr = cmd.Stdout // one pipe keeps the order
		return nil
	}
	cmd.Stderr, err = s.collect(command.Stderr)
	return err
}

func needsPipe(stream any) bool {
	_, isFile := stream.(*os.File)
	return stream != nil && !isFile
}

func (s *streams) feed(from io.Reader) {
	_, err := io.Copy(s.input, from)
	if err != nil && !errors.Is(err, syscall.EPIPE) && !errors.Is(err, os.ErrClosed) {
		s.inputErr <- err
	}
	release(s.input)
}

// collect returns what the command should write to so that its output reaches to.
func (s *streams) collect(to io.Writer) (io.Writer, error) {
	if !needsPipe(to) {
		return to, nil
	}
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.outputs, s.theirs = append(s.outputs, ours), append(s.theirs, theirs)
	go func() {
		_, err := io.CopyBuffer(to, &draining{pipe: ours, left: largestPipe}, make([]byte, 8<<10)) // every agent holds two
		release(ours)
		s.copied <- err
	}()
	return theirs, nil
}

// finish delivers what the command wrote before it ended.
func (s *streams) finish() (err error) {
	release(s.input)
	select {
	case err = <-s.inputErr:
	default:
	}
	for _, pipe := range s.outputs {
		_ = pipe.SetReadDeadline(time.Now()) // fails when the copy is over already
	}
	for range s.outputs {
		err = errors.Join(err, <-s.copied)
	}
	return err
}

const largestPipe = 1 << 20

// draining reads a pipe. Past the pipe's deadline it reads only what the pipe already holds.
type draining struct {
	pipe *os.File
	left int
}

func (d *draining) Read(buffer []byte) (int, error) {
	n, err := d.pipe.Read(buffer)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	raw, err := d.pipe.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
	}
	if err != nil {
		return 0, err
	}
	if n <= 0 || d.left <= 0 {
		return 0, io.EOF
	}
	d.left -= n
	return n, nil
}
