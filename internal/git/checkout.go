package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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

// remember keeps a fact beside the work tree, whole or not at all. A submodule has no such place.
func (c *Checkout) remember(name, value string) error {
	if c.home == "" {
		return nil
	}
	file := filepath.Join(c.home, name)
	if err := os.WriteFile(file+".new", []byte(value), 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// recall returns what was remembered, or "".
func (c *Checkout) recall(name string) string {
	if c.home == "" {
		return ""
	}
	value, _ := os.ReadFile(filepath.Join(c.home, name))
	return string(value)
}

func (c *Checkout) rememberPaths(name string, paths []string) error {
	return c.remember(name, strings.Join(paths, "\x00"))
}

func (c *Checkout) recallPaths(name string) []string { return splitRecords(c.recall(name)) }

func (c *Checkout) filesOf(ctx context.Context, commit string) ([]string, error) {
	return c.git.records(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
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

// Create makes the clone anew, at a commit, and copies into it the user's files that match the
// patterns. Those are never committed.
func (c *Checkout) Create(ctx context.Context, commit string, patterns []string) error {
	leftovers, _ := os.ReadDir(c.Dir) // of a Create that was cut short, if any
	for _, entry := range leftovers {
		if err := RemoveAll(filepath.Join(c.Dir, entry.Name())); err != nil {
			return err
		}
	}
	if err := errors.Join(c.initialize(ctx), c.remember("private", ""), c.remember("setup", "")); err != nil {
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
	return c.inside(c.repo.furnish)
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

// Holds reports whether the checkout is exactly this commit, ignored files aside.
func (c *Checkout) Holds(ctx context.Context, commit string) (bool, error) {
	status, err := c.status(ctx)
	return err == nil && status.head == commit && status.clean(), err
}

// Touched lists the files that the agent has changed since it parted from the tip. It may be called while the agent works.
func (c *Checkout) Touched(ctx context.Context, tip string) ([]string, error) {
	changed, err := c.git.records(ctx, "diff", "-z", "--name-only", "--no-renames", "--merge-base", tip, "--")
	if err != nil {
		return nil, err
	}
	added, err := c.git.records(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return append(changed, added...), err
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

// Remove deletes the checkout's home, whatever is in it.
func (c *Checkout) Remove() error { return RemoveAll(c.home) }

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

// status is what `git status` says of a checkout.
type status struct {
	head                         string // "" on a branch without commits
	changed, unmerged, untracked []string
	ignored                      []string // if asked for; a folder stands for all in it
	exposed                      []string // private files that a "!" in a .gitignore, which outranks our excludes, shows to git
}

func (s status) clean() bool { return len(s.changed)+len(s.unmerged)+len(s.untracked) == 0 }

func (c *Checkout) status(ctx context.Context) (status, error) {
	if len(c.privatePaths()) > 0 { // or a new folder could hide one that is exposed
		return c.statusWith(ctx, "all")
	}
	return c.statusWith(ctx, "normal")
}

func (c *Checkout) statusWith(ctx context.Context, untracked string, options ...string) (status, error) {
	command := []string{"status", "--porcelain=v2", "-z", "--branch", "--no-renames", "--ignore-submodules=none", "--untracked-files=" + untracked}
	entries, err := c.git.records(ctx, append(command, options...)...)
	var s status
	private := within(c.privatePaths())
	for _, entry := range entries {
		switch entry[0] {
		case '#':
			if head, ok := strings.CutPrefix(entry, "# branch.oid "); ok && head != "(initial)" {
				s.head = head
			}
		case '1':
			s.changed = append(s.changed, strings.SplitN(entry, " ", 9)[8])
		case 'u':
			s.unmerged = append(s.unmerged, strings.SplitN(entry, " ", 11)[10])
		case '!':
			s.ignored = append(s.ignored, entry[2:])
		case '?':
			if private(entry[2:]) {
				s.exposed = append(s.exposed, entry[2:])
			} else {
				s.untracked = append(s.untracked, entry[2:])
			}
		}
	}
	return s, err
}
