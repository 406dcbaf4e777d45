// Package terminal drives the built binary on a pseudo-terminal, and reads the screen as a person would.
package terminal

import (
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/creack/pty"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// screen is a terminal that answers no query.
type screen struct {
	*rig.Rig
	keyboard *os.File
	drawn    chan struct{}
	ended    chan struct{}
	exitCode int

	mu       sync.Mutex
	emulator *cvt.Emulator
	raw      strings.Builder
}

func open(r *rig.Rig, args ...string) *screen { return openSized(r, 80, 24, args...) }

func openSized(r *rig.Rig, columns, rows int, args ...string) *screen {
	r.Helper()
	command := r.Command(args...)
	command.Env = append([]string{"TERM=xterm-256color"}, command.Env...)
	keyboard, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)})
	if err != nil {
		r.Fatal(err)
	}
	if columns == 0 {
		columns, rows = 80, 24
	}
	s := &screen{Rig: r, keyboard: keyboard, drawn: make(chan struct{}, 1), ended: make(chan struct{}), emulator: cvt.NewEmulator(columns, rows)}
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }()
	go func() {
		_, _ = io.Copy(s, keyboard) // ends in an error when the process does
		_ = command.Wait()
		s.exitCode = command.ProcessState.ExitCode()
		close(s.ended)
	}()
	r.Cleanup(func() {
		_ = command.Process.Kill()
		<-s.ended
		keyboard.Close()
		s.emulator.InputPipe().(io.Closer).Close()
		if r.Failed() {
			r.Logf("%q drew:\n%s", args, s.text())
		}
	})
	return s
}

func (s *screen) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.drawn <- struct{}{}:
	default:
	}
	s.raw.Write(data)
	return s.emulator.Write(data)
}

// window is what is in view.
func (s *screen) window() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// text is the scrollback and the window.
func (s *screen) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var b strings.Builder
	for _, line := range s.emulator.Scrollback().Lines() {
		b.WriteString(line.String() + "\n")
	}
	return b.String() + s.emulator.String()
}

func (s *screen) press(keys string) {
	s.Helper()
	if _, err := s.keyboard.WriteString(keys); err != nil {
		s.Fatal(err)
	}
}

// await waits until every part is on the screen or has scrolled off it.
func (s *screen) await(parts ...string) {
	s.Helper()
	deadline := time.After(rig.Patience)
	for _, part := range parts {
		for !strings.Contains(s.text(), part) {
			select {
			case <-s.drawn:
			case <-deadline:
				s.Fatalf("the screen does not show %q", part)
			case <-s.ended:
				if !strings.Contains(s.text(), part) {
					s.Fatalf("routa ended without showing %q", part)
				}
			}
		}
	}
}

func (s *screen) awaitExit(code int) {
	s.Helper()
	rig.Await(s, s.ended, "routa to end")
	if s.exitCode != code {
		s.Fatalf("exit code %d, want %d", s.exitCode, code)
	}
}

func (s *screen) showsOnce(part string) {
	s.Helper()
	rig.Equal(s, "times that the screen shows "+part, strings.Count(s.text(), part), 1)
}

func machine(t *testing.T) *rig.Rig {
	t.Parallel()
	return rig.New(t)
}
