package editor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"routa/internal/acp"
	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// session is one thread of the editor. Its run starts with the first prompt.
type session struct {
	Config
	id, root string
	client   *acp.Client

	cancel context.CancelCauseFunc // of the latest turn
	over   chan struct{}           // likewise

	started   bool
	events    service.EventFilter
	story     story
	planShown int // its PlanVersion
}

func (a *agent) newSession(id, root string) *session {
	s := &session{Config: a.Config, id: id, root: root, client: a.client, planShown: -1}
	s.story = story{send: func(update object) { a.client.Update(id, update) }, calls: map[string]*call{}}
	a.sessions[id] = s
	return s
}

func (s *session) busy() bool {
	select {
	case <-s.over:
		return false
	default:
		return s.over != nil
	}
}

func (s *session) begin(run *core.Run) {
	s.started, s.events = true, service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID}
	s.story.send(object{"sessionUpdate": "session_info_update", "title": titleOf(run)})
}

func (s *session) replay(ctx context.Context, run *core.Run) error {
	s.begin(run)
	s.story.user(run.Prompt)
	s.story.replaying = true
	defer func() { s.story.replaying = false }()
	if err := s.catchUp(ctx); err != nil {
		return err
	}
	return s.sayStatus(ctx)
}

func (s *session) tell(ctx context.Context, events []core.Event) error {
	state, err := s.Service.State(context.WithoutCancel(ctx), s.id) // the events are not read twice
	if err == nil {
		s.story.tell(state, events)
	}
	return err
}

func (s *session) catchUp(ctx context.Context) error {
	if err := s.Service.Replay(ctx, &s.events, func(events []core.Event) error { return s.tell(ctx, events) }); err != nil {
		return err
	}
	return s.tell(ctx, nil)
}

// takeTurn lasts until the run has ended, or needs words from the user. Cancelling it pauses the run.
func (s *session) takeTurn(ctx context.Context, text string) (stopReason string, err error) {
	lasting := context.WithoutCancel(ctx)
	s.story.speaker = ""
	carry, err := s.hear(lasting, text)
	if carry && err == nil {
		err = s.carry(ctx)
	}
	if ctx.Err() == nil || !s.started {
		return "end_turn", err
	}
	if errors.Is(context.Cause(ctx), acp.ErrTurnCancelled) { // else the editor has left, and another process may carry on
		if err := s.Service.Pause(lasting, s.id); err != nil {
			return "", err
		}
	}
	s.Keeper.Release(s.id)
	return "cancelled", s.catchUp(lasting)
}

// hear acts on the user's words, and reports whether the run may now have work to do.
func (s *session) hear(ctx context.Context, text string) (carry bool, err error) {
	for _, c := range commands {
		if !strings.EqualFold(strings.TrimSpace(text), "/"+c.name) {
			continue
		}
		if !s.started {
			return false, core.Errorf(core.Conflict, "There is no run yet. Write your goal first")
		}
		return c.steers, c.do(s, ctx)
	}
	if name := strings.TrimSpace(text); commandLike.MatchString(name) { // as words it would open a verified run again
		return false, core.Errorf(core.Invalid, "There is no command %s. Type / to see them", core.Clip(name, 80))
	}
	if s.started {
		if service.IsYes(text) && s.hasUnseenPlan(ctx) {
			return true, nil
		}
		return true, s.Service.Respond(ctx, s.id, text, s.planShown)
	}
	request := s.NewRun
	request.ID, request.Dir, request.Prompt = s.id, s.root, text
	state, err := s.Service.StartRun(ctx, request)
	if err == nil {
		s.begin(&state.Run)
	}
	return true, err
}

// hasUnseenPlan reports whether a yes would be to a plan that has to be shown first, which carry does.
func (s *session) hasUnseenPlan(ctx context.Context) bool {
	state, err := s.Service.State(ctx, s.id)
	return err == nil && state.Run.Status == core.RunAwaitingApproval && state.Run.PlanVersion != s.planShown
}

func (s *session) carry(ctx context.Context) error {
	for {
		if err := s.Keeper.Carry(ctx, s.id, s.follow); err != nil {
			return err
		}
		proposal, err := s.Service.Proposal(ctx, s.id)
		if err != nil {
			return err
		}
		switch status := proposal.State.Run.Status; {
		case status == core.RunAwaitingApproval:
			if decided, err := s.askApproval(ctx, proposal); !decided || err != nil {
				return err
			}
		case !status.Working():
			return s.sayStatus(ctx)
		}
	}
}

// follow tells of the run's work until that stops, and passes on what its agents ask.
func (s *session) follow(ctx context.Context) error {
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	asking.Go(func() { s.relayPermissions(ctx) })
	if err := s.Service.FollowWork(ctx, &s.events, func(events []core.Event) error { return s.tell(ctx, events) }); err != nil {
		return err
	}
	return s.tell(ctx, nil)
}

// sayStatus says where the run stands, and what the user can do about it.
func (s *session) sayStatus(ctx context.Context) error {
	proposal, err := s.Service.Proposal(ctx, s.id)
	if err != nil {
		return err
	}
	switch run := &proposal.State.Run; run.Status {
	case core.RunAwaitingApproval:
		s.story.note(s.showPlan(proposal) + "\n\n" + approvalHint)
	case core.RunNeedsInput: // the lead's words have been told
		s.story.note(strings.Replace(run.Reason, strings.TrimSpace(proposal.State.Lead().LastReply), "", 1))
	case core.RunCompleted:
		s.story.note(fmt.Sprintf("%s, on branch %s. Cost: %s. Read it with `/diff` and `/report`, and merge it with `/apply`.",
			run.Achievement(), brief.Code(run.Branch), brief.TotalCost(run.Usage, proposal.State.Agents.All)))
	case core.RunCancelled:
		s.story.note("The run is cancelled. What had landed is on branch " + brief.Code(run.Branch) + ".")
	default:
		s.story.note(run.Reason + "\n\nGo on with `/resume`.")
	}
	return nil
}

// showPlan quotes the plan as the terminal shows it, so that no Markdown in it can hide a command.
func (s *session) showPlan(proposal service.Proposal) string {
	s.planShown = proposal.State.Run.PlanVersion
	return brief.Fenced(term.Plain(term.Wrap(term.ProposedPlan(proposal), 100)))
}
