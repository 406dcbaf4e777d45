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

// Private paths are those that Routa copied into a checkout or that Setup created there. They are
// never committed. Their list is kept beside the work tree, out of the agent's reach.

// maxPrivateFiles is where Setup's files are listed by folder instead, to keep git fast.
const maxPrivateFiles = 500

func (c *Checkout) privatePaths() []string { return c.recallPaths("private") }

func (c *Checkout) keepPrivate(paths []string) error {
	if len(paths) > 0 {
		if err := c.rememberPaths("private", append(c.privatePaths(), paths...)); err != nil {
			return err
		}
	}
	return c.writeExcludes()
}

// writeExcludes also undoes what the agent added to the file, so that it hides no work that way.
func (c *Checkout) writeExcludes() error {
	rules, _ := os.ReadFile(filepath.Join(c.repo.GitDir, "info", "exclude")) // the user may have none
	for _, name := range c.privatePaths() {
		rules = append(rules, "\n/"+globQuote(name)...)
	}
	return c.inside(func(root *os.Root) error {
		return errors.Join(root.MkdirAll(".git/info", 0o755), root.RemoveAll(".git/info/exclude"), root.WriteFile(".git/info/exclude", append(rules, '\n'), 0o644))
	})
}

// within returns a test for lying at or below one of the paths.
func within(paths []string) func(string) bool {
	set := map[string]bool{}
	for _, name := range paths {
		set[path.Clean(name)] = true
	}
	return func(name string) bool {
		for name = path.Clean(name); len(set) > 0 && name != "."; name = path.Dir(name) {
			if set[name] {
				return true
			}
		}
		return false
	}
}

// Prepare runs setup, and keeps what it does out of every commit: the files that it creates become
// private, and tracked files that it changes are put back.
func (c *Checkout) Prepare(ctx context.Context, setup func() error) error {
	const withIgnored = "--ignored=matching"
	before, err := c.statusWith(ctx, "all", withIgnored)
	if err != nil {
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
	for i, name := range slices.Concat(byFolder.ignored, byFolder.untracked) {
		// A loose file that git would commit is left out: the next agent may mean to write one of that name.
		if !old(name) && (i < len(byFolder.ignored) || isFolder(name)) {
			made = append(made, path.Clean(name))
		}
	}
	return errors.Join(failure,
		c.rememberPaths("setup", made),
		c.keepPrivate(slices.DeleteFunc(after.untracked, old)),
		c.git.runOnPaths(ctx, slices.DeleteFunc(after.changed, old), "restore", "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"),
	)
}

// addAll stages everything but the private files that are exposed.
func (p program) addAll(ctx context.Context, exposed []string) error {
	if err := p.run(ctx, "add", "--all"); err != nil {
		return err
	}
	return p.runOnPaths(ctx, exposed, "update-index", "--force-remove", "-z", "--stdin")
}

// notInTip leaves out the paths that the run tracks: what is private in one checkout may have landed from another.
func (c *Checkout) notInTip(ctx context.Context, tip string, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	tracked, err := c.filesOf(ctx, tip)
	return slices.DeleteFunc(paths, within(tracked)), err
}

// dropPrivateCommits folds the agent's commits back into uncommitted changes if one of them holds a private file.
func (c *Checkout) dropPrivateCommits(ctx context.Context, tip string) error {
	private := c.privatePaths()
	if len(private) == 0 {
		return nil
	}
	found, err := c.git.output(ctx, append([]string{"rev-list", "--ignore-missing", "--full-history", "--max-count=1", "HEAD", "^" + tip, "--"}, private...)...)
	if found == "" {
		return err
	}
	fork, err := c.git.lookup(ctx, "merge-base", "HEAD", tip)
	if err != nil {
		return err
	}
	if fork == "" {
		fork = tip
	}
	return c.git.run(ctx, "update-ref", "HEAD", fork)
}

func isFolder(name string) bool { return strings.HasSuffix(name, "/") }
