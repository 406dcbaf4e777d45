package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/core"
)

// Apply merges a run's tip into the user's current branch, and returns the branch's new commit. It
// changes nothing unless all of it succeeds, and leaves uncommitted work as it is.
func (r *Repository) Apply(ctx context.Context, runID, branch, tip string) (commit string, changed bool, err error) {
	if err := r.requireNoOperation(ctx, runID); err != nil {
		return "", false, err
	}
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

	if err := r.requireDeletionsKept(ctx, runID, head, commit); err != nil {
		return "", false, err
	}
	// A fast-forward is the one merge that keeps staged changes, and it refuses before it overwrites.
	move := []string{"merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", commit}
	if head == "" { // where a merge would overwrite ignored files regardless
		unborn, err := r.CurrentBranch(ctx)
		if err != nil {
			return "", false, err
		}
		move = []string{"checkout", "--quiet", "--no-overwrite-ignore", "-b", unborn, commit, "--"}
	}
	err = r.git.run(context.WithoutCancel(ctx), move...)
	if failure, ok := errors.AsType[*Error](err); ok {
		return "", false, core.Errorf(core.Conflict, "Nothing was changed, because git cannot move your checkout:\n%s\nCommit, stash or move what is in the way, then run: routa apply %s", failure.Stderr, runID)
	}
	return commit, err == nil, err
}

// requireNoOperation refuses while git is in the middle of something, whose end or abort would drop the run's commits again.
func (r *Repository) requireNoOperation(ctx context.Context, runID string) error {
	dir, err := r.git.output(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	for _, mark := range []string{"rebase-merge", "rebase-apply", "sequencer", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "BISECT_LOG"} {
		if _, err := os.Lstat(filepath.Join(dir, mark)); err == nil {
			return core.Errorf(core.Conflict, "Nothing was changed, because a merge, rebase, cherry-pick or bisect is in progress. git status says how to end it; then run: routa apply %s", runID)
		}
	}
	return nil
}

// requireDeletionsKept guards the one uncommitted change that git overwrites without a word.
func (r *Repository) requireDeletionsKept(ctx context.Context, runID, head, commit string) error {
	deleted, err := r.git.records(ctx, "ls-files", "-z", "--deleted")
	if err != nil || len(deleted) == 0 || head == "" {
		return err
	}
	written, err := r.git.records(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=MT", head, commit, "--")
	if i := slices.IndexFunc(written, within(deleted)); err == nil && i >= 0 {
		return core.Errorf(core.Conflict, "Nothing was changed, because the run edits %s, which you have deleted. Commit or undo that, then run: routa apply %s", written[i], runID)
	}
	return err
}

// mergeApart makes the merge commit in a clone, so that a conflict never reaches the user's files.
func (r *Repository) mergeApart(ctx context.Context, runID, branch, head, tip string) (string, error) {
	if err := r.fetchMissing(ctx, head); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "routa-apply-")
	if err != nil {
		return "", err
	}
	clone := r.Checkout(dir, runID, "apply", r.git.box)
	defer RemoveAll(dir) //nolint:errcheck // it holds nothing but copies
	if err := clone.Create(ctx, head, nil); err != nil {
		return "", err
	}
	merged, conflicts, err := clone.Merge(ctx, tip, "Merge branch '"+branch+"'")
	if err != nil {
		return "", err
	}
	if len(conflicts) > 0 {
		flags := " --no-ff" // which beats merge.ff=only
		if fork, _ := r.git.lookup(ctx, "merge-base", head, tip); fork == "" {
			flags += " --allow-unrelated-histories"
		}
		return "", core.Errorf(core.Conflict, "Nothing was changed, because your commits conflict with the run in %s. Resolve it with: git merge %s%s",
			strings.Join(conflicts, ", "), runRef(runID, "tip"), flags)
	}
	return merged, nil
}
