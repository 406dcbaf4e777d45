package store

import "context"

// DeleteWorkspace removes a workspace with all its records, and wakes those who follow its events.
func (tx *Tx) DeleteWorkspace(ctx context.Context, id string) error {
	tx.touch(id)
	return Workspaces.Delete(ctx, tx, id)
}
