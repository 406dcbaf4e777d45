package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"routa/internal/brief"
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
	status, err := c.findWork(ctx, o.Tip)
	if err != nil {
		return "", err
	}
	if err := c.requireResolved(ctx, status, o); err != nil {
		return "", err
	}
	if err := c.requireSubmodulesCommitted(ctx); err != nil {
		return "", err
	}

	head := status.head
	if merging := c.mergeHead() != ""; merging || !status.clean() {
		if merging {
			o.Message = "Merge the run into: " + o.Message
		}
		if head, err = c.commitAll(ctx, status.exposed, o); err != nil {
			return "", err
		}
	}
	if err := errors.Join(c.export(ctx, o.Tip, head), c.saveSubmodules(ctx)); err != nil {
		return "", err
	}
	return head, c.vetOwnCommits(ctx, status.head, head, o)
}

// vetOwnCommits shows the pre-commit hook the whole change if the agent made commits itself, since it may have skipped the hook.
func (c *Checkout) vetOwnCommits(ctx context.Context, own, head string, o CommitOptions) error {
	if own == o.Tip || !c.has(".git/hooks/pre-commit") && !strings.Contains(strings.ToLower(c.read(".git/config")), "hookspath") {
		return nil
	}
	fork, err := c.git.output(ctx, "merge-base", head, o.Tip)
	if err != nil || fork == own || fork == head {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	if err := c.git.run(lasting, "update-ref", "HEAD", fork); err != nil {
		return err
	}
	const runHook = `hook=$(git rev-parse --path-format=absolute --git-path hooks)/pre-commit; [ ! -x "$hook" ] || GIT_INDEX_FILE=.git/index "$hook"`
	result, err := c.git.box.Capture(ctx, sandbox.Command{Argv: []string{"/bin/sh", "-c", runHook}, Dir: c.Dir}, o.HookLimit)
	if err := errors.Join(err, c.git.run(lasting, "update-ref", "HEAD", head)); err != nil || result.ExitCode == 0 {
		return err
	}
	return &Rejection{fmt.Sprintf("The repository's pre-commit hook, run on your whole change, %s", vetoed(result))}
}

func (c *Checkout) commitAll(ctx context.Context, exposed []string, o CommitOptions) (string, error) {
	if err := c.git.addAll(ctx, exposed); exitedWith(err, 128) && !errors.Is(err, syscall.ENOSPC) {
		return "", &Rejection{"Routa could not commit your work. " + err.Error()}
	} else if err != nil {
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
		return "", &Rejection{fmt.Sprintf("Routa could not commit your work: `git commit`, with the repository's hooks, %s\n"+
			"If a hook objects to the message, commit your work yourself with one that it accepts.", vetoed(result))}
	}
	return c.git.output(ctx, "rev-parse", "HEAD")
}

func vetoed(result sandbox.Captured) string {
	return fmt.Sprintf("exited with %d.\n%s", result.ExitCode, brief.Fenced(brief.Excerpt(result.Output, 6000)))
}
