package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// toolFolders are where the usual tools keep dependencies and build caches, under a name that does not say so.
var toolFolders = strings.Fields(`
	node_modules bower_components .pnpm-store .yarn .next .nuxt .svelte-kit .angular .turbo .nx
	.venv venv __pypackages__ .tox .nox vendor deps Pods .bundle .dart_tool .terraform
	build _build .build target obj .gradle .stack-work dist-newstyle`)

func (c *Checkout) isCache(folder string) bool {
	name := path.Base(folder)
	return strings.HasSuffix(strings.TrimRight(name, "_"), "cache") || slices.Contains(toolFolders, name) || c.has(folder+"/CACHEDIR.TAG")
}

// Scrub takes from a checkout all that its agent may have left, but for dependencies and build caches:
// its repository, and every file that the commit does not have. Save comes first, and only Recycle may follow.
func (c *Checkout) Scrub(ctx context.Context, commit string) error {
	files, err := c.repo.git.records(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
	if err != nil {
		return err
	}
	const tracked, leadsToOne, madeBySetup = 1, 2, 3
	kinds := map[string]int{}
	mark := func(names []string, kind int) {
		for _, name := range names {
			kinds[name] = kind
			for name = path.Dir(name); name != "." && kinds[name] == 0; name = path.Dir(name) {
				kinds[name] = leadsToOne
			}
		}
	}
	mark(c.madeBySetup(), madeBySetup)
	mark(files, tracked)

	return fs.WalkDir(os.DirFS(c.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		switch kind := kinds[name]; {
		case kind == tracked && ordinary(entry, 0o600), kind == leadsToOne && ordinary(entry, fs.ModeDir|0o700):
			return nil
		case kind == madeBySetup, kind == 0 && entry.IsDir() && c.isCache(name):
		default:
			err = RemoveAll(filepath.Join(c.Dir, name))
		}
		if err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
}

// ordinary reports whether an entry has the type and at least the permissions of a mode. Git would not restore those.
func ordinary(entry fs.DirEntry, mode fs.FileMode) bool {
	info, err := entry.Info()
	return err == nil && info.Mode()&(fs.ModeType|mode.Perm()) == mode
}

// Recycle is Create for a checkout that has been used. Files that are right already keep their times,
// so that build caches stay valid.
func (c *Checkout) Recycle(ctx context.Context, commit string, patterns []string) error {
	if err := c.Scrub(ctx, commit); err != nil {
		return err
	}
	made := within(c.madeBySetup())
	private := slices.DeleteFunc(c.privatePaths(), func(name string) bool { return !made(name) })
	if err := errors.Join(c.rememberPaths("private", private), c.initialize(ctx), c.writeExcludes()); err != nil {
		return err
	}
	// The new index knows no file, so git reads each, and nothing that was done to the old one counts.
	if err := errors.Join(c.git.run(ctx, "read-tree", commit), c.Settle(ctx)); err != nil {
		return err
	}
	if err := c.Reset(ctx, commit); err != nil {
		return err
	}
	return c.complete(ctx, patterns)
}

// Settle makes later commands in a new checkout quick. Until its index is written again, git reads
// every file that dates from the same second, so this is of use once that second has passed.
func (c *Checkout) Settle(ctx context.Context) error {
	return c.git.run(context.WithoutCancel(ctx), "update-index", "-q", "--refresh", "--force-write-index")
}

// madeBySetup lists the folders that Setup has created, and its files that nobody has written since.
func (c *Checkout) madeBySetup() []string {
	listed, err := os.Stat(filepath.Join(c.home, "setup"))
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(c.recallPaths("setup"), func(name string) bool {
		info, err := os.Lstat(filepath.Join(c.Dir, name))
		return err != nil || !info.IsDir() && info.ModTime().After(listed.ModTime())
	})
}
