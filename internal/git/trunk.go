package git

import "context"

// Trunk returns the commit of the branch that others are merged into, or "" if none has a usual name.
func (r *Repository) Trunk(ctx context.Context) (string, error) {
	for _, ref := range []string{"refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master"} {
		if commit, err := r.commitOf(ctx, ref); commit != "" || err != nil {
			return commit, err
		}
	}
	return "", nil
}
