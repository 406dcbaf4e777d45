package orchestrator

import (
	"context"
	"os"
	"slices"
	"sync"

	"routa/internal/core"
)

// worker is what a host holds for one agent. Only the effect in that agent's lane uses it.
type worker struct {
	*site
	agentID   string
	process   *process // nil while it has none
	setUpOn   string   // the commit of the run that Setup has seen, if no work was put back since
	checkedOn string   // the inputs of its last checks, while all that they built is still there
	early     early
}

// early is what was done for a worker while it was a spare's.
type early struct {
	commit      string // that it holds, untouched
	setup       string // the digest of the Setup that has passed on it
	receipts    []core.Receipt
	cannotStart error
}

func (h *host) worker(ctx context.Context, agent *core.Agent) (*worker, error) {
	h.mu.Lock()
	w := h.workers[agent.ID]
	h.mu.Unlock()
	if w == nil {
		w = h.claim(ctx, agent.ID)
	}
	if w != nil && h.outdated(w) {
		w.stop()
		w.close()
		w = nil
	}
	if w == nil {
		st, err := h.openSite(agent.SiteName())
		if err != nil {
			return nil, err
		}
		w = &worker{site: st}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if w.agentID == "" {
		w.agentID, w.Owner, h.workers[agent.ID] = agent.ID, agent.ID, w
	}
	return w, nil
}

// outdated reports whether someone has deleted a worker's site, or has changed the sandbox since it was a spare's.
func (h *host) outdated(w *worker) bool {
	if _, err := os.Stat(w.home); err != nil || w.agentID != "" {
		return err != nil
	}
	settings, err := h.svc.Config()
	return err != nil || !slices.Equal(settings.Sandbox.Writable, w.policy.Writable) || !slices.Equal(settings.Sandbox.Readable, w.policy.Readable)
}

func (h *host) closeWorkers() {
	var closing sync.WaitGroup
	closing.Go(h.dropSpares)
	for _, w := range h.workers {
		closing.Go(func() {
			w.stop()
			w.close()
		})
	}
	closing.Wait()
	clear(h.workers)
}

// readOnly reports whether an agent may not write its checkout.
func readOnly(s *core.State, agent *core.Agent) bool {
	return agent.Role == core.Routa || !s.Run.Approved
}
