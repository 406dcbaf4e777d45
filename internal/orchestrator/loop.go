package orchestrator

import (
	"context"
	"errors"
	"slices"

	"routa/internal/core"
)

type runningEffect struct {
	action action
	stop   context.CancelFunc
}

type finishedEffect struct {
	lane string
	err  error
}

// loop keeps the effects that run in line with those that decide asks for.
func (h *host) loop(ctx context.Context, interrupted <-chan struct{}) (released bool, err error) {
	changed, stopWatching := h.svc.Watch(h.lease.RunID)
	defer stopWatching()
	for {
		s, effects, err := h.step(ctx)
		if err == nil {
			s, err = h.lodge(ctx, s, effects)
		}
		if err != nil {
			return false, err
		}
		h.reconcile(ctx, effects)
		if len(h.running) == 0 && h.done(s) {
			h.saveUnlanded(ctx)
			if err := h.windDown(ctx, s); err != nil {
				return false, err
			}
			if released, err := h.lease.Release(ctx, h.done); released || err != nil {
				return released, err
			}
			continue
		}
		h.stock(ctx, s)

		pause := interrupted
		if s.Run.Status.Finished() && len(h.running) > 0 { // nothing else would come back to remove its checkouts
			pause = nil
		}
		select {
		case <-changed:
		case <-h.spares.gone:
		case <-pause:
			return false, nil
		case result := <-h.finished:
			delete(h.running, result.lane)
			if result.err != nil {
				return false, result.err
			}
		}
	}
}

// step takes the steps that are due, and returns the effects that the run needs after them.
func (h *host) step(ctx context.Context) (s *core.State, effects []action, err error) {
	if s, err = h.state(ctx); err != nil {
		return nil, nil, err
	}
	if effects = decide(s); slices.ContainsFunc(effects, func(a action) bool { return !a.isEffect() }) {
		err = h.lease.Update(ctx, func(current *core.State) (err error) {
			s = current
			effects, err = advance(current)
			return err
		})
	}
	return s, effects, err
}

func (h *host) done(s *core.State) bool {
	return !s.Run.Status.Working() && len(decide(s)) == 0 && (h.Stay == nil || !h.Stay(s.Run.Status))
}

func (h *host) reconcile(ctx context.Context, wanted []action) {
	for _, effect := range h.running {
		if !slices.Contains(wanted, effect.action) {
			effect.stop()
		}
	}
	for _, a := range wanted {
		if _, taken := h.running[a.lane()]; taken {
			continue
		}
		effectCtx, stop := context.WithCancel(ctx)
		h.running[a.lane()] = runningEffect{a, stop}
		go func() {
			defer stop()
			err := h.perform(effectCtx, a)
			if effectCtx.Err() != nil && errors.Is(err, context.Canceled) {
				err = nil
			}
			h.finished <- finishedEffect{a.lane(), err}
		}()
	}
}

func (h *host) perform(ctx context.Context, a action) error {
	s, err := h.state(ctx)
	if err != nil {
		return err
	}
	switch a.verb {
	case prompt:
		return h.takeTurn(ctx, s, s.Agents.Get(a.subject), a.number)
	case land:
		return h.land(ctx, s, s.Assignments.Get(a.text))
	case release:
		return h.release(ctx, s, s.Agents.Get(a.subject), reusable(s, s.Agents.Get(a.subject)))
	case checkTip:
		return h.checkTip(ctx, s)
	default:
		return h.publish(ctx, s)
	}
}

func (h *host) stopAll(ctx context.Context) {
	for _, effect := range h.running {
		effect.stop()
	}
	for range len(h.running) {
		<-h.finished
	}
	h.saveUnlanded(ctx)
	h.closeWorkers()
}
