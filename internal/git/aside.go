package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Gather is for a checkout whose agent has stopped: it brings the work into the work tree, wherever git was told to keep it.
func (c *Checkout) Gather(ctx context.Context, tip string) error {
	if aside, err := c.workAside(ctx, tip); len(aside) == 0 {
		return err
	}
	_, err := c.findWork(ctx, tip)
	return err
}

// findWork puts the agent's work where a commit will take it. What was put aside counts only while no other work is in sight.
func (c *Checkout) findWork(ctx context.Context, tip string) (status, error) {
	_ = c.Unlock() // the agent's turn is over, and git names a lock that is still in its way
	before, err := c.inspect(ctx, tip)
	if err != nil {
		return before, err
	}
	fork := before.head
	if before.head != "" && before.head != tip {
		if fork, err = c.git.lookup(ctx, "merge-base", before.head, tip); err != nil {
			return before, err
		}
	}
	aside, err := c.saveAside(ctx, tip)
	if err != nil {
		return before, err
	}

	switch {
	case fork == "": // history was rewritten down to its root, so only the files count
		if err = c.refill(ctx, tip); err == nil {
			_, err = c.Save(ctx, tip)
		}
		if err == nil {
			err = c.git.run(ctx, "update-ref", "HEAD", c.lastSet(tip))
		}
	case len(aside) == 0 || fork != before.head || len(before.changed)+len(before.unmerged) > 0:
		return before, nil
	case c.writtenSincePutAside(before.untracked): // stashing and switching leave untracked files where they are
		return before, nil
	case c.hasStash():
		if err = c.git.run(ctx, "stash", "pop", "--quiet"); exitedWith(err, 1) {
			err = nil // a conflict, which the caller finds
		}
	default:
		if err = c.git.run(ctx, "checkout", "--quiet", "-B", workBranch, aside[0], "--"); exitedWith(err, 1) {
			err = nil // the files in sight are in its way, so they are the work
		}
	}
	if err != nil {
		return before, err
	}
	return c.inspect(ctx, tip)
}

func (c *Checkout) hasStash() bool { return c.read(".git/logs/refs/stash") != "" }

func (c *Checkout) writtenSincePutAside(names []string) bool {
	mark := ".git/logs/HEAD"
	if c.hasStash() { // HEAD's log is the last that a stash writes, often in the same tick of the clock as the next file
		mark = ".git/logs/refs/stash"
	}
	marked, noMark := os.Lstat(filepath.Join(c.Dir, mark))
	return slices.ContainsFunc(names, func(name string) bool {
		info, err := os.Lstat(filepath.Join(c.Dir, name))
		return errors.Join(err, noMark) != nil || info.ModTime().After(marked.ModTime())
	})
}

// saveAside saves the workAside, and returns it.
func (c *Checkout) saveAside(ctx context.Context, tip string) ([]string, error) {
	aside, err := c.workAside(ctx, tip)
	if err != nil {
		return nil, err
	}
	copies, err := c.withoutPrivate(ctx, tip, aside...)
	if err != nil {
		return nil, err
	}
	return aside, c.export(ctx, tip, copies...)
}

// workAside lists the stashes, branches and detached commits that hold what neither HEAD nor the tip does, newest first.
func (c *Checkout) workAside(ctx context.Context, tip string) ([]string, error) {
	detached := c.detachedHeads()
	branches, _ := os.ReadDir(filepath.Join(c.Dir, ".git", "refs", "heads"))
	onOnlyBranch := len(branches) == 1 && c.read(".git/HEAD") == "ref: refs/heads/"+branches[0].Name()+"\n" && !strings.Contains(c.read(".git/packed-refs"), " refs/heads/")
	if onOnlyBranch && len(detached) == 0 && !c.hasStash() {
		return nil, nil // the usual case needs no process
	}
	stashes, err := c.git.output(ctx, "stash", "list", "--format=%H")
	if err != nil {
		return nil, err
	}
	lines, err := c.git.output(ctx, slices.Concat([]string{"rev-list", "--ignore-missing", "--topo-order", "--parents", "--branches"}, detached, []string{"--not", "HEAD", tip, "--"})...)
	aside, covered := strings.Fields(stashes), map[string]bool{}
	for line := range strings.Lines(lines) {
		commits := strings.Fields(line)
		if !covered[commits[0]] {
			aside = append(aside, commits[0])
		}
		for _, parent := range commits[1:] {
			covered[parent] = true
		}
	}
	return aside, err
}

// detachedHeads lists the commits that HEAD has left while it was on no branch.
func (c *Checkout) detachedHeads() (commits []string) {
	for line := range strings.Lines(c.read(".git/logs/HEAD")) {
		if from, _, _ := strings.Cut(line, " "); isObjectID(from) && strings.Contains(line, "\tcheckout: moving from "+from) {
			commits = append(commits, from)
		}
	}
	return commits
}

func isObjectID(text string) bool {
	return len(text) >= 40 && strings.Trim(text, "0123456789abcdef") == ""
}
