package git

import (
	"context"
	"os"
	"path/filepath"
)

// eachSubmodule visits the submodules that the user has checked out, as private clones of theirs.
// No network is used, so one that the user has not initialised stays empty here too.
func (c *Checkout) eachSubmodule(ctx context.Context, visit func(clone *Checkout, commit string) error) error {
	if !c.has(".gitmodules") {
		return nil
	}
	entries, err := c.listIndex(ctx)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.mode != gitlinkMode || !filepath.IsLocal(entry.path) {
			continue
		}
		dir, source := filepath.Join(c.Dir, entry.path), filepath.Join(c.repo.Root, entry.path)
		if _, err := os.Stat(filepath.Join(source, ".git")); err != nil || !c.isOwnFolder(entry.path) {
			continue
		}
		if c.submodules[entry.path] == nil {
			repo, err := Open(ctx, source)
			if err != nil {
				return err
			}
			c.submodules[entry.path] = repo.checkoutAt(dir, "", c.runID, c.owner, c.git.box)
		}
		if err := visit(c.submodules[entry.path], entry.object); err != nil {
			return err
		}
	}
	return nil
}

// isOwnFolder reports whether a path is a folder of the work tree, and no link out of it.
func (c *Checkout) isOwnFolder(name string) bool {
	return c.inside(func(root *os.Root) error {
		folder, err := root.OpenRoot(name)
		if err != nil {
			return err
		}
		return folder.Close()
	}) == nil
}

func (c *Checkout) updateSubmodules(ctx context.Context) error {
	return c.eachSubmodule(ctx, func(clone *Checkout, commit string) error {
		if known, err := clone.repo.commitOf(ctx, commit); known == "" {
			return err // the user has not fetched it
		}
		if !clone.has(".git") {
			if err := clone.initialize(ctx); err != nil {
				return err
			}
		}
		return clone.Reset(ctx, commit)
	})
}

func (c *Checkout) saveSubmodules(ctx context.Context) error {
	return c.eachSubmodule(ctx, func(clone *Checkout, _ string) error {
		if !clone.has(".git") {
			return nil
		}
		known, err := clone.repo.commitOf(ctx, "HEAD")
		if err == nil {
			_, err = clone.Save(ctx, known)
		}
		return err
	})
}
