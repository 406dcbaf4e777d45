package orchestrator

import (
	"context"
	"sync"
	"time"
)

// throttle holds back all agents of a provider that has said it is rate limited.
type throttle struct {
	mu        sync.Mutex
	providers map[string]backoff
}

type backoff struct {
	since, until time.Time
	delay        time.Duration
}

const (
	firstDelay   = time.Second
	longestDelay = 30 * time.Second
	// patience is how long a provider may refuse before the run pauses and says so.
	patience = time.Hour
)

// refused notes a rate limit. It returns how long to wait, and how long this has gone on.
func (t *throttle) refused(provider string) (delay, lasted time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	b, known := t.providers[provider]
	if !known {
		b.since = now
	}
	if now.After(b.until) { // agents that were refused together count once
		b.delay = min(max(2*b.delay, firstDelay), longestDelay)
		b.until = now.Add(b.delay)
	}
	if t.providers == nil {
		t.providers = map[string]backoff{}
	}
	t.providers[provider] = b
	return b.delay, now.Sub(b.since)
}

func (t *throttle) served(provider string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.providers, provider)
}

func (t *throttle) wait(ctx context.Context, provider string) error {
	t.mu.Lock()
	left := time.Until(t.providers[provider].until)
	t.mu.Unlock()
	if left <= 0 {
		return nil
	}
	select {
	case <-time.After(left):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
