package git

import (
	"context"
	"errors"
	"strings"
)

// CatchUp brings back what Save returned. If the tip has moved, the work is carried onto the tip, as uncommitted changes, so
// that it meets what has landed since. Where the two conflict it is restored as it was.
func (c *Checkout) CatchUp(ctx context.Context, checkpoint, tip string) error {
	if err := c.Reset(ctx, checkpoint); err != nil {
		return err
	}
	current, err := c.git.isAncestor(ctx, tip, checkpoint)
	if err != nil {
		return err
	}
	if !current {
		merged, conflicts, err := c.Merge(ctx, tip, checkpointSubject)
		if err == nil && len(conflicts) == 0 {
			return c.uncommit(ctx, merged, tip)
		}
		if err := c.Reset(ctx, checkpoint); err != nil {
			return err
		}
	}
	return c.restore(ctx, checkpoint)
}

// restore turns a checkout of a checkpoint back into its commits, its uncommitted files and any merge in progress.
func (c *Checkout) restore(ctx context.Context, checkpoint string) error {
	output, err := c.git.output(ctx, "log", "--max-count=1", "--format=%P%n%s", checkpoint, "--")
	parentList, subject, _ := strings.Cut(output, "\n")
	parents := strings.Fields(parentList)
	if err != nil || subject != checkpointSubject || len(parents) == 0 {
		return err
	}
	if err := c.uncommit(ctx, checkpoint, parents[0]); err != nil || len(parents) == 1 {
		return err
	}
	return c.setMergeHead(parents[1])
}

// uncommit turns a checkout of work into staged changes to an older commit. Only the index keeps
// a file that was added by force from being ignored.
func (c *Checkout) uncommit(ctx context.Context, work, older string) error {
	return errors.Join(c.git.run(ctx, "reset", "--quiet", "--soft", older, "--"), c.remember(setCommit, older), c.remember(lastSaved, work))
}
