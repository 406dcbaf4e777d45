package git

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

// dropPrivateCommits keeps private files out of the history that the next commit will have. If one of
// the agent's commits holds any, they are all folded back into uncommitted changes.
func (c *Checkout) dropPrivateCommits(ctx context.Context, tip string) error {
	if merging := c.mergeHead(); merging != "" {
		copies, err := c.withoutPrivate(ctx, tip, merging)
		if err == nil && copies[0] != merging {
			err = c.setMergeHead(copies[0])
		}
		if err != nil {
			return err
		}
	}
	if c.read(".git/HEAD") == "ref: refs/heads/"+workBranch+"\n" && c.read(".git/refs/heads/"+workBranch) == c.lastSet(tip)+"\n" {
		return nil // it has made no commit
	}
	found, err := c.privateIn(ctx, tip, "HEAD")
	if len(found) == 0 {
		return err
	}
	fork, err := c.git.lookup(ctx, "merge-base", "HEAD", tip)
	if err != nil {
		return err
	}
	return c.git.run(ctx, "update-ref", "HEAD", cmp.Or(fork, tip))
}

// privateIn lists the private files in the agent's part of the history of these commits.
func (c *Checkout) privateIn(ctx context.Context, tip string, commits ...string) ([]string, error) {
	if len(commits) == 0 || !c.hasPrivate() {
		return nil, nil
	}
	list := []string{"log", "--ignore-missing", "-z", "--format=", "--name-only", "--no-renames", "--root", "-c"}
	names, err := c.git.records(ctx, slices.Concat(list, commits, []string{"--not", tip, c.lastSet(tip), "--"})...)
	if err != nil {
		return nil, err
	}
	private := c.private()
	return c.notInTip(ctx, tip, slices.DeleteFunc(names, func(name string) bool { return !private(name) }))
}

// withoutPrivate returns each commit or, if its history holds private files, a copy that lacks only those.
func (c *Checkout) withoutPrivate(ctx context.Context, tip string, commits ...string) ([]string, error) {
	copies := slices.Clone(commits)
	private, err := c.privateIn(ctx, tip, commits...)
	if len(private) == 0 {
		return copies, err
	}
	history, err := c.git.output(ctx, slices.Concat([]string{"rev-list", "--reverse", "--topo-order"}, commits, []string{"--not", tip, c.lastSet(tip), "--"})...)
	if err != nil {
		return nil, err
	}
	copyOf := map[string]string{}
	for commit := range strings.FieldsSeq(history) {
		if copyOf[commit], err = c.copyCommit(ctx, commit, private, copyOf); err != nil {
			return nil, err
		}
	}
	for i, commit := range commits {
		copies[i] = cmp.Or(copyOf[commit], commit)
	}
	return copies, nil
}

// copyCommit keeps the names and dates, so that the same commit always gives the same copy.
func (c *Checkout) copyCommit(ctx context.Context, commit string, without []string, copyOf map[string]string) (string, error) {
	git, err := c.withSpareIndex()
	if err != nil {
		return "", err
	}
	if err := errors.Join(git.run(ctx, "read-tree", commit), git.unstage(ctx, without)); err != nil {
		return "", err
	}
	tree, err := git.output(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	var original strings.Builder
	if err := git.stream(ctx, &original, "cat-file", "commit", commit); err != nil {
		return "", err
	}
	lines := strings.Split(original.String(), "\n")
	lines[0] = "tree " + tree
	for i := 1; strings.HasPrefix(lines[i], "parent "); i++ {
		parent := strings.TrimPrefix(lines[i], "parent ")
		lines[i] = "parent " + cmp.Or(copyOf[parent], parent)
	}
	return git.withInput(strings.Join(lines, "\n")).output(ctx, "hash-object", "-t", "commit", "-w", "--stdin")
}
