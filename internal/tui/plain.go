package tui

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"routa/internal/core"
)

// ErrLastLine says that the last line of a chat without a terminal failed. Its cause has been printed.
var ErrLastLine = errors.New("the last line failed")

// RunPlainly holds a chat without a terminal. Each line of in is a message or a command, and the
// next is taken once the run rests.
func RunPlainly(ctx context.Context, config Config, in io.Reader, out io.Writer) (Outcome, error) {
	s, end := open(ctx, config, 0)
	defer end()
	flush := func() {
		if text := s.story.take(); text != "" {
			fmt.Fprintln(out, text)
		}
	}
	err := s.converse(ctx, in, flush)
	s.Interrupted = ctx.Err() != nil
	if cannotClose := s.close(); cannotClose != nil {
		err = cannotClose
	}
	flush()
	return s.Outcome, err
}

func (s *session) converse(ctx context.Context, in io.Reader, flush func()) error {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, core.MaxTextBytes+len("\r\n"))
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- strings.TrimPrefix(scanner.Text(), "\uFEFF"):
			case <-s.ctx.Done():
				return
			}
		}
	}()

	var last error
	for !s.Quit {
		err := s.refreshChat()
		if err == nil && s.question() != s.asked && !s.working() {
			s.asked, err = s.ask()
		}
		if flush(); err != nil {
			return err
		}
		next, poll := lines, (<-chan time.Time)(nil)
		if s.carrying && s.working() {
			next, poll = nil, time.After(time.Second) // another host's death sends no signal
		}

		select {
		case <-ctx.Done():
			return nil
		case <-s.changed:
		case <-poll:
		case line, more := <-next:
			switch {
			case !more && errors.Is(scanner.Err(), bufio.ErrTooLong):
				return fmt.Errorf("a line is too long: the limit is %d bytes. Shorten or split it", core.MaxTextBytes)
			case !more:
				return errors.Join(last, scanner.Err())
			case strings.TrimSpace(line) == "":
			default:
				if last, err = nil, s.chat(line); err != nil {
					s.complain(err)
					last = ErrLastLine
				}
			}
		}
	}
	return nil
}
