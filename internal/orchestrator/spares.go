package orchestrator

import (
	"context"
	"slices"

	"routa/internal/core"
)

// spares are a host's spares, oldest first. Only its loop uses them.
type spares struct {
	all       []*spare
	usual     map[core.Role]core.Profile
	furnished chan struct{} // closed once the newest has its files
	gone      chan struct{} // signals that one which was dropped has ended
}

// stock keeps a spare for each agent that is upcoming.
func (h *host) stock(ctx context.Context, s *core.State) {
	if h.spares.usual == nil && len(s.Tasks.All) > 0 {
		h.spares.usual = h.usualProfiles(ctx, s)
	}
	lacking := upcoming(s, h.spares.usual)
	for _, sp := range h.spares.all {
		if i := slices.Index(lacking, sp.profile); i >= 0 && !sp.dropped {
			lacking = slices.Delete(lacking, i, i+1)
		} else if !sp.dropped {
			sp.drop()
			go h.announceEnd(sp.done)
		}
	}
	for _, profile := range lacking[:max(0, min(len(lacking), s.Run.Limits.Parallel-len(h.spares.all)))] {
		site, used := h.freeSite(s, nil)
		if !used && h.releasing() { // one is about to come free
			break
		}
		h.spares.all = append(h.spares.all, h.newSpare(ctx, s, site, profile))
	}
	if judging(s) {
		h.clearFreeSites(s)
	}
	if setup := setupDigest(s); s.Run.Approved && len(s.Run.Setup()) > 0 {
		for _, sp := range h.spares.all {
			if sp.setup != setup && !sp.dropped {
				sp.setup = setup
				sp.then(func() { h.setUpEarly(sp.ctx, s, sp.w) })
			}
		}
	}
}

func (h *host) announceEnd(done <-chan struct{}) {
	<-done
	select {
	case h.spares.gone <- struct{}{}:
	default:
	}
}

func (h *host) releasing() bool {
	for _, effect := range h.running {
		if effect.action.verb == release {
			return true
		}
	}
	return false
}

// usualProfiles leaves out a role that cannot be staffed. A delegation to it says why.
func (h *host) usualProfiles(ctx context.Context, s *core.State) map[core.Role]core.Profile {
	usual := map[core.Role]core.Profile{}
	if staff, err := h.svc.Staff(ctx, &s.Run); err == nil {
		for _, role := range []core.Role{core.Crafter, core.Gate} {
			if profile, err := staff.Usual(role); err == nil {
				usual[role] = profile
			}
		}
	}
	return usual
}

// claim waits for the spare that lodge has handed to an agent, and returns its worker, or nil.
func (h *host) claim(ctx context.Context, agentID string) *worker {
	h.mu.Lock()
	sp := h.handed[agentID]
	delete(h.handed, agentID)
	h.mu.Unlock()
	if sp == nil {
		return nil
	}
	defer sp.stop()
	defer context.AfterFunc(ctx, sp.stop)()
	waited := !sp.idle()
	<-sp.done
	if sp.w != nil && (!waited || ctx.Err() != nil) { // its cause may be gone by now
		sp.w.early.cannotStart = nil
	}
	return sp.w
}

// dropSpares returns once none is left, of those handed on too.
func (h *host) dropSpares() {
	for _, sp := range h.handed {
		h.spares.all = append(h.spares.all, sp)
	}
	for _, sp := range h.spares.all {
		sp.drop()
	}
	for _, sp := range h.spares.all {
		<-sp.done
	}
	h.spares.all = nil
	clear(h.handed)
}
