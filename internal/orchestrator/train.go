package orchestrator

import (
	"context"
	"slices"
	"sync"
)

// train lets tasks that finish together be checked at the same time. Each is merged onto the one
// ahead of it, as if that had landed, and lands right after it. If that one does not land, those
// behind it are called back and board again.
type train struct {
	boarding sync.Mutex // held from finding the last car to coupling the next, which includes a merge

	mu   sync.Mutex
	cars []*car
}

type car struct {
	commit string
	checks []string
	ahead  *car
	ctx    context.Context // ends when the car is called back
	recall context.CancelFunc
	left   chan struct{} // closed once it has landed or given up
	landed bool
}

// join adds a car at the end, and keeps others from doing so until the caller calls boarded with
// the car's commit, or with "" to leave at once.
func (t *train) join(ctx context.Context, checks []string) (c *car, boarded func(commit string)) {
	t.boarding.Lock()
	t.mu.Lock()
	defer t.mu.Unlock()
	c = &car{checks: checks, left: make(chan struct{})}
	c.ctx, c.recall = context.WithCancel(ctx)
	if n := len(t.cars); n > 0 {
		c.ahead = t.cars[n-1]
	}
	t.cars = append(t.cars, c)
	return c, func(commit string) {
		defer t.boarding.Unlock()
		if c.commit = commit; commit == "" {
			t.leave(c, false)
		}
	}
}

// leave takes a car off the train. Only its first call counts.
func (t *train) leave(c *car, landed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case <-c.left:
		return
	default:
	}
	c.landed = landed
	close(c.left)
	c.recall()
	switch i := slices.Index(t.cars, c); {
	case i < 0:
	case landed:
		t.cars = slices.Delete(t.cars, i, i+1)
	default:
		for _, behind := range t.cars[i+1:] {
			behind.recall()
		}
		t.cars = t.cars[:i]
	}
}

// counts waits for the car ahead, and reports whether what was found on top of it still counts.
func (c *car) counts(ctx context.Context) bool {
	if c.ahead == nil {
		return true
	}
	select {
	case <-c.ahead.left:
		return c.ahead.landed
	case <-ctx.Done():
		return false
	}
}

// repeatsOneAhead reports whether a car ahead has the same commit, and one of the same checks.
func (c *car) repeatsOneAhead() bool {
	for ahead := c.ahead; ahead != nil && ahead.commit == c.commit; ahead = ahead.ahead {
		if slices.ContainsFunc(c.checks, func(check string) bool { return slices.Contains(ahead.checks, check) }) {
			return true
		}
	}
	return false
}
