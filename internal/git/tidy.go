package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const gitlinkMode = "160000"

// indexEntry is one line of `git ls-files -v --stage --others`.
type indexEntry struct {
	tag          byte // '?' if untracked; 'S' or lower case if git is told to overlook its changes
	mode, object string
	path         string
}

func (c *Checkout) listIndex(ctx context.Context, options ...string) ([]indexEntry, error) {
	lines, err := c.git.records(ctx, append([]string{"ls-files", "-z", "-v", "--stage"}, options...)...)
	entries := make([]indexEntry, len(lines))
	for i, line := range lines {
		entries[i] = indexEntry{tag: line[0], path: line[2:]}
		if line[0] != '?' {
			details, path, _ := strings.Cut(line[2:], "\t")
			fields := strings.Fields(details)
			entries[i].mode, entries[i].object, entries[i].path = fields[0], fields[1], path
		}
	}
	return entries, err
}

// inspect undoes what would keep git from seeing the agent's files as they are, and returns the status.
func (c *Checkout) inspect(ctx context.Context, tip string) (status, error) {
	list := func() ([]indexEntry, error) {
		if err := c.writeExcludes(); err != nil {
			return nil, err
		}
		return c.listIndex(ctx, "--others", "--exclude-standard")
	}
	entries, err := list()
	if err != nil && ctx.Err() == nil && c.damaged(ctx) {
		if err = c.mend(ctx, tip); err == nil {
			entries, err = list()
		}
	}
	if err != nil {
		return status{}, err
	}

	var overlooked, unwanted []string
	private := within(c.privatePaths())
	for _, entry := range entries {
		nested := entry.mode == gitlinkMode || entry.tag == '?' && strings.HasSuffix(entry.path, "/")
		switch {
		case nested && c.has(filepath.Join(entry.path, ".git")) && !c.declaresSubmodule(entry.path):
			unwanted = append(unwanted, strings.TrimSuffix(entry.path, "/"))
			err = errors.Join(err, c.setAside(filepath.Join(entry.path, ".git")))
		case entry.tag == '?':
		case private(entry.path):
			unwanted = append(unwanted, entry.path)
		case entry.tag == 'S' || entry.tag >= 'a':
			overlooked = append(overlooked, entry.path)
		}
	}
	err = errors.Join(err,
		c.dropPrivateCommits(ctx, tip),
		c.git.runOnPaths(ctx, overlooked, "update-index", "--no-assume-unchanged", "-z", "--stdin"),
		c.git.runOnPaths(ctx, overlooked, "update-index", "--no-skip-worktree", "-z", "--stdin"),
		c.git.runOnPaths(ctx, unwanted, "update-index", "--force-remove", "-z", "--stdin"),
	)
	if err != nil {
		return status{}, err
	}
	return c.status(ctx)
}

// damaged reports whether git cannot read the checkout's repository at all.
func (c *Checkout) damaged(ctx context.Context) bool {
	_, err := c.listIndex(ctx)
	return exitedWith(err, 128)
}

// mend gives a work tree a new repository. Its files become changes to the commit that it was last set to.
func (c *Checkout) mend(ctx context.Context, tip string) error {
	if err := RemoveAll(filepath.Join(c.Dir, ".git")); err != nil {
		return err
	}
	if err := c.initialize(ctx); err != nil {
		return err
	}
	return c.git.run(ctx, "reset", "--quiet", "--mixed", c.lastSet(tip), "--")
}

// setAside turns a repository that the agent made inside its checkout into plain files, which git
// would otherwise leave out of every commit.
func (c *Checkout) setAside(gitDir string) error {
	return c.inside(func(root *os.Root) error {
		aside := filepath.Join(".git", "nested", filepath.Dir(gitDir))
		return errors.Join(root.RemoveAll(aside), root.MkdirAll(filepath.Dir(aside), 0o755), root.Rename(gitDir, aside))
	})
}

func (c *Checkout) read(name string) string {
	var content []byte
	_ = c.inside(func(root *os.Root) error { // a file that cannot be read counts as empty
		info, err := root.Stat(name)
		if err == nil && info.Mode().IsRegular() { // opening a pipe would never return
			content, err = root.ReadFile(name)
		}
		return err
	})
	return string(content)
}

func (c *Checkout) declaresSubmodule(path string) bool {
	return slices.ContainsFunc(strings.Split(c.read(".gitmodules"), "\n"), func(line string) bool {
		key, value, _ := strings.Cut(line, "=")
		return strings.TrimSpace(key) == "path" && strings.Trim(value, " \t\r\"") == strings.TrimSuffix(path, "/")
	})
}

// noteSet remembers the commit that Routa last put into the work tree, for mend.
func (c *Checkout) noteSet(commit string) error {
	c.saved[commit] = true
	if c.home == "" {
		return nil
	}
	return os.WriteFile(filepath.Join(c.home, "commit"), []byte(commit), 0o600)
}

func (c *Checkout) lastSet(fallback string) string {
	if commit, _ := os.ReadFile(filepath.Join(c.home, "commit")); c.home != "" && len(commit) > 0 {
		return string(commit)
	}
	return fallback
}
