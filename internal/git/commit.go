package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"routa/internal/core"
	"routa/internal/sandbox"
)

// Rejection is a commit that only the work's author can make possible.
type Rejection struct{ Problem string }

func (r *Rejection) Error() string { return r.Problem }

// CommitOptions say how an agent's work becomes a commit.
type CommitOptions struct {
	Message   string
	Tip       string
	Conflict  *core.MergeConflict // that the agent was to resolve
	HookLimit time.Duration
}

// Commit commits what the agent left, through the user's hooks, and returns HEAD once it is safe in
// the user's repository. A hook's veto and leftover conflict markers are a *Rejection.
func (c *Checkout) Commit(ctx context.Context, o CommitOptions) (string, error) {
	_ = c.Unlock() // the agent's turn is over, and git names a lock that is still in its way
	status, err := c.findWork(ctx, o.Tip)
	if err != nil {
		return "", err
	}
	if err := c.requireResolved(ctx, status, o.Conflict); err != nil {
		return "", err
	}

	head := status.head
	if merging := c.mergeHead() != ""; merging || !status.clean() {
		if merging {
			o.Message = "Merge the run into: " + o.Message
		}
		if head, err = c.commitAll(ctx, o); err != nil {
			return "", err
		}
	}
	return head, errors.Join(c.export(ctx, o.Tip, head), c.saveSubmodules(ctx))
}

// findWork puts the agent's work where a commit will take it, wherever git was told to keep it.
func (c *Checkout) findWork(ctx context.Context, tip string) (status, error) {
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
	aside, err := c.workAside(ctx)
	if err != nil {
		return before, err
	}
	if err := c.export(ctx, tip, slices.Clone(aside)...); err != nil {
		return before, err
	}

	switch {
	case fork == "": // history was rewritten down to its root, so only the files count
		if _, err = c.Save(ctx, tip); err == nil {
			err = c.git.run(ctx, "update-ref", "HEAD", c.lastSet(tip))
		}
	case len(aside) == 0 || fork != before.head || !before.clean():
		return before, nil
	case c.has(".git/refs/stash"): // nothing is in sight, so the work is what was put aside last
		if err = c.git.run(ctx, "stash", "pop", "--quiet"); exitedWith(err, 1) {
			err = nil // a conflict, which the caller finds
		}
	default:
		err = c.git.run(ctx, "checkout", "--quiet", "-B", workBranch, aside[0], "--")
	}
	if err != nil {
		return before, err
	}
	return c.inspect(ctx, tip)
}

func (c *Checkout) commitAll(ctx context.Context, o CommitOptions) (string, error) {
	if err := c.git.run(ctx, "add", "--all"); err != nil {
		return "", err
	}
	result, err := c.git.box.Capture(ctx, sandbox.Command{
		Argv: slices.Concat([]string{"git"}, c.git.options, []string{"commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--cleanup=whitespace", "-m", core.Storable(o.Message)}),
		Dir:  c.Dir,
	}, o.HookLimit)
	if err != nil {
		return "", err
	}
	if result.ExitCode != 0 {
		return "", &Rejection{fmt.Sprintf("Routa could not commit your work: `git commit`, with the repository's hooks, exited with %d.\n%s", result.ExitCode, result.Output)}
	}
	return c.git.output(ctx, "rev-parse", "HEAD")
}

// requireResolved compares each conflicted file's marker lines with those that its two sides had
// anyway, since a file may hold such lines on purpose.
func (c *Checkout) requireResolved(ctx context.Context, status status, conflict *core.MergeConflict) error {
	files, sides := status.unmerged, []string{"HEAD"}
	if conflict != nil {
		files, sides = slices.Concat(files, conflict.Files), conflict.Sides
	}
	if len(files) == 0 {
		return nil
	}
	now, err := c.countMarkers(ctx, "", files)
	if err != nil {
		return err
	}
	allowed := map[string]int{}
	for _, side := range sides {
		counts, err := c.countMarkers(ctx, side, files)
		if err != nil {
			return err
		}
		for file, count := range counts {
			allowed[file] += count
		}
	}
	var marked []string
	for file, count := range now {
		if count > allowed[file] {
			marked = append(marked, file)
		}
	}
	if len(marked) > 0 {
		slices.Sort(marked)
		return &Rejection{"Conflict markers are left in: " + strings.Join(marked, ", ") + ". Resolve the conflict, and remove them."}
	}
	return nil
}

// countMarkers counts by file, in a commit or with "" in the work tree. Only the outer markers
// count: the middle one is also how some formats underline a heading.
func (c *Checkout) countMarkers(ctx context.Context, commit string, files []string) (map[string]int, error) {
	args := []string{"grep", "--count", "-z", "--extended-regexp", "-e", "^(<{7,}|>{7,})( |\r?$)"}
	if commit != "" {
		args = append(args, commit)
	}
	output, err := c.git.lookup(ctx, slices.Concat(args, []string{"--"}, files)...)
	counts := map[string]int{}
	for line := range strings.SplitSeq(output, "\n") {
		if file, count, ok := strings.Cut(line, "\x00"); ok {
			counts[strings.TrimPrefix(file, commit+":")], _ = strconv.Atoi(count)
		}
	}
	return counts, err
}
