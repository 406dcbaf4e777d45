package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/service"
)

// fault is a turn that broke off. A new process may get further.
type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

// takeTurn prompts an agent with its inbox, saves what it did, and records how the turn ended.
func (h *host) takeTurn(ctx context.Context, s *core.State, agent *core.Agent, number int) error {
	w, err := h.worker(ctx, agent)
	if err != nil {
		return err
	}
	end := core.TurnEnd{Turn: number}
	prepared := h.rush.begin()
	err = h.prepare(ctx, s, agent, w)
	if prepared(); err == nil {
		err = h.converse(ctx, agent.ID, w, &end)
		end.Lost = !readOnly(s, agent) && agent.Role != core.Gate && w.label() == ""
	}
	if err != nil || end.Lost {
		w.stop()
	}

	_, broke := errors.AsType[fault](err)
	_, unstartable := errors.AsType[cannotStart](err)
	calledOff := err != nil && ctx.Err() != nil // a turn that was answered first is not paid for again
	var fatal error
	switch {
	case calledOff:
	case end.Lost:
		end.Fault = "The checkout was deleted. It is rebuilt from the last checkpoint, so later work has to be done again."
	case err == nil:
	case broke:
		end.Fault, fatal = err.Error(), h.diskFull()
	case unstartable && agent.ID == s.Run.LeadID: // no other agent could do anything about it
		fatal = err
	case unstartable:
		end.Obstacle = err.Error()
	default:
		end.Obstacle, fatal = err.Error(), h.fatal(err)
	}
	if err := cmp.Or(h.endTurn(ctx, w, end, calledOff || fatal != nil), fatal); err != nil {
		return err
	}
	if readOnly(s, agent) && !w.refreshed && !calledOff && time.Since(w.opened) > 2*time.Second { // so that its next wake-up is quick
		w.refreshed = w.RefreshIndex(ctx) == nil
	}
	return nil
}

// endTurn takes the turn's checkpoint. A turn that was cut short stays open, to be prompted again.
func (h *host) endTurn(ctx context.Context, w *worker, end core.TurnEnd, cutShort bool) error {
	boundary("prompted")
	s, err := h.state(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	record := func(*core.State) {}
	a := s.AssignmentOf(s.Agents.Get(w.agentID))
	landsNext := a != nil && a.Open() && a.Report != nil && a.Report.Success
	if cutShort || !landsNext || h.roams { // a landing begins with a commit, if it has this checkout
		if record, err = h.checkpoint(ctx, w); err != nil {
			if fatal := h.fatal(err); fatal != nil {
				return fatal
			}
			if err := h.notice(ctx, w.agentID, "The work in %s could not be saved, so it stays only there: %v", w.Dir, err); err != nil {
				return err
			}
		}
	}
	defer boundary("turn-ended")
	return h.update(ctx, func(s *core.State) {
		record(s)
		if !cutShort {
			s.EndTurn(s.Agents.Get(w.agentID), end)
		}
	})
}

// converse sends the turn's prompt, and sends it again for as long as the provider is rate limited.
func (h *host) converse(ctx context.Context, agentID string, w *worker, end *core.TurnEnd) error {
	for {
		s, err := h.state(ctx)
		if err != nil {
			return err
		}
		agent := s.Agents.Get(agentID)
		if err := h.throttle.wait(ctx, agent.Provider); err != nil {
			return err
		}
		if err = h.ensureProcess(ctx, s, agent, w); err == nil {
			err = h.exchange(ctx, agentID, w.process, end)
		}
		if !errors.Is(err, acp.ErrRateLimited) {
			if err == nil {
				h.throttle.served(agent.Provider)
			}
			return err
		}

		delay, lasted := h.throttle.refused(agent.Provider)
		if lasted > patience {
			return core.Errorf(core.Conflict, "The provider %s has been refusing for an hour: %v", agent.Provider, err)
		}
		err = h.update(ctx, func(s *core.State) {
			agent := s.Agents.Get(agentID)
			s.Repeat(agent, "Your provider was rate limited.")
			agent.Activity = "waiting out a rate limit"
			s.Emit(core.Notice, agentID, core.Data{"text": fmt.Sprintf("The provider %s is rate limited; its agents wait %s, and go on.", agent.Provider, delay)})
		})
		if err != nil {
			return err
		}
	}
}

// exchange is one prompt and its answer.
func (h *host) exchange(ctx context.Context, agentID string, p *process, end *core.TurnEnd) error {
	s, err := h.state(ctx)
	if err != nil {
		return err
	}
	agent := s.Agents.Get(agentID)
	if !agent.InTurn { // it was called off just now
		<-ctx.Done()
		return ctx.Err()
	}
	text, err := h.compose(ctx, s, agent, p)
	if err != nil {
		return err
	}
	if agent.Activity != "" {
		if err := h.setActivity(ctx, agentID, ""); err != nil {
			return err
		}
	}

	p.prompted = true
	p.caller.NewTurn()
	turnCtx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer limitStep(s, agent, stop)()
	t := h.transcribe(turnCtx, stop, s, agent, p, text)
	result, err := p.Prompt(turnCtx, text, t.add)
	reply, cannotStore := t.close(result)
	end.StopReason, end.Reply = result.StopReason, reply

	_, blocked := errors.AsType[*obstacle](err)
	switch {
	case cannotStore != nil:
		return cannotStore
	case p.caller.Dropped(): // the turn is repeated, or the outage would count against the agent
		return service.ErrDatabaseAway
	case err == nil || ctx.Err() != nil || blocked || errors.Is(err, acp.ErrRateLimited):
		return err
	case errors.Is(err, acp.ErrNotLoggedIn):
		return cannotStart{fmt.Errorf("`%s` refused the prompt: %w", strings.Join(p.launch.Provider.Command, " "), err)}
	}
	return fault{explained(p.box, err)}
}
