package acp

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// statePath is $env/name, or ~/fallback/name if the variable is not set.
type statePath struct {
	env, fallback, name string
	initial             string // the content of a new file; a folder has none
}

// State returns the paths that the agent must be able to write. It creates the preset's
// missing ones, because a sandbox rule needs something to attach to.
func (p Provider) State() ([]string, error) {
	var paths []string
	for _, state := range p.state {
		base := cmp.Or(p.getenv(state.env), filepath.Join(p.getenv("HOME"), state.fallback))
		path := filepath.Join(base, state.name)
		if !filepath.IsAbs(path) {
			return nil, fmt.Errorf("%s would keep its state in %q. Set %s to an absolute path", p.Name, path, cmp.Or(state.env, "HOME"))
		}
		if err := state.create(path); err != nil {
			return nil, fmt.Errorf("prepare the state of %s: %w", p.Name, err)
		}
		paths = append(paths, path)
	}
	return append(paths, p.writable...), nil
}

func (p Provider) getenv(name string) string {
	if value, ok := p.Env[name]; ok {
		return value
	}
	return os.Getenv(name)
}

func (s statePath) create(path string) error {
	if s.initial == "" {
		return os.MkdirAll(path, 0o700)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(s.initial)
	return errors.Join(err, file.Close())
}
