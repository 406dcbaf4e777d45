package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command is a program to run. A nil stream is the null device.
type Command struct {
	Argv           []string
	Dir            string
	Env            []string // KEY=value, added after scrubbing
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// program is a Command with its folder, environment and executable settled.
type program struct {
	Path, Dir string
	Argv, Env []string
}

// prepare also returns the ruleset to start the program under, if there is one. The caller closes it.
func (b *Box) prepare(command Command) (program, *os.File, error) {
	if len(command.Argv) == 0 {
		return program{}, nil, errors.New("the command is empty")
	}
	if evicted(b.policy.Hold) {
		return program{}, nil, errEvicted
	}
	dir := absolute(command.Dir)
	if _, err := os.Stat(dir + "/"); err != nil {
		return program{}, nil, fmt.Errorf("cannot work in the folder %s: %w", dir, errors.Unwrap(err))
	}
	env := append(Environ(b.policy.HiddenEnv...), "PWD="+dir)
	if b.policy.TempDir != "" {
		env = append(env, "TMPDIR="+b.policy.TempDir)
	}
	env = append(env, command.Env...)
	path, err := lookPath(command.Argv[0], dir, env)
	if err != nil {
		return program{}, nil, err
	}
	found := program{Path: path, Dir: dir, Argv: command.Argv, Env: env}
	if b.jail == nil {
		return found, nil, nil
	}
	return b.jail.confine(found)
}

// lookPath is exec.LookPath for another folder and environment. It skips relative
// entries of PATH, through which a checkout could supply its own git.
func lookPath(name, dir string, env []string) (string, error) {
	if strings.Contains(name, "/") {
		if !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		path, err := exec.LookPath(name)
		if errors.Is(err, os.ErrNotExist) {
			err = &exec.Error{Name: name, Err: exec.ErrNotFound}
		}
		return path, err
	}
	for _, folder := range filepath.SplitList(lastValue(env, "PATH")) {
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

func lastValue(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}
