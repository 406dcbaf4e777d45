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
		if checkpoint, err = c.commitWorkTree(ctx, status.head, merging); err != nil {
			return "", err
		}
	}
	aside, err := c.workAside(ctx)
	if err != nil {
		return "", err
	}
	return checkpoint, errors.Join(c.export(ctx, tip, append(aside, checkpoint)...), c.saveSubmodules(ctx))
}

func (c *Checkout) mergeHead() string {
	commit, _, _ := strings.Cut(c.read(".git/MERGE_HEAD"), "\n")
	if strings.Trim(commit, "0123456789abcdef") != "" {
		return ""
	}
	return commit
}

// commitWorkTree uses a copy of the index, so the agent finds its staging area as it left it.
func (c *Checkout) commitWorkTree(ctx context.Context, parents ...string) (string, error) {
	const index = ".git/routa-index"
	err := c.inside(func(root *os.Root) error {
		if err := errors.Join(root.RemoveAll(index), root.RemoveAll(index+".lock")); err != nil || !c.has(".git/index") {
			return err
		}
		return root.Link(".git/index", index) // git replaces an index, and never writes into it
	})
	if err != nil {
		return "", err
	}
	git := c.git.withEnv("GIT_INDEX_FILE=" + filepath.Join(c.Dir, index))
	if err := git.run(ctx, "add", "--all"); err != nil {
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
		commit, err := c.git.withEnv("GIT_AUTHOR_NAME=Routa", "GIT_AUTHOR_EMAIL=routa@localhost", "GIT_COMMITTER_NAME=Routa", "GIT_COMMITTER_EMAIL=routa@localhost").output(ctx, args...)
		if err != nil {
			return "", err
		}
		c.lastCheckpoint.key, c.lastCheckpoint.commit = key, commit
	}
	return c.lastCheckpoint.commit, nil
}

// workAside lists the stashes and branches that hold commits which HEAD does not, newest first.
func (c *Checkout) workAside(ctx context.Context) ([]string, error) {
	branches, _ := os.ReadDir(filepath.Join(c.Dir, ".git", "refs", "heads"))
	if len(branches) == 1 && c.read(".git/HEAD") == "ref: refs/heads/"+branches[0].Name()+"\n" && !c.has(".git/refs/stash") && !c.has(".git/packed-refs") {
		return nil, nil // the usual case needs no process
	}
	stashes, err := c.git.output(ctx, "stash", "list", "--format=%H")
	if err != nil {
		return nil, err
	}
	others, err := c.git.output(ctx, "for-each-ref", "--format=%(objectname)", "--sort=-committerdate", "--no-merged=HEAD", "refs/heads")
	if exitedWith(err, 128) { // HEAD has no commit
		others, err = c.git.output(ctx, "for-each-ref", "--format=%(objectname)", "refs/heads")
	}
	return strings.Fields(stashes + "\n" + others), err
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
	if err := c.repo.pin(ctx, c.runID, c.owner, commits); err != nil {
		return err
	}
	for _, commit := range commits {
		c.saved[commit] = true
	}
	return nil
}

// restore turns a checkout of a checkpoint back into its commits, its uncommitted files and any merge in progress.
func (c *Checkout) restore(ctx context.Context, checkpoint string) error {
	output, err := c.git.output(ctx, "log", "--max-count=1", "--format=%P%n%s", checkpoint)
	parentList, subject, _ := strings.Cut(output, "\n")
	parents := strings.Fields(parentList)
	if err != nil || subject != checkpointSubject || len(parents) == 0 {
		return err
	}
	if err := c.git.run(ctx, "reset", "--quiet", "--mixed", parents[0], "--"); err != nil {
		return err
	}
	// Save keeps files that were added by force; only the index can keep them from being ignored.
	added, err := c.git.records(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", parents[0], checkpoint)
	err = errors.Join(err, c.git.runOnPaths(ctx, added, "update-index", "--add", "-z", "--stdin"), c.noteSet(parents[0]))
	if err != nil || len(parents) == 1 {
		return err
	}
	return c.inside(func(root *os.Root) error { return root.WriteFile(".git/MERGE_HEAD", []byte(parents[1]+"\n"), 0o644) })
}

// CatchUp brings back what Save returned. If the tip has moved, the work is carried onto the tip, as uncommitted changes, so
// that it meets what has landed since. Where the two conflict it is restored as it was.
func (c *Checkout) CatchUp(ctx context.Context, checkpoint, tip string) error {
	if err := c.Reset(ctx, checkpoint); err != nil {
		return err
	}
	current, err := c.git.isAncestor(ctx, tip, checkpoint)
	if err != nil {
		return err
	}
	if !current {
		_, conflicts, err := c.Merge(ctx, tip, checkpointSubject)
		if err == nil && len(conflicts) == 0 {
			return errors.Join(c.git.run(ctx, "reset", "--quiet", "--mixed", tip, "--"), c.noteSet(tip))
		}
		if err := c.Reset(ctx, checkpoint); err != nil {
			return err
		}
	}
	return c.restore(ctx, checkpoint)
}
