package store

import (
	"context"
	"errors"
	"maps"
	"sync"

	"routa/internal/core"
)

// stateCache spares a host from reading its whole run for every change. An entry is used only
// while the database names its version.
type stateCache struct {
	mu      sync.Mutex
	entries map[string]cachedState
	// A commit shows in the database a moment before its state is here. Waiting is far quicker than loading.
	committing sync.Map // stateVersion to a channel that closes
}

type stateVersion struct {
	runID   string
	version int64
}

type cachedState struct {
	version int64
	state   *core.State
}

// Runs that are not at work are dropped whenever the cache fills another cachedRuns. Every web page reads those that are.
const cachedRuns, cachedWorkingRuns = 64, 1024

func (c *stateCache) get(runID string, version int64) *core.State {
	if settled, ok := c.committing.Load(stateVersion{runID, version}); ok {
		<-settled.(chan struct{})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry := c.entries[runID]; entry.version == version {
		return entry.state
	}
	return nil
}

func (c *stateCache) put(runID string, version int64, state *core.State) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.entries[runID]; !known && len(c.entries)%cachedRuns == 0 {
		maps.DeleteFunc(c.entries, func(_ string, entry cachedState) bool { return !entry.state.Run.Status.Working() })
	}
	if c.entries == nil || len(c.entries) > cachedWorkingRuns {
		c.entries = map[string]cachedState{}
	}
	if version > c.entries[runID].version {
		c.entries[runID] = cachedState{version, state}
	}
}

// putOnCommit keeps the states if commit succeeds.
func (c *stateCache) putOnCommit(updated map[string]cachedState, commit func() error) error {
	settled := make(chan struct{})
	defer close(settled)
	for runID, next := range updated {
		c.committing.Store(stateVersion{runID, next.version}, settled)
		defer c.committing.Delete(stateVersion{runID, next.version})
	}
	if err := commit(); err != nil {
		return err
	}
	for runID, next := range updated {
		c.put(runID, next.version, next.state)
	}
	return nil
}

func (c *stateCache) load(ctx context.Context, r Reader, runID string, version int64) (*core.State, error) {
	if state := c.get(runID, version); state != nil {
		return state, nil
	}
	run, err := Runs.Get(ctx, r, runID)
	if err != nil {
		return nil, err
	}
	state := &core.State{Run: *run}
	err = errors.Join(
		loadList(ctx, r, Tasks, runID, &state.Tasks),
		loadList(ctx, r, Agents, runID, &state.Agents),
		loadList(ctx, r, assignments, runID, &state.Assignments),
		loadList(ctx, r, messages, runID, &state.Inbox),
	)
	if err != nil {
		return nil, err
	}
	c.put(runID, version, state)
	return state, nil
}

func loadList[T any, P core.Stored[T]](ctx context.Context, r Reader, table Table[T, P], runID string, list *core.List[T, P]) error {
	records, err := table.List(ctx, r, Filter{RunID: runID})
	for _, record := range records {
		list.Add(record)
	}
	return err
}
