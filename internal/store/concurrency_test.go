package store_test

import (
	"errors"
	"sync"
	"testing"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

// together runs fn in this many goroutines, and waits for them.
func together(t *testing.T, count int, fn func(i int) error) {
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() {
			if err := fn(i); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestAReaderMissesNoEventOfConcurrentWriters(t *testing.T) {
	const writers, each = 8, 20
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		first := newRun(t, stores[0])
		runs := []core.Run{first, newRunIn(t, stores[0], first.WorkspaceID)}
		seen, err := stores[0].LastEvent(ctx, first.WorkspaceID)
		check(t, err)
		changed, stop := stores[0].Watch(first.WorkspaceID)
		defer stop()

		var writing sync.WaitGroup
		defer writing.Wait()
		writing.Go(func() {
			together(t, writers, func(i int) (err error) {
				for range each {
					err = errors.Join(err, update(stores[i%2], runs[i/2%2].ID, 0, func(state *core.State) {
						state.Run.Replies++
						state.Emit(core.Notice, "", core.Data{"count": state.Run.Replies})
					}))
				}
				return err
			})
		})

		counts := map[string]int{}
		for last := seen + writers*each; seen < last; {
			await(t, changed, "more events")
			events, err := stores[0].Events(ctx, store.EventFilter{WorkspaceID: first.WorkspaceID, After: seen})
			check(t, err)
			for _, event := range events {
				seen++
				counts[event.RunID]++
				if event.ID != seen || event.Data.Int("count") != counts[event.RunID] {
					t.Fatalf("got event %d of change %d, want event %d of change %d", event.ID, event.Data.Int("count"), seen, counts[event.RunID])
				}
			}
		}
	})
}

func TestAWatcherHearsOfAnotherProcess(t *testing.T) {
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		run := newRun(t, stores[0])
		for replies := 1; replies <= 3; replies++ {
			changed, stop := stores[0].Watch(run.ID)
			await(t, changed, "the signal with which listening begins")
			check(t, update(stores[1], run.ID, 0, func(state *core.State) { state.Run.Replies = replies }))
			await(t, changed, "the signal")
			same(t, "replies", stateOf(t, stores[0], run.ID).Run.Replies, replies)
			stop()
		}
	})
}

func TestAWatcherOutlivesItsPostgresConnection(t *testing.T) {
	db := storetest.Database{Driver: "postgres", URL: storetest.Postgres(t)}
	stores := openTwice(t, db)
	run := newRun(t, stores[0])
	changed, stop := stores[0].Watch(run.ID)
	defer stop()
	await(t, changed, "the signal with which listening begins")

	storetest.Exec(t, db.URL, "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'")
	check(t, update(stores[1], run.ID, 0, func(*core.State) {}))
	await(t, changed, "the signal for what happened meanwhile")
}

func TestRunAndWorkspaceLocksDoNotDeadlock(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		run := newRun(t, stores[0])
		together(t, 6, func(i int) (err error) {
			for n := 0; n < 15 && err == nil; n++ {
				err = stores[i%2].Write(ctx, func(tx *store.Tx) error {
					if i < 3 {
						if _, err := store.Workspaces.Lock(ctx, tx, run.WorkspaceID); err != nil {
							return err
						}
					}
					return updateIn(tx, run.ID, 0, func(state *core.State) {
						state.Run.Replies++
						state.Emit(core.Notice, "", nil)
					})
				})
			}
			return err
		})
		same(t, "changes", stateOf(t, stores[0], run.ID).Run.Replies, 6*15)
	})
}

func TestANameLockLetsOnlyOneCreate(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		together(t, 8, func(i int) error {
			return stores[i%2].Write(ctx, func(tx *store.Tx) error {
				locking := tx.LockName(ctx, "/repo")
				found, err := store.Workspaces.List(ctx, tx.Reader, store.Filter{})
				if err = errors.Join(locking, err); err != nil || len(found) > 0 {
					return err
				}
				return store.Workspaces.Insert(ctx, tx, &core.Workspace{ID: store.NewID()})
			})
		})
		found, err := store.Workspaces.List(ctx, stores[0].Reader, store.Filter{})
		check(t, err)
		same(t, "workspaces", len(found), 1)
	})
}

func TestAFrozenTransactionLosesItsLocks(t *testing.T) {
	t.Parallel()
	stores := openTwice(t, storetest.Database{Driver: "postgres", URL: storetest.Postgres(t)})
	run := newRun(t, stores[0])
	err := stores[0].Write(ctx, func(tx *store.Tx) error {
		check(t, updateIn(tx, run.ID, 0, func(state *core.State) { addTask(state, "frozen") }))
		other := make(chan error, 1)
		go func() { other <- update(stores[1], run.ID, 0, func(state *core.State) { addTask(state, "alive") }) }()
		check(t, await(t, other, "the other writer"))
		return nil
	})
	same(t, "the frozen one failed", errors.Is(err, store.ErrDatabase), true)
	same(t, "tasks", titles(stateOf(t, stores[0], run.ID).Tasks.All), []string{"alive"})
}
