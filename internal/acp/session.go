package acp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"routa/internal/core"
)

// Session is one agent process and its one conversation.
type Session struct {
	ID               string
	Continued        bool   // it is the session that Options.SessionID named
	Model            string // the one that it really runs on, if it says
	TookSystemPrompt bool   // if not, that belongs in the first prompt

	options Options
	process *process
	rpc     rpc
	answers errgroup.Group // to the agent's requests
	done    chan struct{}
	logged  int

	tellsLogin bool // it answers auth/status

	inTurn atomic.Bool // as the agent sees it
	mu     sync.Mutex  // held while an update is handed on
	turn   *turn       // nil between turns
	onCost func(total float64)
}

const (
	maxOpenRequests = 256
	maxLogLines     = 100
	maxLogLineBytes = 500
)

// launch starts the agent's process and serves it until it ends.
func launch(o Options) (*Session, error) {
	process, err := spawn(o)
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancelCause(context.Background())
	s := &Session{options: o, process: process, rpc: rpc{life: life, outbox: make(chan object, 1)}, done: make(chan struct{})}
	s.answers.SetLimit(maxOpenRequests)
	go func() {
		defer close(s.done)
		var writer sync.WaitGroup
		writer.Go(func() { s.rpc.write(process.stdin) })
		err := readMessages(process.stdout, s.handle, s.log)
		why := process.finish()
		if errors.Is(err, errLineTooLong) {
			why = err.Error()
		}
		end(fmt.Errorf("%w: %s", ErrExited, why))
		writer.Wait()
		_ = s.answers.Wait()
	}()
	return s, nil
}

// Done is closed once the agent's processes have ended.
func (s *Session) Done() <-chan struct{} { return s.done }

// Close ends the agent and all that it started. It may be called again, but not from a callback.
func (s *Session) Close() {
	s.process.Stop()
	<-s.done
}

// handle runs on the reader's goroutine, so nothing queues and order holds.
func (s *Session) handle(m *message) {
	switch {
	case m.Method == "":
		if !s.rpc.deliver(m) {
			s.log("a response to no request: " + string(m.ID))
		}
	case m.Method == "session/update":
		s.update(&m.Params.Update)
	case m.ID == nil && strings.HasSuffix(m.Method, "/status_update"): // claude and codex, of the account
	case m.ID == nil:
		s.log("an unknown notification: " + m.Method)
	case m.Method == "session/request_permission":
		s.answer(m, "result", s.permission(&m.Params.permissionRequest))
	default:
		s.log("an unsupported request: " + m.Method)
		s.answer(m, "error", func() any { return ErrNoSuchMethod })
	}
}

// answer replies off the reader's goroutine: a person may take their time.
func (s *Session) answer(request *message, field string, value func() any) {
	id := request.ID
	started := s.answers.TryGo(func() error {
		s.rpc.send(s.rpc.life, object{"id": id, field: value()})
		return nil
	})
	if !started {
		s.log("too many open requests; dropped one")
	}
}

// log is called from one goroutine at a time.
func (s *Session) log(line string) {
	if s.logged++; s.options.Log != nil && s.logged <= maxLogLines {
		s.options.Log(core.Storable(core.Clip(line, maxLogLineBytes)))
	}
}
