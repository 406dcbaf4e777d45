package git

import (
	"context"
	"crypto/rand"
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
	entries, err := c.listMended(ctx, tip)
	if err != nil {
		return status{}, err
	}

	var overlooked, nested, unwanted []string
	private := c.private()
	for _, entry := range entries {
		folder := entry.mode == gitlinkMode || entry.tag == '?' && strings.HasSuffix(entry.path, "/")
		switch {
		case folder && c.has(filepath.Join(entry.path, ".git")) && !c.declaresSubmodule(entry.path):
			nested = append(nested, strings.TrimSuffix(entry.path, "/"))
			err = errors.Join(err, c.setAside(filepath.Join(entry.path, ".git")))
		case entry.tag == '?':
		case private(entry.path):
			unwanted = append(unwanted, entry.path)
		case entry.tag == 'S' || entry.tag >= 'a':
			overlooked = append(overlooked, entry.path)
		}
	}
	if err != nil {
		return status{}, err
	}
	unwanted, err = c.notInTip(ctx, tip, unwanted)
	err = errors.Join(err,
		c.dropPrivateCommits(ctx, tip),
		c.git.runOnPaths(ctx, overlooked, "update-index", "--no-assume-unchanged", "-z", "--stdin"),
		c.git.runOnPaths(ctx, overlooked, "update-index", "--no-skip-worktree", "-z", "--stdin"),
		c.git.unstage(ctx, append(unwanted, nested...)),
	)
	switch {
	case err != nil:
		return status{}, err
	case len(nested) > 0: // they may hold more
		return c.inspect(ctx, tip)
	}
	return c.status(ctx)
}

// keepUnconverted is for a new checkout. A file that was committed before its attributes asked for
// other line ends, or for LFS, looks changed at once, and would slip into every task's commit.
func (c *Checkout) keepUnconverted(ctx context.Context) error {
	if !c.has(".gitattributes") {
		return nil
	}
	status, err := c.statusWith(ctx, "no")
	if err != nil || len(status.changed) == 0 {
		return err
	}
	rules := []byte(c.read(".git/info/attributes"))
	for _, name := range status.changed {
		rules = append(rules, "\n/"+strings.ReplaceAll(globQuote(name), `\ `, "?")+" -text -eol -filter -ident\n"...)
	}
	if err := c.inside(func(root *os.Root) error { return root.WriteFile(".git/info/attributes", rules, 0o644) }); err != nil {
		return err
	}
	return c.git.run(ctx, "reset", "--quiet", "--hard")
}

// setAside turns a repository that the agent made inside its checkout into plain files, which git
// would otherwise leave out of every commit.
func (c *Checkout) setAside(gitDir string) error {
	return c.inside(func(root *os.Root) error {
		return errors.Join(root.MkdirAll(".git/nested", 0o755), root.Rename(gitDir, ".git/nested/"+rand.Text()))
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
