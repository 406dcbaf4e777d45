package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"routa/internal/core"
)

// reusable reports whether another agent may have this one's checkout. That its checks have passed there vouches for its dependencies.
func reusable(s *core.State, agent *core.Agent) bool {
	a := s.AssignmentOf(agent)
	return agent.Site != "" && !s.Run.Status.Finished() && a != nil && a.Duty == core.Implement && (a.Result == core.ResultLanded || a.Result == core.ResultNoChange)
}

// release ends an agent's process and removes or vacates its checkout, unless that cannot be saved first.
func (h *host) release(ctx context.Context, s *core.State, agent *core.Agent, reuse bool) error {
	w, err := h.worker(ctx, agent)
	if err != nil {
		return err
	}
	w.stop()
	h.mu.Lock()
	delete(h.workers, agent.ID)
	h.mu.Unlock()

	if reuse {
		h.rush.letPass(ctx, nil)
	}
	record, failure := h.checkpoint(ctx, w)
	if failure == nil {
		failure = h.update(ctx, record)
	}
	boundary("releasing")
	switch {
	case failure != nil:
		w.close()
	case reuse:
		failure = w.vacate(context.WithoutCancel(ctx), s.Run.Tip)
	default:
		failure = w.remove()
	}
	boundary("released")
	if Outage(failure) || fenced(failure) {
		return failure
	}
	return h.update(ctx, func(s *core.State) {
		now := s.Agents.Get(agent.ID)
		a := s.AssignmentOf(now)
		// It gets another if it was woken meanwhile, or if routa gc took this one in the middle of a turn or a landing.
		now.HasCheckout = now.Turn != agent.Turn || now.InTurn || a != nil && a.Phase == core.Landing
		if failure != nil {
			s.Emit(core.Notice, agent.ID, core.Data{"text": fmt.Sprintf("The checkout %s is kept, since it could not be saved and removed: %v", w.Dir, failure)})
		}
	})
}

// windDown ends the processes of an idle run. Of a finished one it removes all sites that hold no work.
func (h *host) windDown(ctx context.Context, s *core.State) error {
	h.closeWorkers()
	if h.roams { // or its checkouts would stay here for good when it goes on elsewhere
		if err := h.releaseAll(ctx); err != nil {
			return err
		}
		_ = os.Remove(h.runDir()) // as below
	}
	if s.Run.Status.Finished() {
		entries, _ := os.ReadDir(h.runDir()) // there may be none
		var removing sync.WaitGroup
		for _, entry := range entries {
			if home := filepath.Join(h.runDir(), entry.Name()); !holdsWork(labelAt(home)) {
				removing.Go(func() { _ = removeSite(home) }) // routa gc tries again
			}
		}
		removing.Wait()
		_ = os.Remove(h.runDir()) // fails, as it should, while a checkout is kept
	}
	if s.Run.BranchBehind != "" { // the user may have left the branch by now
		return h.publish(ctx, s)
	}
	return nil
}

func (h *host) releaseAll(ctx context.Context) error {
	s, err := h.state(ctx)
	if err != nil {
		return err
	}
	sites, err := os.ReadDir(h.runDir())
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, entry := range sites {
		if agent := s.AgentAt(entry.Name()); agent != nil {
			err = errors.Join(err, h.release(ctx, s, agent, false))
		} else {
			err = errors.Join(err, removeSite(filepath.Join(h.runDir(), entry.Name())))
		}
	}
	return err
}
