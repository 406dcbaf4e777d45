package git

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

func (c *Checkout) privatePaths() []string { return c.recallPaths(privateFiles) }

func (c *Checkout) hasPrivate() bool { return c.recall(privateFiles)+c.recall(inheritedPaths) != "" }

// private returns a test for files that are not the agent's, and so are never committed: those that
// Routa copied in or Setup created, and those in an inherited folder that it has not written itself.
func (c *Checkout) private() func(string) bool {
	paths := c.recallPaths(inheritedPaths)
	inherited := within(paths)
	listed := within(append(slices.DeleteFunc(paths, isFolder), c.privatePaths()...))
	since := changeTime(c.fileOf(handedOver))
	return func(name string) bool {
		return listed(name) || inherited(name) && changeTime(filepath.Join(c.Dir, name)) < since
	}
}

// HandOver notes that what is written from now on is the agent's.
func (c *Checkout) HandOver() error { return c.remember(handedOver, "") }

// changeTime is 0 for a missing file. Unlike the time of modification, no tool copies it from elsewhere.
func changeTime(file string) int64 {
	var stat unix.Stat_t
	_ = unix.Lstat(file, &stat)
	return stat.Ctim.Nano()
}

func (c *Checkout) keepPrivate(paths []string) error {
	return errors.Join(c.rememberMore(privateFiles, paths...), c.writeExcludes())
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

// addAll stages everything but the private files that are exposed.
func (p program) addAll(ctx context.Context, exposed []string) error {
	if err := p.run(ctx, "add", "--all"); err != nil {
		return err
	}
	return p.unstage(ctx, exposed)
}

func (p program) unstage(ctx context.Context, paths []string) error {
	return p.runOnPaths(ctx, paths, "update-index", "--force-remove", "-z", "--stdin")
}

// notInTip leaves out the paths that the run tracks: what is private in one checkout may have landed from another.
func (c *Checkout) notInTip(ctx context.Context, tip string, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	tracked, err := c.repo.filesOf(ctx, tip)
	return slices.DeleteFunc(paths, within(tracked)), err
}
