package service

import (
	"cmp"
	"context"
	"sync"
	"time"

	"routa/internal/core"
	"routa/internal/store"
)

// EventFilter selects events.
type EventFilter = store.EventFilter

const eventPage = 256

// Watch signals after each change to a run's state or lease, or with a workspace's id after each of its events.
func (s *Service) Watch(id string) (changed <-chan struct{}, stop func()) { return s.store.Watch(id) }

// LastEvent returns the id after which a workspace's new events will come.
func (s *Service) LastEvent(ctx context.Context, workspaceID string) (int64, error) {
	return s.store.LastEvent(ctx, workspaceID)
}

// CheckStream refuses a filter whose run is not in its workspace, and returns the id of the newest event there.
func (s *Service) CheckStream(ctx context.Context, f EventFilter) (int64, error) {
	newest, err := s.LastEvent(ctx, f.WorkspaceID)
	if err != nil || f.RunID == "" {
		return newest, inField("workspaceId", err)
	}
	state, err := s.State(ctx, f.RunID)
	if err != nil {
		return 0, inField("runId", err)
	}
	return newest, requireRunIn(state, f.WorkspaceID)
}

// Replay gives deliver the stored events that match, in batches, and moves f.After past them.
func (s *Service) Replay(ctx context.Context, f *EventFilter, deliver func([]core.Event) error) error {
	for f.Limit = eventPage; ; {
		events, err := s.store.Events(ctx, *f)
		if err != nil || len(events) == 0 {
			return err
		}
		f.After = events[len(events)-1].ID
		if err := deliver(events); err != nil || len(events) < eventPage {
			return err
		}
	}
}

// Follow is Replay that goes on with new events until ctx ends. It reads them from the database, so
// a slow deliver holds up nobody else.
func (s *Service) Follow(ctx context.Context, f *EventFilter, deliver func([]core.Event) error) error {
	return s.follow(ctx, f, deliver, func() bool { return false })
}

// FollowWork is Follow for one run, and ends once that is finished or waits for the user. It fails
// if the run's host dies and none takes over.
func (s *Service) FollowWork(ctx context.Context, f *EventFilter, deliver func([]core.Event) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { stop(s.awaitAbandonment(ctx, f.RunID)) })
	defer watching.Wait()
	defer stop(nil)
	err := s.follow(ctx, f, deliver, func() bool {
		state, err := s.State(ctx, f.RunID)
		return err != nil || !state.Run.Status.Working()
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return nil
}

// awaitAbandonment has to poll, since a host that dies writes nothing.
func (s *Service) awaitAbandonment(ctx context.Context, runID string) error {
	const grace = 5 // seconds, in which a server may take over
	for dead := 0; dead < grace; dead++ {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		if lease, err := s.store.Lease(ctx, runID); err != nil || lease.Holder == "" || alive(lease, time.Now()) {
			dead = -1
		}
	}
	return core.Errorf(core.Conflict, "The process that carried this run has died. Go on with: routa resume %s", runID)
}

func (s *Service) follow(ctx context.Context, f *EventFilter, deliver func([]core.Event) error, over func() bool) error {
	changed, stop := s.Watch(f.WorkspaceID)
	defer stop()
	for {
		last := over() // asked first, so that the events which ended it are delivered
		newest, err := s.LastEvent(ctx, f.WorkspaceID)
		if err != nil {
			return err
		}
		if err := s.Replay(ctx, f, deliver); err != nil || last {
			return err
		}
		f.After = max(f.After, newest) // what did not match is not searched again
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
	}
}

// Await waits until a run's state is as wanted.
func (s *Service) Await(ctx context.Context, runID string, wanted func(*core.State) bool) error {
	changed, stop := s.Watch(runID)
	defer stop()
	for {
		if state, err := s.State(ctx, runID); err != nil || wanted(state) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
	}
}
