package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkpointSubject marks a commit that Save made of uncommitted files. Its parents are HEAD and,
// during a merge, MERGE_HEAD.
const checkpointSubject = "Routa checkpoint of uncommitted work"

var asRouta = []string{"GIT_AUTHOR_NAME=Routa", "GIT_AUTHOR_EMAIL=routa@localhost", "GIT_COMMITTER_NAME=Routa", "GIT_COMMITTER_EMAIL=routa@localhost"}

// Save puts everything in the checkout but its ignored files into the user's repository: the work
// tree, branches and stashes. It returns the commit from which CatchUp brings the work tree back.
// The run's tip only bounds the search for what is new.
func (c *Checkout) Save(ctx context.Context, tip string) (string, error) {
	status, err := c.inspect(ctx, tip)
	if err != nil {
		return "", err
	}
	checkpoint, merging := status.head, c.mergeHead()
	if !status.clean() || merging != "" || checkpoint == "" {
		if checkpoint, err = c.commitWorkTree(ctx, status.exposed, status.head, merging); err != nil {
			return "", err
		}
	}
	_, cannotSaveAside := c.saveAside(ctx, tip)
	if err := errors.Join(cannotSaveAside, c.export(ctx, tip, checkpoint), c.saveSubmodules(ctx)); err != nil {
		return "", err
	}
	return checkpoint, c.remember(lastSaved, checkpoint)
}

func (c *Checkout) mergeHead() string {
	commit, _, _ := strings.Cut(c.read(".git/MERGE_HEAD"), "\n")
	if !isObjectID(commit) {
		return ""
	}
	return commit
}

func (c *Checkout) setMergeHead(commit string) error {
	return c.inside(func(root *os.Root) error { return root.WriteFile(".git/MERGE_HEAD", []byte(commit+"\n"), 0o644) })
}

// withSpareIndex returns a git that works on a copy of the index, so the agent finds its staging area as it left it.
func (c *Checkout) withSpareIndex() (program, error) {
	const index = ".git/routa-index"
	return c.git.withEnv("GIT_INDEX_FILE=" + filepath.Join(c.Dir, index)), c.inside(func(root *os.Root) error {
		if err := errors.Join(root.RemoveAll(index), root.RemoveAll(index+".lock")); err != nil || !c.has(".git/index") {
			return err
		}
		return root.Link(".git/index", index) // git replaces an index, and never writes into it
	})
}

func (c *Checkout) commitWorkTree(ctx context.Context, exposed []string, parents ...string) (string, error) {
	git, err := c.withSpareIndex()
	if err != nil {
		return "", err
	}
	if err := git.addAll(ctx, exposed); err != nil {
		return "", err
	}
	tree, err := git.output(ctx, "write-tree")
	if err != nil {
		return "", err
	}

	key := tree + strings.Join(parents, " ")
	if key != c.lastCheckpoint.key {
		args := []string{"commit-tree", "-m", checkpointSubject, tree}
		for _, parent := range slices.DeleteFunc(parents, func(p string) bool { return p == "" }) {
			args = append(args, "-p", parent)
		}
		commit, err := c.git.withEnv(asRouta...).output(ctx, args...)
		if err != nil {
			return "", err
		}
		c.lastCheckpoint.key, c.lastCheckpoint.commit = key, commit
	}
	return c.lastCheckpoint.commit, nil
}

// export copies commits to the user's repository, and pins them there. Only a pack crosses over,
// so no process outside the sandbox reads the clone's configuration.
func (c *Checkout) export(ctx context.Context, known string, commits ...string) error {
	commits = slices.DeleteFunc(commits, func(commit string) bool { return c.saved[commit] || commit == known })
	if len(commits) == 0 {
		return nil
	}
	if err := c.exportLargeFiles(); err != nil {
		return err
	}
	packed, pack, err := os.Pipe()
	if err != nil {
		return err
	}
	unpacked := make(chan error)
	go func() {
		defer packed.Close()
		git := c.repo.git
		git.stdin = packed
		unpacked <- git.run(ctx, "unpack-objects", "-q", "--strict")
	}()
	wanted := strings.Join(commits, "\n") + "\n^" + known + "\n"
	err = c.git.withInput(wanted).stream(ctx, pack, "pack-objects", "--quiet", "--revs", "--local", "--stdout", "--window=0", "--compression=0")
	pack.Close()
	if err := errors.Join(err, <-unpacked); err != nil {
		return err
	}
	if err := c.repo.pin(ctx, c.runID, c.Owner, commits); err != nil {
		return err
	}
	for _, commit := range commits {
		c.saved[commit] = true
	}
	return nil
}
