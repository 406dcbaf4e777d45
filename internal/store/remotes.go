package store

import "context"

// RemoteLogin returns the credentials that a workspace has for a git remote, or "". They are in no
// record, so that nothing which shows records can show them.
func (r Reader) RemoteLogin(ctx context.Context, workspaceID, url string) (login string, err error) {
	_, err = r.row(ctx, []any{&login}, "SELECT login FROM remote_logins WHERE workspace_id = $1 AND url = $2", workspaceID, url)
	return login, err
}

// SetRemoteLogin replaces them.
func (tx *Tx) SetRemoteLogin(ctx context.Context, workspaceID, url, login string) error {
	return tx.exec(ctx, "INSERT INTO remote_logins (workspace_id, url, login) VALUES ($1, $2, $3) ON CONFLICT (workspace_id, url) DO UPDATE SET login = $3", workspaceID, url, login)
}
