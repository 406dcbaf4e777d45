package git

import (
	"context"
	"errors"
	"os"
	"strings"

	"routa/internal/core"
)

// Apply merges a run's tip into the user's current branch, and returns the branch's new commit. It
// changes nothing unless all of it succeeds, and leaves uncommitted work as it is.
func (r *Repository) Apply(ctx context.Context, runID, branch, tip string) (commit string, changed bool, err error) {
	head, err := r.commitOf(ctx, "HEAD")
	if err != nil {
		return "", false, err
	}
	commit = tip
	if head != "" {
		switch fork, err := r.git.lookup(ctx, "merge-base", head, tip); {
		case err != nil || fork == tip:
			return head, false, err
		case fork != head:
			if commit, err = r.mergeApart(ctx, runID, branch, head, tip); err != nil {
				return "", false, err
			}
		}
	}

	// A fast-forward is the one merge that keeps staged changes, and it refuses before it overwrites.
	err = r.git.run(context.WithoutCancel(ctx), "merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", commit)
	if failure, ok := errors.AsType[*Error](err); ok {
		return "", false, core.Errorf(core.Conflict, "Nothing was changed, because git cannot move your checkout:\n%s\nCommit, stash or move what is in the way, then run: routa apply %s", failure.Stderr, runID)
	}
	return commit, err == nil, err
}

// mergeApart makes the merge commit in a clone, so that a conflict never reaches the user's files.
func (r *Repository) mergeApart(ctx context.Context, runID, branch, head, tip string) (string, error) {
	dir, err := os.MkdirTemp("", "routa-apply-")
	if err != nil {
		return "", err
	}
	clone := r.Checkout(dir, runID, "apply", r.git.box)
	defer clone.Remove() //nolint:errcheck // it holds nothing but copies
	if err := clone.Create(ctx, head, nil); err != nil {
		return "", err
	}
	merged, conflicts, err := clone.Merge(ctx, tip, "Merge branch '"+branch+"'")
	if err != nil {
		return "", err
	}
	if len(conflicts) > 0 {
		return "", core.Errorf(core.Conflict, "Nothing was changed, because your commits conflict with the run in %s. Resolve it with: git merge %s",
			strings.Join(conflicts, ", "), runRef(runID, "tip"))
	}
	return merged, nil
}
