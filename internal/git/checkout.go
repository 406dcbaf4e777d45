package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"routa/internal/sandbox"
)

// Checkout is a private clone: it borrows the user's objects, has no remote, and shares nothing
// that can be written. Its agent controls all that is in it, configuration included, so git runs
// there inside the sandbox, and Routa's own file access goes through an os.Root.
type Checkout struct {
	Dir   string // the work tree
	Owner string // whose name is on what is saved from it

	repo           *Repository
	git            program
	home           string // holds Dir, and beside it what the agent must not change
	runID          string
	saved          map[string]bool // commits known to be safe in the user's repository
	submodules     map[string]*Checkout
	lastCheckpoint struct{ key, commit string } // so that saving the same files twice makes one commit
}

const workBranch = "work"

// WorkTree returns the folder in which the checkout with this home has its files.
func WorkTree(home string) string { return filepath.Join(home, "work") }

// Checkout returns the clone that is kept in the folder home; it need not exist yet. The box must
// be able to write its WorkTree. What is saved from it is pinned under the run's and owner's ids.
func (r *Repository) Checkout(home, runID, owner string, box *sandbox.Box) *Checkout {
	return r.checkoutAt(WorkTree(home), home, runID, owner, box)
}

func (r *Repository) checkoutAt(dir, home, runID, owner string, box *sandbox.Box) *Checkout {
	return &Checkout{
		Dir: dir, repo: r, home: home, runID: runID, Owner: owner, saved: map[string]bool{}, submodules: map[string]*Checkout{},
		git: program{box: box, dir: dir, options: []string{"--git-dir", filepath.Join(dir, ".git"), "--work-tree", dir}},
	}
}

// inside runs fn with access to the work tree's files, and to nothing that a link in it points to.
func (c *Checkout) inside(fn func(*os.Root) error) error {
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fn(root)
}

func (c *Checkout) has(name string) bool {
	_, err := os.Lstat(filepath.Join(c.Dir, name))
	return err == nil
}

// Empty reports whether the work tree is missing, or has nothing in it.
func (c *Checkout) Empty() bool {
	dir, err := os.Open(c.Dir)
	if err != nil {
		return true
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(1)
	return len(names) == 0
}

// HasRepository reports whether the work tree still has the repository that Routa made for it.
func (c *Checkout) HasRepository() bool { return c.has(".git/objects/info/alternates") }

// Create makes the clone anew, at a commit, and copies into it the user's files that match the
// patterns. Those are never committed.
func (c *Checkout) Create(ctx context.Context, commit string, patterns []string) error {
	leftovers, _ := os.ReadDir(c.Dir) // of a Create that was cut short, if any
	for _, entry := range leftovers {
		if err := RemoveAll(filepath.Join(c.Dir, entry.Name())); err != nil {
			return err
		}
	}
	if err := errors.Join(c.initialize(ctx), c.forget(privateFiles, inheritedPaths, setupPaths, setupRecipes, owedPaths)); err != nil {
		return err
	}
	if err := c.Switch(ctx, commit); err != nil {
		return err
	}
	return c.complete(ctx, patterns)
}

// complete adds to a new clone what git does not bring.
func (c *Checkout) complete(ctx context.Context, patterns []string) error {
	if err := c.keepUnconverted(ctx); err != nil {
		return err
	}
	var copied []string
	err := c.inside(func(root *os.Root) error {
		for _, pattern := range append(c.repo.untrackedHooks(), patterns...) {
			names, err := fs.Glob(os.DirFS(c.repo.Root), filepath.Clean(pattern))
			if err != nil {
				return err
			}
			for _, name := range names {
				created, err := copyTree(root, name, filepath.Join(c.repo.Root, name), 0)
				if err != nil {
					return err
				}
				copied = append(copied, created...)
			}
		}
		return nil
	})
	return errors.Join(err, c.keepPrivate(copied))
}

func (c *Checkout) initialize(ctx context.Context) error {
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return err
	}
	git := program{box: c.git.box, dir: c.Dir, env: []string{"GIT_DEFAULT_REF_FORMAT=files"}} // Routa reads some refs as files
	if err := git.run(ctx, "init", "--quiet", "--template=", "--initial-branch="+workBranch, "--object-format="+c.repo.objectFormat); err != nil {
		return err
	}
	return c.inside(c.repo.makeClone)
}

// Switch is Reset for a checkout in which nobody has worked.
func (c *Checkout) Switch(ctx context.Context, commit string) error {
	if err := c.git.run(ctx, "checkout", "--quiet", "--force", "-B", workBranch, commit, "--"); err != nil {
		return err
	}
	return errors.Join(c.noteSet(commit), c.updateSubmodules(ctx))
}

// Reset makes the checkout hold exactly a commit of the user's repository, beside its ignored
// files. Whatever else was in it is gone, so Save comes first.
func (c *Checkout) Reset(ctx context.Context, commit string) error {
	err := c.inside(func(root *os.Root) error {
		return errors.Join(root.RemoveAll(".git/rebase-merge"), root.RemoveAll(".git/rebase-apply"), root.RemoveAll(".git/sequencer"))
	})
	if err != nil {
		return err
	}
	if err := c.Switch(ctx, commit); err != nil {
		return err
	}
	clean := []string{"clean", "--quiet", "--force", "--force", "-d"}
	for _, name := range c.privatePaths() {
		clean = append(clean, "--exclude=/"+globQuote(name))
	}
	return c.git.run(ctx, clean...)
}

// Merge merges a commit of the user's repository into HEAD, and saves the result. On a conflict it
// returns the files, and leaves the merge in progress.
func (c *Checkout) Merge(ctx context.Context, commit, message string) (merged string, conflicts []string, err error) {
	failure := c.git.run(ctx, "merge", "--quiet", "--ff", "--commit", "--no-squash", "--no-edit", "--no-stat", "--no-log", "--no-autostash",
		"--no-verify-signatures", "--allow-unrelated-histories", "-m", message, commit)
	if failure != nil {
		status, err := c.status(ctx)
		if err != nil || len(status.unmerged) == 0 {
			return "", nil, failure
		}
		return "", status.unmerged, nil
	}
	if merged, err = c.git.output(ctx, "rev-parse", "HEAD"); err != nil {
		return "", nil, err
	}
	c.saved[commit] = true
	if err := c.export(ctx, commit, merged); err != nil {
		return "", nil, err
	}
	return merged, nil, errors.Join(c.noteSet(merged), c.updateSubmodules(ctx))
}

// Unlock removes the locks of a git that was killed.
func (c *Checkout) Unlock() error {
	return c.inside(func(root *os.Root) error {
		for _, pattern := range []string{".git/*.lock", ".git/refs/*.lock", ".git/refs/heads/*.lock", ".git/refs/heads/*/*.lock"} {
			locks, _ := fs.Glob(root.FS(), pattern) // the patterns are well-formed
			for _, lock := range locks {
				if err := root.RemoveAll(lock); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// RemoveAll is os.RemoveAll for trees with read-only folders, such as Go's module cache leaves.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second try reports what is wrong
		}
		return nil
	})
	return os.RemoveAll(dir)
}
