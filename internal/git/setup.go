package git

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxPrivateFiles is where Setup's files are listed by folder instead, to keep git fast.
const maxPrivateFiles = 500

// SetUp runs setup, and keeps what it does out of every commit: the files that it creates become
// private, and tracked files that it changes are put back. The recipe names its commands.
func (c *Checkout) SetUp(ctx context.Context, recipe string, setup func() error) error {
	const withIgnored = "--ignored=matching"
	before, err := c.statusWith(ctx, "all", withIgnored)
	if err := errors.Join(err, c.rememberMore(setupRecipes, recipe)); err != nil {
		return err
	}
	made := c.madeBySetup()
	failure := setup()

	ctx = context.WithoutCancel(ctx) // files of a Setup that was cut short are no more the agent's
	byFolder, err := c.statusWith(ctx, "normal", withIgnored)
	after := byFolder
	if err == nil && slices.ContainsFunc(byFolder.untracked, isFolder) {
		if after, err = c.statusWith(ctx, "all"); len(after.untracked) > len(before.untracked)+maxPrivateFiles {
			after = byFolder
		}
	}
	if err != nil {
		return errors.Join(failure, err)
	}
	existed := map[string]bool{}
	for _, name := range slices.Concat(before.untracked, before.changed, before.unmerged, before.ignored) {
		for name = path.Clean(name); name != "."; name = path.Dir(name) {
			existed[name] = true
		}
	}
	old := func(name string) bool { return existed[path.Clean(name)] }
	ignored := slices.DeleteFunc(byFolder.ignored, old)
	// A loose file that git would commit goes to no other agent, who may mean to write one of that name.
	folders := slices.DeleteFunc(slices.Clone(byFolder.untracked), func(name string) bool { return old(name) || !isFolder(name) })
	for _, name := range slices.Concat(ignored, folders) {
		made = append(made, path.Clean(name))
	}
	return errors.Join(failure,
		c.rememberPaths(setupPaths, made),
		c.rememberMore(inheritedPaths, ignored...),
		c.keepPrivate(slices.DeleteFunc(after.untracked, old)),
		c.git.runOnPaths(ctx, slices.DeleteFunc(after.changed, old), "restore", "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"),
	)
}

// SetUpOtherwise reports whether a Setup with another recipe has left its files here.
func (c *Checkout) SetUpOtherwise(recipe string) bool {
	return slices.ContainsFunc(c.recallPaths(setupRecipes), func(ran string) bool { return ran != recipe })
}

// LacksSetup reports whether a file is still missing that Setup made before Recycle. Setup may have
// taken what was left for proof that it had nothing to do.
func (c *Checkout) LacksSetup() bool {
	return slices.ContainsFunc(c.recallPaths(owedPaths), func(name string) bool { return !c.has(name) })
}

// madeBySetup lists the folders that Setup has created, and its files that nobody has written since.
func (c *Checkout) madeBySetup() []string {
	listed, err := os.Stat(c.fileOf(setupPaths))
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(c.recallPaths(setupPaths), func(name string) bool {
		info, err := os.Lstat(filepath.Join(c.Dir, name))
		return err != nil || !info.IsDir() && info.ModTime().After(listed.ModTime())
	})
}

func isFolder(name string) bool { return strings.HasSuffix(name, "/") }
