// Package tui is the terminal's conversation with a run: the live view, and chat. It draws inline,
// so that history stays in the scrollback. It only translates to the service.
package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// Config says which run to show, and how.
type Config struct {
	Service *service.Service
	// Host carries a run in this process, until it has nothing to do or ctx ends.
	Host func(ctx context.Context, runID string) error

	// Run is shown from its event After on. In a chat it may be nil: then the first message starts NewRun.
	Run    *core.Run
	After  int64
	NewRun service.NewRun
	// Options are the command's own, and go with each of the user's decisions.
	Options core.Options
	// Chat takes messages at any time, and outlasts the run's work.
	Chat bool
}

// Outcome says how a conversation ended.
type Outcome struct {
	RunID       string // "" if none was started
	Interrupted bool
	Quit        bool // the user ended the chat
	Seen        bool // the question that the run is left with has been shown
}

// session is a conversation apart from any screen: lines come in, and text for the scrollback comes out.
type session struct {
	Config
	Outcome
	ctx context.Context // outlasts an interrupt, so that the ending can be read

	state   *core.State // nil until there is a run
	events  service.EventFilter
	story   narrator
	changed chan struct{}

	carrying bool // the user wants the run to go on, here if nowhere else
	hosting  *hosting
	orphaned bool // it should be working, and no process carries it

	asked     question // what the user has been shown, and may answer
	planShown int      // its PlanVersion
	heardTurn int      // the lead's last turn whose reply was shown
}

// hosting is one call of Config.Host.
type hosting struct {
	stop context.CancelFunc
	done chan struct{}
	err  error
}

// open starts a session, which lasts until end is called.
func open(ctx context.Context, config Config, width int) (s *session, end func()) {
	ctx, end = context.WithCancel(context.WithoutCancel(ctx))
	s = &session{Config: config, ctx: ctx, changed: make(chan struct{}, 1), carrying: !config.Chat}
	s.story = narrator{width: width, told: width > 0, chat: config.Chat, doing: map[string]*doing{}, spans: map[string]span{}, addressed: map[string]bool{}}
	if config.Run != nil {
		s.follow(config.Run)
		if config.Chat {
			s.story.user(config.Run.Prompt)
		}
	}
	return s, end
}

func (s *session) follow(run *core.Run) {
	s.RunID = run.ID
	s.events = service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID, After: s.After}
	stateChanged, stopState := s.Service.Watch(run.ID)
	eventAdded, stopEvents := s.Service.Watch(run.WorkspaceID)
	go func() {
		defer stopState()
		defer stopEvents()
		for {
			select {
			case <-s.ctx.Done():
				return
			case <-stateChanged:
			case <-eventAdded:
			}
			s.wake()
		}
	}()
}

func (s *session) wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// read tells what has happened since it was last called.
func (s *session) read() error {
	if s.RunID == "" {
		return nil
	}
	state, err := s.Service.State(s.ctx, s.RunID) // first, so that all that led to it is told
	if err != nil {
		return err
	}
	s.state = state
	err = s.Service.Replay(s.ctx, &s.events, func(batch []core.Event) error {
		latest, err := s.Service.State(s.ctx, s.RunID) // knows every agent that the batch names
		if err != nil {
			return err
		}
		for _, event := range batch {
			s.story.tell(latest, event)
		}
		return nil
	})
	s.story.settle(state)
	return err
}

// refresh reads, and sees to it that a run which should go on has a host.
func (s *session) refresh() error {
	if err := s.read(); err != nil || s.state == nil {
		return err
	}
	if s.asked != s.question() {
		s.asked = question{}
	}
	if s.orphaned = false; s.hosting != nil || !s.working() {
		return nil
	}
	hosted, err := s.Service.Hosted(s.ctx, s.RunID)
	if err == nil && !hosted {
		if s.orphaned = !s.carrying; s.carrying {
			s.host()
		}
	}
	return err
}

func (s *session) working() bool { return s.state != nil && s.state.Run.Status.Working() }

func (s *session) host() {
	ctx, stop := context.WithCancel(s.ctx)
	h := &hosting{stop: stop, done: make(chan struct{})}
	s.hosting = h
	go func(runID string) {
		defer stop()
		h.err = s.Host(ctx, runID)
		close(h.done)
		s.wake()
	}(s.RunID)
}

// hostEnded reports, once, that this process's host has returned.
func (s *session) hostEnded() (ended bool, err error) {
	if s.hosting == nil {
		return false, nil
	}
	select {
	case <-s.hosting.done:
		err, s.hosting = s.hosting.err, nil
		return true, err
	default:
		return false, nil
	}
}

// refreshChat is refresh for a conversation that outlasts its hosts.
func (s *session) refreshChat() error {
	if _, err := s.hostEnded(); err != nil && !errors.Is(err, service.ErrHosted) {
		s.carrying = false // until the user has mended it, and says so
		s.complain(err)
	}
	return s.refresh()
}

// close pauses a run that this process hosts, waits until its work is saved, and tells the rest.
func (s *session) close() (err error) {
	if h := s.hosting; h != nil {
		if s.state == nil || !s.state.Run.Status.Finished() { // else it is tidying up, and about to return
			h.stop()
		}
		<-h.done
		if s.hosting = nil; !errors.Is(h.err, service.ErrHosted) {
			err = h.err
		}
	}
	err = errors.Join(err, s.read())
	s.story.hush()
	s.Seen = s.asked.status != "" && s.asked == s.question()
	return err
}

func (s *session) complain(err error) {
	s.story.paragraph(term.Bad.Render("✗ ") + strings.TrimPrefix(term.Indent("  ", err.Error()), "  "))
}

// decided notes the result of a call after which the run may work again.
func (s *session) decided(err error) error {
	if err == nil {
		s.carrying, s.asked = true, question{}
	}
	return err
}

// say gives the user's words to an agent, or with "" to the lead. The first words start the run.
func (s *session) say(agentID, text string) error {
	if s.RunID != "" {
		return s.decided(s.Service.Reply(s.ctx, s.RunID, agentID, text, s.Options))
	}
	request := s.NewRun
	request.Prompt, request.Options = text, s.Options
	state, err := s.Service.StartRun(s.ctx, request)
	if err == nil {
		s.story.user(text)
		s.follow(&state.Run)
	}
	return s.decided(err)
}

func oneOf(text string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(text)))
}
