package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// listMended lists the tracked and untracked files, after the least repair that lets git do so.
func (c *Checkout) listMended(ctx context.Context, tip string) ([]indexEntry, error) {
	list := func() ([]indexEntry, error) {
		if err := c.writeExcludes(); err != nil {
			return nil, err
		}
		return c.listIndex(ctx, "--others", "--exclude-standard")
	}
	if c.home == "" || c.HasRepository() {
		entries, err := list()
		if err == nil && c.has(".git/index") && !c.has(".git/info/sparse-checkout") || err != nil && !exitedWith(err, 128) {
			return entries, err
		}
		if err = c.mendIndex(ctx, err != nil); err == nil {
			return list()
		}
		if _, unreadable := c.git.output(ctx, "rev-parse", "--git-dir"); !exitedWith(unreadable, 128) {
			return nil, err
		}
	}
	if err := c.mendRepository(ctx, tip); err != nil {
		return nil, err
	}
	return list()
}

// mendIndex replaces an index that is broken, missing or sparse, by which files would seem deleted.
func (c *Checkout) mendIndex(ctx context.Context, broken bool) error {
	remove := func(name string) error { return c.inside(func(root *os.Root) error { return root.RemoveAll(name) }) }
	if !broken && c.has(".git/index") {
		if err := c.git.run(ctx, "sparse-checkout", "disable"); err != nil {
			return err
		}
		return remove(".git/info/sparse-checkout")
	}
	if err := remove(".git/index"); err != nil {
		return err
	}
	return c.git.run(ctx, "read-tree", "HEAD")
}

// mendRepository gives a work tree a new repository. Its files become changes to the commit that it was last set to.
func (c *Checkout) mendRepository(ctx context.Context, tip string) error {
	if err := RemoveAll(filepath.Join(c.Dir, ".git")); err != nil {
		return err
	}
	if err := c.initialize(ctx); err != nil {
		return err
	}
	if err := c.git.run(ctx, "reset", "--quiet", "--mixed", c.lastSet(tip), "--"); err != nil {
		return err
	}
	return c.refill(ctx, tip)
}

// refill is for a checkout that has lost its history. If most of its files went too, it was wiped
// rather than edited, and they are brought back from the last checkpoint.
func (c *Checkout) refill(ctx context.Context, tip string) error {
	checkpoint := cmp.Or(c.recall(lastSaved), tip)
	files, err := c.repo.filesOf(ctx, checkpoint)
	total := len(files)
	if files = slices.DeleteFunc(files, c.has); err != nil || 2*len(files) <= total {
		return err
	}
	return errors.Join(
		c.git.runOnPaths(ctx, files, "restore", "--source="+checkpoint, "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"),
		c.updateSubmodules(ctx),
	)
}
