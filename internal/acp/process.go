package acp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/sandbox"
)

// process is an agent's process tree and its three streams.
type process struct {
	*sandbox.Process
	stdin  *os.File
	stdout *io.PipeReader // ends after the last output of a tree that is gone
	stderr tail
}

func spawn(o Options) (*process, error) {
	command, err := o.command()
	if err != nil {
		return nil, err
	}
	theirs, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	stdout, output := io.Pipe()
	p := &process{stdin: stdin, stdout: stdout}
	command.Stdin, command.Stdout, command.Stderr = theirs, output, &p.stderr
	if p.Process, err = o.Box.Start(command); err != nil {
		stdin.Close()
		if errors.Is(err, exec.ErrNotFound) {
			return nil, o.Provider.notInstalled()
		}
		return nil, fmt.Errorf("%s did not start (`%s`): %w", o.Provider.Name, strings.Join(o.Provider.Command, " "), err)
	}
	go func() {
		<-p.Done()
		output.Close()
	}()
	return p, nil
}

// command is the provider's command, with what the protocol cannot say.
func (o Options) command() (sandbox.Command, error) {
	p, stance := o.Provider, o.stance()
	command := sandbox.Command{Argv: slices.Concat(p.Command, stance.args), Dir: o.Dir}
	if o.TempDir != "" {
		stance.env["TMPDIR"] = o.TempDir
	}
	if o.Model != "" && p.modelEnv != "" {
		stance.env[p.modelEnv] = o.Model
	}
	if o.Model != "" && p.modelFlag != "" && !slices.Contains(p.Command, p.modelFlag) {
		command.Argv = append(command.Argv, p.modelFlag, o.Model)
	}
	for name, value := range stance.env {
		command.Env = append(command.Env, name+"="+value)
	}
	if stance.policy == "" {
		return command, nil
	}
	path := filepath.Join(o.TempDir, "routa-policy.toml")
	command.Argv = append(command.Argv, "--policy", path)
	// The agent can write this folder, so a link there must not lead out of it.
	temp, err := os.OpenRoot(o.TempDir)
	if err != nil {
		return command, fmt.Errorf("write the policy of %s: %w", p.Name, err)
	}
	defer temp.Close()
	return command, temp.WriteFile(filepath.Base(path), []byte(stance.policy), 0o600)
}

// finish ends the tree if it still runs, and tells how it ended.
func (p *process) finish() string {
	p.stdin.Close()
	p.stdout.Close()
	p.Stop()
	<-p.Done()
	return fmt.Sprintf("exit code %d%s", p.ExitCode(), p.stderr.note())
}

// tail keeps the end of what is written to it. Read it once the process is done.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data[max(0, len(data)-maxDetailBytes):]...)
	t.kept = t.kept[max(0, len(t.kept)-maxDetailBytes):]
	return len(data), nil
}

func (t *tail) note() string {
	text := undecorated(t.kept)
	if len(text) == 0 {
		return ""
	}
	return "\nIts stderr ends with:\n" + core.Storable(string(text))
}
