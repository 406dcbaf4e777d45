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
	if err := RemoveAll(filepath.Join(c.Dir, ".git")); err != nil { // first, so that it cannot pass for a cache
		return err
	}
	files, err := c.repo.filesOf(ctx, commit)
	if err != nil {
		return err
	}
	const tracked, leadsToOne, madeBySetup, private = 1, 2, 3, 4
	kinds := map[string]int{}
	mark := func(names []string, kind int) {
		for _, name := range names {
			kinds[name] = kind
			for name = path.Dir(name); name != "." && kinds[name] == 0; name = path.Dir(name) {
				kinds[name] = leadsToOne
			}
		}
	}
	made := c.madeBySetup()
	mark(made, madeBySetup)
	mark(slices.DeleteFunc(c.privatePaths(), within(made)), private) // which go even from a cache, to be made anew
	mark(files, tracked)

	return fs.WalkDir(os.DirFS(c.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		switch kind := kinds[name]; {
		case kind == tracked && ordinary(entry, 0o600), kind == leadsToOne && ordinary(entry, fs.ModeDir|0o700):
			return nil
		case kind == madeBySetup:
		case kind == 0 && entry.IsDir() && c.isCache(name):
			err = c.rememberMore(inheritedPaths, name+"/")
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
	owed, made := slices.Concat(c.recallPaths(owedPaths), c.recallPaths(setupPaths), c.privatePaths()), within(c.madeBySetup())
	private := slices.DeleteFunc(c.privatePaths(), func(name string) bool { return !made(name) })
	if err := errors.Join(c.rememberPaths(privateFiles, private), c.initialize(ctx), c.writeExcludes()); err != nil {
		return err
	}
	// The new index knows no file, so git reads each, and nothing that was done to the old one counts.
	if err := errors.Join(c.git.run(ctx, "read-tree", commit), c.RefreshIndex(ctx)); err != nil {
		return err
	}
	if err := c.Reset(ctx, commit); err != nil {
		return err
	}
	inherited := slices.DeleteFunc(c.recallPaths(inheritedPaths), func(name string) bool { return !c.has(name) })
	return errors.Join(c.complete(ctx, patterns), c.rememberPaths(inheritedPaths, inherited), c.rememberPaths(owedPaths, slices.DeleteFunc(owed, c.has)))
}

// RefreshIndex makes later commands in a new checkout quick. Until its index is written again, git reads
// every file that dates from the same second, so this is of use once that second has passed.
func (c *Checkout) RefreshIndex(ctx context.Context) error {
	return c.git.run(context.WithoutCancel(ctx), "update-index", "-q", "--refresh", "--force-write-index")
}
