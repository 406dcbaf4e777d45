// Package sandbox runs other programs: confined to the files that a Policy
// allows, without the user's secrets, and with no process left behind.
package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"routa/internal/sandbox/warden"
)

// Policy says what the commands of a Box may do. They may read all that is not hidden.
type Policy struct {
	Disabled  bool     // no confinement; the environment is still scrubbed and trees are still ended
	TempDir   string   // created, writable and exported as TMPDIR; the caller removes it
	Own       []string // always readable and writable, even inside Protected; created if missing
	Writable  []string // writable but for the Protected and Hidden paths in them; created if missing
	Protected []string // never writable
	Hidden    []string // unreadable, beside the built-in credential stores; need not exist yet
	Readable  []string // opens a hidden path, or a file below one
	HiddenEnv []string // variables to drop, beside the built-in ones

	// Hold is an optional locked file that wardens and Run's commands inherit,
	// so that whoever takes the lock next knows that they are gone. See Evict.
	Hold *os.File
}

// Box runs commands under one Policy. It is safe for concurrent use.
type Box struct {
	policy Policy
	rules  *rules // nil when disabled, like jail
	jail   *jail
}

// New prepares a Box. Unless the policy is disabled, it fails where Available does.
func New(policy Policy) (*Box, error) {
	if policy.TempDir != "" {
		policy.TempDir = absolute(policy.TempDir)
		if err := os.MkdirAll(policy.TempDir, 0o700); err != nil {
			return nil, fmt.Errorf("create the sandbox's temporary folder: %w", err)
		}
	}
	if policy.Disabled {
		return &Box{policy: policy}, nil
	}
	if err := Available(); err != nil {
		return nil, err
	}
	rules, err := newRules(policy)
	if err != nil {
		return nil, err
	}
	jail, err := newJail(rules.grants)
	if err != nil {
		return nil, err
	}
	return &Box{policy: policy, rules: rules, jail: jail}, nil
}

// Close releases the Box. Commands that are running go on, and stay confined.
func (b *Box) Close() error {
	if b.jail == nil {
		return nil
	}
	return b.jail.close()
}

// Run runs a short command to its end, without the cost of a warden. A failure
// is an *exec.ExitError. The command's process group is killed when the command
// exits or ctx ends.
func (b *Box) Run(ctx context.Context, command Command) error {
	program, ruleset, err := b.prepare(command)
	if err != nil {
		return err
	}
	defer release(ruleset)

	cmd := program.command(ctx)
	if b.policy.Hold != nil {
		cmd.ExtraFiles = []*os.File{b.policy.Hold}
	}
	streams, err := startWithStreams(cmd, command, func() error { return warden.Confined(ruleset, cmd.Start) })
	if err != nil {
		return err
	}
	err = cmd.Wait()
	warden.SignalGroup(cmd.Process.Pid, syscall.SIGKILL)
	if copyErr := streams.finish(); err == nil {
		return copyErr
	}
	if ctx.Err() != nil {
		return fmt.Errorf("%w: %w", ctx.Err(), err)
	}
	return err
}

// command gives the program a session of its own: a process group to end, and no terminal.
func (p program) command(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.Path)
	cmd.Args, cmd.Dir, cmd.Env = p.Argv, p.Dir, p.Env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// release closes files whose errors say nothing, such as the ends of pipes. Some may be nil.
func release(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
