package store

import (
	"context"
	"time"

	"routa/internal/core"
)

// ErrFenced refuses a write of a host whose lease another has taken.
var ErrFenced = core.Errorf(core.Conflict, "Another process has taken this run over. Follow it with: routa logs -f")

// Lease says which process hosts a run.
type Lease struct {
	Epoch  int64  // grows with every new holder
	Holder string // "" if none
	Until  time.Time
}

type runRow struct {
	version int64
	lease   Lease
}

func (r runRow) fences(epoch int64) bool {
	return epoch != 0 && (epoch != r.lease.Epoch || r.lease.Holder == "")
}

func (r Reader) runRow(ctx context.Context, runID, suffix string) (runRow, error) {
	var row runRow
	var until int64
	found, err := r.row(ctx, []any{&row.version, &row.lease.Epoch, &row.lease.Holder, &until},
		"SELECT version, lease_epoch, lease_holder, lease_until FROM runs WHERE id = $1"+suffix, core.Storable(runID))
	if err == nil && !found {
		err = Runs.notFound(runID)
	}
	row.lease.Until = time.Unix(0, until)
	return row, err
}

// lockRun locks the run's workspace first. Its events need that lock anyway, and taking it later
// would deadlock with a transaction that goes from a workspace to its runs.
func (tx *Tx) lockRun(ctx context.Context, runID string, epoch int64) (runRow, error) {
	forUpdate := tx.store.dialect.forUpdate()
	if forUpdate != "" {
		err := tx.exec(ctx, "SELECT 1 FROM workspaces WHERE id = (SELECT workspace_id FROM runs WHERE id = $1)"+forUpdate, core.Storable(runID))
		if err != nil {
			return runRow{}, err
		}
	}
	row, err := tx.runRow(ctx, runID, forUpdate)
	if err == nil && row.fences(epoch) {
		err = ErrFenced
	}
	return row, err
}

// Lease returns a run's lease.
func (r Reader) Lease(ctx context.Context, runID string) (Lease, error) {
	row, err := r.runRow(ctx, runID, "")
	return row.lease, err
}

// LockLease locks a run and returns its lease. An epoch other than zero must be the lease's.
func (tx *Tx) LockLease(ctx context.Context, runID string, epoch int64) (Lease, error) {
	row, err := tx.lockRun(ctx, runID, epoch)
	return row.lease, err
}

// SetLease replaces the lease of a run that the transaction has locked.
func (tx *Tx) SetLease(ctx context.Context, runID string, lease Lease) error {
	tx.touch(runID)
	return tx.exec(ctx, "UPDATE runs SET lease_epoch = $2, lease_holder = $3, lease_until = $4 WHERE id = $1",
		runID, lease.Epoch, lease.Holder, lease.Until.UnixNano())
}
