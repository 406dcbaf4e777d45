// Package git drives the git program: on the user's repository, to which it only adds refs and
// objects until Apply, and on the private clones in which agents work.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"routa/internal/core"
	"routa/internal/sandbox"
)

// program runs git in one folder.
type program struct {
	box     *sandbox.Box
	dir     string
	options []string // before the subcommand
	env     []string
	stdin   io.Reader
}

// What Routa's own commands must not pick up from anyone's configuration.
var plainOptions = []string{
	"git", "--no-replace-objects", "--literal-pathspecs",
	"-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "submodule.recurse=false",
	"-c", "rerere.enabled=false", "-c", "commit.gpgSign=false", "-c", "log.showSignature=false", "-c", "color.ui=false",
	"-c", "core.hooksPath=/dev/null", "-c", "core.safecrlf=false", "-c", "checkout.workers=0", // as many as there are cores
}

// Without optional locks, even `git status` leaves the index alone.
var plainEnv = []string{"LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0"}

func (p program) withEnv(env ...string) program {
	p.env = slices.Concat(p.env, env)
	return p
}

func (p program) withInput(input string) program {
	p.stdin = strings.NewReader(input)
	return p
}

// Error is a git command that failed.
type Error struct {
	Command  string
	ExitCode int
	Stderr   string
}

func (e *Error) Error() string { return fmt.Sprintf("git %s: %s", e.Command, e.Stderr) }

// Is recognises a full disk, which may have room again once git has removed what it had written.
func (e *Error) Is(target error) bool {
	return target == syscall.ENOSPC && (strings.Contains(e.Stderr, "No space left on device") || strings.Contains(e.Stderr, "Disk quota exceeded"))
}

// exitedWith reports whether err is git's own exit with this code.
func exitedWith(err error, code int) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.ExitCode == code
}

func (p program) stream(ctx context.Context, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	err := p.box.Run(ctx, sandbox.Command{
		Argv: slices.Concat(plainOptions, p.options, args), Dir: p.dir, Env: slices.Concat(plainEnv, p.env),
		Stdin: p.stdin, Stdout: stdout, Stderr: &stderr,
	})
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return core.Errorf(core.Invalid, "git is not installed, or not on PATH. Install git %s or newer", OldestVersion)
	case exited:
		return &Error{args[0], exit.ExitCode(), core.ClipMiddle(strings.TrimSpace(stderr.String()), 4000)}
	}
	return err
}

func (p program) run(ctx context.Context, args ...string) error { return p.stream(ctx, nil, args...) }

// output returns what a command prints, without its last line break.
func (p program) output(ctx context.Context, args ...string) (string, error) {
	var stdout strings.Builder
	err := p.stream(ctx, &stdout, args...)
	return strings.TrimSuffix(stdout.String(), "\n"), err
}

// records returns the entries that a command prints with -z.
func (p program) records(ctx context.Context, args ...string) ([]string, error) {
	output, err := p.output(ctx, args...)
	return splitRecords(output), err
}

func splitRecords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 })
}

// lookup is output for a command whose exit code 1 means "none".
func (p program) lookup(ctx context.Context, args ...string) (string, error) {
	output, err := p.output(ctx, args...)
	if exitedWith(err, 1) {
		return "", nil
	}
	return output, err
}

// runOnPaths gives a command its paths on stdin, where there is no bound on their number.
func (p program) runOnPaths(ctx context.Context, paths []string, args ...string) error {
	if len(paths) == 0 {
		return nil
	}
	return p.withInput(strings.Join(paths, "\x00")+"\x00").run(ctx, args...)
}

func (p program) isAncestor(ctx context.Context, older, newer string) (bool, error) {
	if older == newer {
		return true, nil
	}
	err := p.run(ctx, "merge-base", "--is-ancestor", older, newer)
	if exitedWith(err, 1) {
		return false, nil
	}
	return err == nil, err
}
