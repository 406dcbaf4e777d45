package store_test

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"go.uber.org/goleak"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var ctx = context.Background()

func connect(db storetest.Database) (*store.Store, error) {
	switch db.Driver {
	case "memory":
		return store.OpenMemory(ctx)
	case "postgres":
		return store.OpenPostgres(ctx, db.URL, false)
	}
	return store.OpenSQLite(ctx, db.Path)
}

func open(t *testing.T, db storetest.Database) *store.Store {
	t.Helper()
	s, err := connect(db)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// openTwice stands for two processes. Memory has only one.
func openTwice(t *testing.T, db storetest.Database) [2]*store.Store {
	first := open(t, db)
	if db.Driver == "memory" {
		return [2]*store.Store{first, first}
	}
	return [2]*store.Store{first, open(t, db)}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	gotJSON, _ := json.Marshal(got)
	wantJSON, _ := json.Marshal(want)
	if string(gotJSON) != string(wantJSON) {
		t.Errorf("%s:\n got %.2000s\nwant %.2000s", what, gotJSON, wantJSON)
	}
}

func await[T any](t *testing.T, signal <-chan T, what string) (value T) {
	t.Helper()
	select {
	case value = <-signal:
	case <-time.After(time.Minute):
		t.Fatalf("gave up waiting for %s", what)
	}
	return value
}

// newRun stores a run with its lead, in a workspace of its own.
func newRun(t *testing.T, s *store.Store) core.Run {
	t.Helper()
	workspace := &core.Workspace{ID: store.NewID(), Status: core.WorkspaceActive}
	check(t, s.Write(ctx, func(tx *store.Tx) error { return store.Workspaces.Insert(ctx, tx, workspace) }))
	return newRunIn(t, s, workspace.ID)
}

func newRunIn(t *testing.T, s *store.Store, workspaceID string) core.Run {
	t.Helper()
	var state *core.State
	check(t, s.Write(ctx, func(tx *store.Tx) (err error) {
		run := core.Run{ID: store.NewID(), WorkspaceID: workspaceID, Prompt: "Build it", RepoPath: "/repo"}
		state, err = tx.CreateState(ctx, run, func(state *core.State) error {
			state.Open(core.Profile{Role: core.Routa}, false)
			return nil
		})
		return err
	}))
	return state.Run
}

func update(s *store.Store, runID string, epoch int64, change func(*core.State)) error {
	return s.Write(ctx, func(tx *store.Tx) error { return updateIn(tx, runID, epoch, change) })
}

func updateIn(tx *store.Tx, runID string, epoch int64, change func(*core.State)) error {
	_, err := tx.UpdateState(ctx, runID, epoch, func(state *core.State) error {
		change(state)
		return nil
	})
	return err
}

func addTask(state *core.State, title string) *core.Task {
	task := state.Tasks.Add(&core.Task{Record: state.NewRecord(), Status: core.TaskPending})
	task.Title = title
	return task
}

func stateOf(t *testing.T, s *store.Store, runID string) *core.State {
	t.Helper()
	state, err := s.State(ctx, runID)
	check(t, err)
	return state
}

func titles(tasks []*core.Task) (all []string) {
	for _, task := range tasks {
		all = append(all, task.Title)
	}
	return all
}
