package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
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
		dir, source := filepath.Join(c.Dir, entry.path), c.repo.submoduleAt(entry.path)
		if source == "" || !c.isOwnFolder(entry.path) {
			continue
		}
		if c.submodules[entry.path] == nil {
			repo, err := Open(ctx, source)
			if err != nil {
				return err
			}
			c.submodules[entry.path] = repo.checkoutAt(dir, "", c.runID, "", c.git.box)
		}
		c.submodules[entry.path].Owner = c.Owner
		if err := visit(c.submodules[entry.path], entry.object); err != nil {
			return err
		}
	}
	return nil
}

// submoduleAt finds where the user has a submodule checked out, or returns "". A linked work tree
// starts without any, so the main one is tried too.
func (r *Repository) submoduleAt(path string) string {
	roots := []string{r.Root}
	if main, ok := strings.CutSuffix(r.GitDir, "/.git"); ok {
		roots = append(roots, main)
	}
	for _, root := range roots {
		if _, err := os.Stat(filepath.Join(root, path, ".git")); err == nil {
			return filepath.Join(root, path)
		}
	}
	return ""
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

// requireSubmodulesCommitted refuses edits that a commit of this repository would silently leave behind.
func (c *Checkout) requireSubmodulesCommitted(ctx context.Context) error {
	return c.eachSubmodule(ctx, func(clone *Checkout, _ string) error {
		if !clone.has(".git") {
			return nil
		}
		status, err := clone.statusWith(ctx, "no")
		if err != nil || status.clean() {
			return err
		}
		return &Rejection{"The submodule " + clone.Dir + " has edits that are not committed in it, so they cannot land. Commit them there, or undo them."}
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
