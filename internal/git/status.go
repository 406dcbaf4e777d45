package git

import (
	"context"
	"strings"
)

// status is what `git status` says of a checkout.
type status struct {
	head                         string // "" on a branch without commits
	changed, unmerged, untracked []string
	ignored                      []string // if asked for; a folder stands for all in it
	exposed                      []string // private files that a "!" in a .gitignore, which outranks our excludes, shows to git
}

func (s status) clean() bool { return len(s.changed)+len(s.unmerged)+len(s.untracked) == 0 }

func (c *Checkout) status(ctx context.Context) (status, error) {
	if c.hasPrivate() { // or a new folder could hide one that is exposed
		return c.statusWith(ctx, "all")
	}
	return c.statusWith(ctx, "normal")
}

func (c *Checkout) statusWith(ctx context.Context, untracked string, options ...string) (status, error) {
	command := []string{"status", "--porcelain=v2", "-z", "--branch", "--no-renames", "--ignore-submodules=none", "--untracked-files=" + untracked}
	entries, err := c.git.records(ctx, append(command, options...)...)
	var s status
	private := c.private()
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
