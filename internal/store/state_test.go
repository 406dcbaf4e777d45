package store_test

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func TestStateComesBackAsItWasWritten(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		run := newRun(t, stores[0])
		check(t, update(stores[0], run.ID, 0, func(state *core.State) {
			for _, title := range []string{"c", "a", "b"} {
				task := addTask(state, title)
				state.Assignments.Add(&core.Assignment{Record: state.NewRecord(), TaskID: task.ID})
			}
		}))
		check(t, update(stores[1], run.ID, 0, func(state *core.State) {
			state.Tasks.All[1].Status, state.Run.Usage.CostUSD = core.TaskBlocked, new(0.25)
			state.Inbox.Remove(func(*core.Message) bool { return true })
		}))

		written := stateOf(t, stores[1], run.ID)
		for range 70 { // more than are cached
			newRunIn(t, stores[0], run.WorkspaceID)
		}
		read := stateOf(t, stores[0], run.ID)
		same(t, "run", read.Run, written.Run)
		same(t, "records", []any{read.Tasks, read.Agents, read.Assignments}, []any{written.Tasks, written.Agents, written.Assignments})
		same(t, "order", titles(read.Tasks.All), []string{"c", "a", "b"})
		same(t, "messages", len(read.Inbox.All), 0)

		blocked, err := store.Tasks.List(ctx, stores[0].Reader, store.Filter{RunID: run.ID, Status: string(core.TaskBlocked)})
		check(t, err)
		same(t, "blocked tasks", titles(blocked), []string{"a"})
		counts, err := stores[0].CountRuns(ctx)
		check(t, err)
		same(t, "runs", counts, map[string]int{"PLANNING": 71})
	})
}

func TestVersionsOfARunShareWhatHasNotChanged(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		run := newRun(t, stores[0])
		check(t, update(stores[0], run.ID, 0, func(state *core.State) {
			for _, title := range []string{"a", "b", "c", "d"} {
				addTask(state, title)
			}
		}))
		before := stateOf(t, stores[0], run.ID)
		check(t, update(stores[0], run.ID, 0, func(state *core.State) {
			state.Tasks.Remove(func(task *core.Task) bool { return task.Title == "b" })
			state.Tasks.All[1].Title = "C"
			addTask(state, "e")
		}))
		after := stateOf(t, stores[0], run.ID)
		same(t, "before", titles(before.Tasks.All), []string{"a", "b", "c", "d"})
		same(t, "stored", titles(stateOf(t, stores[1], run.ID).Tasks.All), []string{"a", "C", "d", "e"})
		same(t, "d is shared", after.Tasks.Get(before.Tasks.All[3].ID) == before.Tasks.All[3], true)
	})
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		s := open(t, db)
		run := newRun(t, s)
		before, err := s.LastEvent(ctx, run.WorkspaceID)
		check(t, err)

		refused := errors.New("refused")
		err = s.Write(ctx, func(tx *store.Tx) error {
			for _, title := range []string{"first", "second"} {
				check(t, updateIn(tx, run.ID, 0, func(state *core.State) {
					addTask(state, title)
					state.Emit(core.Notice, "", nil)
				}))
			}
			same(t, "tasks inside", titles(tx.UpdatedStates()[0].Tasks.All), []string{"first", "second"})
			return refused
		})
		same(t, "its error", errors.Is(err, refused), true)

		after, err := s.LastEvent(ctx, run.WorkspaceID)
		check(t, err)
		same(t, "last event", after, before)
		same(t, "tasks", len(stateOf(t, s, run.ID).Tasks.All), 0)
	})
}

func TestMemorySurvivesALostConnection(t *testing.T) {
	s := open(t, storetest.Database{Driver: "memory"})
	run := newRun(t, s)
	conn, err := s.SQL().Conn(ctx)
	check(t, err)
	_ = conn.Raw(func(any) error { return driver.ErrBadConn }) // as River does when it is stopped at a transaction's start
	same(t, "prompt", stateOf(t, s, run.ID).Run.Prompt, "Build it")
}

func TestANewLeaseFencesTheOldOne(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		stores := openTwice(t, db)
		run := newRun(t, stores[0])
		setLease := func(lease store.Lease) {
			check(t, stores[1].Write(ctx, func(tx *store.Tx) error {
				_, err := tx.LockLease(ctx, run.ID, 0)
				return errors.Join(err, tx.SetLease(ctx, run.ID, lease))
			}))
		}
		fenced := func(epoch int64) []bool {
			_, reading := stores[0].HostedState(ctx, run.ID, epoch)
			writing := update(stores[0], run.ID, epoch, func(state *core.State) { addTask(state, fmt.Sprint(epoch)) })
			return []bool{errors.Is(reading, store.ErrFenced), errors.Is(writing, store.ErrFenced)}
		}

		first := store.Lease{Epoch: 1, Holder: "one", Until: time.Now()}
		setLease(first)
		lease, err := stores[0].Lease(ctx, run.ID)
		check(t, err)
		same(t, "lease", lease, first)
		same(t, "the holder is fenced", fenced(1), []bool{false, false})

		setLease(store.Lease{Epoch: 2, Holder: "two", Until: time.Now()})
		same(t, "the old holder is fenced", fenced(1), []bool{true, true})
		same(t, "the new holder is fenced", fenced(2), []bool{false, false})

		setLease(store.Lease{Epoch: 2})
		same(t, "one that has let go is fenced", fenced(2), []bool{true, true})
		same(t, "what was written", titles(stateOf(t, stores[1], run.ID).Tasks.All), []string{"1", "2"})
	})
}

func TestPagesHoldEveryRecordOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		s := open(t, db)
		run := newRun(t, s)
		var want []string
		check(t, s.Write(ctx, func(tx *store.Tx) error {
			return updateIn(tx, run.ID, 0, func(state *core.State) {
				for i := range 21 {
					title := fmt.Sprint("Né.", 21-i)
					want = append(want, addTask(state, title).Title)
					state.Notes = append(state.Notes, core.Note{ID: title, WorkspaceID: run.WorkspaceID, RunID: run.ID, Title: title, Type: core.GeneralNote})
				}
			})
		}))
		walk := func(f store.Filter, page func(store.Filter) ([]string, string)) (all []string) {
			for f.WorkspaceID = run.WorkspaceID; ; {
				found, next := page(f)
				same(t, "a full page, or the last", len(found) == f.Limit || next == "" && len(found) > 0, true)
				if all, f.Cursor = append(all, found...), next; next == "" {
					return all
				}
			}
		}
		tasks := func(f store.Filter) ([]string, string) {
			found, next, err := store.Tasks.Page(ctx, s.Reader, f)
			check(t, err)
			return titles(found), next
		}
		notes := func(f store.Filter) (found []string, next string) {
			page, next, err := s.Notes(ctx, f, false)
			check(t, err)
			for _, note := range page {
				found = append(found, note.Title)
			}
			return found, next
		}

		for _, limit := range []int{1, 4, 7, 50} {
			same(t, "tasks", walk(store.Filter{Limit: limit}, tasks), want)
			same(t, "notes", walk(store.Filter{Limit: limit, Status: "general"}, notes), want)
		}
		slices.Reverse(want)
		same(t, "newest first", walk(store.Filter{Limit: 5, Newest: true}, tasks), want)

		runs, err := store.Runs.List(ctx, s.Reader, store.Filter{IDPrefix: run.ID[:4]})
		check(t, err)
		same(t, "runs by prefix", runs, []core.Run{run})
		_, _, err = store.Tasks.Page(ctx, s.Reader, store.Filter{Cursor: "nonsense"})
		same(t, "a bad cursor", core.CodeOf(err), core.Invalid)
	})
}

func TestNULAndInvalidUTF8AreStoredAsText(t *testing.T) {
	const hostile = "a\x00b\xff\x1b[2J'; -- \\u0000 $1 😀"
	const inJSON, asText = "a\x00b\uFFFD\x1b[2J'; -- \\u0000 $1 😀", "a\uFFFDb\uFFFD\x1b[2J'; -- \\u0000 $1 😀"
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		s := open(t, db)
		run := newRun(t, s)
		check(t, update(s, run.ID, 0, func(state *core.State) {
			addTask(state, hostile)
			state.Emit(core.AgentOutput, "", core.Data{"text": hostile})
			state.Notes = append(state.Notes, core.Note{ID: "n", WorkspaceID: run.WorkspaceID, Title: hostile, Content: hostile})
		}))

		tasks, err := store.Tasks.List(ctx, s.Reader, store.Filter{RunID: run.ID})
		check(t, err)
		same(t, "task", titles(tasks), []string{inJSON})
		events, err := s.Events(ctx, store.EventFilter{RunID: run.ID, Types: []core.EventType{core.AgentOutput}})
		check(t, err)
		same(t, "event", events[0].Data.Text("text"), inJSON)
		note, err := s.Note(ctx, store.NoteKey{WorkspaceID: run.WorkspaceID, ID: "n"})
		check(t, err)
		same(t, "note", []string{note.Title, note.Content}, []string{asText, asText})

		// As a key, it finds nothing, and is no failure of the database.
		_, reading := s.State(ctx, hostile)
		_, getting := store.Tasks.Get(ctx, s.Reader, hostile)
		_, counting := s.LastEvent(ctx, hostile)
		for _, err := range []error{reading, getting, counting, update(s, hostile, 0, nil)} {
			same(t, fmt.Sprint(err), core.CodeOf(err), core.NotFound)
		}
		runs, err := store.Runs.List(ctx, s.Reader, store.Filter{WorkspaceID: hostile, Status: hostile, IDPrefix: hostile, Cursor: "1." + hostile})
		check(t, err)
		same(t, "runs", len(runs), 0)
	})
}
