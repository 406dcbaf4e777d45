package orchestrator

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"routa/internal/service"
)

// Keeper hosts runs in the background, for a process that has no job queue.
type Keeper struct {
	svc     *service.Service
	options Options

	mu   sync.Mutex
	kept map[string]*keeping // by run
}

type keeping struct {
	stop context.CancelFunc
	done chan struct{}
	err  error
}

// NewKeeper returns a Keeper, which has to be closed.
func NewKeeper(svc *service.Service, options Options) *Keeper {
	return &Keeper{svc: svc, options: options, kept: map[string]*keeping{}}
}

// Carry sees to it that a run has a host for as long as it needs one, and calls follow meanwhile.
// If hosting fails, that ends follow and is the result. The run goes on after follow has returned.
func (k *Keeper) Carry(ctx context.Context, runID string, follow func(context.Context) error) error {
	kept := k.start(context.WithoutCancel(ctx), runID)
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() {
		select {
		case <-kept.done:
			if kept.err != nil {
				end(kept.err)
			}
		case <-ctx.Done():
		}
	}()
	err := follow(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (k *Keeper) start(ctx context.Context, runID string) *keeping {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.kept[runID] == nil {
		ctx, stop := context.WithCancel(ctx)
		kept := &keeping{stop: stop, done: make(chan struct{})}
		k.kept[runID] = kept
		go func() {
			defer close(kept.done)
			defer stop()
			for again := true; again; again = k.goesOn(ctx, runID, kept) {
				kept.err = k.hostOrWait(ctx, runID)
			}
		}()
	}
	return k.kept[runID]
}

// hostOrWait stands by while another process has the run, in case that one dies.
func (k *Keeper) hostOrWait(ctx context.Context, runID string) error {
	if err := Host(ctx, k.svc, runID, k.options); !errors.Is(err, service.ErrHosted) && !errors.Is(err, service.ErrFenced) {
		return err
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return nil
}

// goesOn looks at the run under the lock, so a decision is either seen here or finds the run not kept.
func (k *Keeper) goesOn(ctx context.Context, runID string, kept *keeping) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if kept.err == nil && ctx.Err() == nil {
		if state, err := k.svc.State(ctx, runID); err == nil && state.NeedsHost() {
			return true
		}
	}
	delete(k.kept, runID)
	return false
}

// Release pauses a run that is at work here, and waits until its agents have ended and their work is saved.
func (k *Keeper) Release(runID string) {
	k.mu.Lock()
	kept := k.kept[runID]
	k.mu.Unlock()
	if kept == nil {
		return
	}
	if state, err := k.svc.State(context.Background(), runID); err != nil || !state.Run.Status.Finished() { // else it is tidying up
		kept.stop()
	}
	<-kept.done
}

// Close releases every run.
func (k *Keeper) Close() {
	k.mu.Lock()
	runIDs := slices.Collect(maps.Keys(k.kept))
	k.mu.Unlock()
	var releasing sync.WaitGroup
	for _, runID := range runIDs {
		releasing.Go(func() { k.Release(runID) })
	}
	releasing.Wait()
}
