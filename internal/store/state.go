package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"reflect"
	"strings"
	"unsafe"

	"github.com/jmoiron/sqlx"

	"routa/internal/core"
)

// NewID returns a random id of 60 bits.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// State returns a run's state as of one instant. It is shared, and must not be changed.
func (s *Store) State(ctx context.Context, runID string) (*core.State, error) {
	return s.HostedState(ctx, runID, 0)
}

// HostedState is State for the holder of the lease with this epoch, who thus learns that it has lost it.
func (s *Store) HostedState(ctx context.Context, runID string, epoch int64) (*core.State, error) {
	row, err := s.runRow(ctx, runID, "")
	if err != nil {
		return nil, err
	}
	if row.fences(epoch) {
		return nil, ErrFenced
	}
	if state := s.states.get(runID, row.version); state != nil {
		return state, nil
	}
	var state *core.State
	err = s.readers.transact(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, func(r Reader) error {
		if row, err = r.runRow(ctx, runID, ""); err == nil {
			state, err = s.states.load(ctx, r, runID, row.version)
		}
		return err
	})
	return state, err
}

// CountRuns says how many runs have each status.
func (r Reader) CountRuns(ctx context.Context) (map[core.RunStatus]int, error) {
	counts := map[core.RunStatus]int{}
	return counts, r.each(ctx, func(rows *sqlx.Rows) error {
		var status core.RunStatus
		var count int
		err := rows.Scan(&status, &count)
		counts[status] = count
		return err
	}, "SELECT status, count(*) FROM runs GROUP BY status")
}

// CreateState stores a new run, as open makes it.
func (tx *Tx) CreateState(ctx context.Context, run core.Run, open func(*core.State) error) (*core.State, error) {
	run.CreatedAt, run.UpdatedAt = tx.Now, tx.Now
	if err := Runs.Insert(ctx, tx, &run); err != nil {
		return nil, err
	}
	return tx.UpdateState(ctx, run.ID, 0, open)
}

// LockState locks a run and returns its state, which is shared, like that of State. An epoch other
// than zero must be that of the run's lease.
func (tx *Tx) LockState(ctx context.Context, runID string, epoch int64) (*core.State, error) {
	row, err := tx.lockRun(ctx, runID, epoch)
	if err != nil {
		return nil, err
	}
	tx.position = max(tx.position, row.version)
	if updated, ok := tx.updated[runID]; ok {
		return updated.state, nil
	}
	return tx.store.states.load(ctx, tx.Reader, runID, row.version)
}

// UpdatedStates lists the runs that the transaction has updated, as it leaves them.
func (tx *Tx) UpdatedStates() []*core.State {
	var states []*core.State
	for _, updated := range tx.updated {
		states = append(states, updated.state)
	}
	return states
}

// UpdateState is LockState that lets change work on a copy, and writes what differs.
func (tx *Tx) UpdateState(ctx context.Context, runID string, epoch int64, change func(*core.State) error) (*core.State, error) {
	before, err := tx.LockState(ctx, runID, epoch)
	if err != nil {
		return nil, err
	}
	after := before.Clone(tx.Now, NewID)
	if err := change(after); err != nil {
		return nil, err
	}

	err = errors.Join(
		saveList(ctx, tx, Tasks, &before.Tasks, &after.Tasks),
		saveList(ctx, tx, Agents, &before.Agents, &after.Agents),
		saveList(ctx, tx, assignments, &before.Assignments, &after.Assignments),
		saveList(ctx, tx, messages, &before.Inbox, &after.Inbox),
	)
	if err == nil && !reflect.DeepEqual(&before.Run, &after.Run) {
		err = Runs.Update(ctx, tx, &after.Run)
	}
	for _, note := range after.Notes {
		if err == nil {
			err = tx.PutNote(ctx, &note)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := tx.AppendEvents(ctx, after.Events...); err != nil {
		return nil, err
	}
	after.Events, after.Notes = nil, nil

	version := tx.nextPosition()
	tx.touch(runID)
	tx.updated[runID] = cachedState{version, after}
	return after, tx.exec(ctx, "UPDATE runs SET version = $2 WHERE id = $1", runID, version)
}

// saveList writes what differs. It walks both lists in step, since records keep their order and new ones come last.
// It leaves after sharing with before all that is the same, or every agent in a turn would hold a copy of the run.
func saveList[T any, P core.Stored[T]](ctx context.Context, tx *Tx, table Table[T, P], before, after *core.List[T, P]) error {
	all, kept := after.All, 0
	for _, old := range before.All {
		var err error
		switch {
		case kept < len(all) && (untouched[T](old, all[kept]) || reflect.DeepEqual(old, all[kept])):
			all[kept] = old
			kept++
		case kept < len(all) && all[kept].Header().ID == old.Header().ID:
			err = table.Update(ctx, tx, all[kept])
			all[kept] = new(*all[kept]) // a clone's records are one allocation
			kept++
		default:
			err = table.Delete(ctx, tx, old.Header().ID)
		}
		if err != nil {
			return err
		}
	}
	for _, record := range all[kept:] {
		if err := table.Insert(ctx, tx, record); err != nil {
			return err
		}
	}
	if kept == len(all) && kept == len(before.All) {
		*after = *before // for its index
		after.All = all
	}
	return nil
}

// untouched reports whether a record is still its clone's bytes. Most are, and this is far quicker
// than DeepEqual. It is enough, since no rule writes through a record's slices or pointers.
func untouched[T any](before, after *T) bool {
	size := unsafe.Sizeof(*before)
	return unsafe.String((*byte)(unsafe.Pointer(before)), size) == unsafe.String((*byte)(unsafe.Pointer(after)), size)
}
