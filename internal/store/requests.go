package store

import "context"

// RunOfRequest returns the run that a request has changed, or "".
func (r Reader) RunOfRequest(ctx context.Context, hash string) (runID string, err error) {
	_, err = r.row(ctx, []any{&runID}, "SELECT run_id FROM requests WHERE hash = $1", hash)
	return runID, err
}

// AddRequest fails for a request that is known.
func (tx *Tx) AddRequest(ctx context.Context, hash, runID string) error {
	return tx.exec(ctx, "INSERT INTO requests (hash, run_id) VALUES ($1, $2)", hash, runID)
}
