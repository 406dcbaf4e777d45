package orchestrator

import (
	"context"
	"sync"
	"time"
)

// rush is the git work that a run waits for: committing, merging and switching a checkout for a prompt. That comes
// in bursts, when tasks end together, and upkeep that can wait a moment would then take half of the machine.
type rush struct {
	mu    sync.Mutex
	steps int
	over  chan struct{} // closed once steps is back at zero
}

// begin counts a step until end is first called.
func (r *rush) begin() (end func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.steps++; r.steps == 1 {
		r.over = make(chan struct{})
	}
	return sync.OnceFunc(func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.steps--; r.steps == 0 {
			close(r.over)
		}
	})
}

// letPass waits for the present rush to end, but not for long, and not once the caller's work is wanted.
func (r *rush) letPass(ctx context.Context, wanted <-chan struct{}) {
	r.mu.Lock()
	over := r.over
	r.mu.Unlock()
	if over == nil {
		return
	}
	select {
	case <-over:
	case <-wanted:
	case <-ctx.Done():
	case <-time.After(500 * time.Millisecond):
	}
}
