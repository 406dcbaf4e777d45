package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

// ProviderChange changes what it sets of a provider.
type ProviderChange struct {
	MakeDefault bool
	Command     []string
	Models      map[core.Tier]string // an empty one is removed
	Env         map[string]string
	Unset       []string // names in Env
}

var changing sync.Mutex

// ChangeProvider edits config.yaml in home, and leaves its comments and its other lines as they are.
func ChangeProvider(home, name string, change ProviderChange) error {
	changing.Lock()
	defer changing.Unlock()
	before, err := Load(home)
	if err != nil {
		return err
	}
	path := filepath.Join(home, "config.yaml")
	content, err := yamldoc.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := yamldoc.Text(path, content)
	if err != nil {
		return err
	}
	if text, err = change.edit(text, name); err != nil {
		return err
	}
	if strings.Contains(string(content), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return replace(path, text, func(after Config) bool { return change.explains(before, after, name) })
}

func (c ProviderChange) edit(text, name string) (_ string, err error) {
	set := func(value any, path ...string) {
		if err == nil {
			text, err = yamldoc.Set(text, path, value)
		}
	}
	if c.MakeDefault {
		set(name, "provider")
	}
	if len(c.Command) > 0 {
		set(c.Command, "providers", name, "command")
	}
	for _, tier := range core.Tiers {
		if model, given := c.Models[tier]; model != "" {
			set(model, "providers", name, "models", string(tier))
		} else if given {
			set(nil, "providers", name, "models", string(tier))
		}
	}
	for _, variable := range c.Unset {
		set(nil, "providers", name, "env", variable)
	}
	for _, variable := range slices.Sorted(maps.Keys(c.Env)) {
		set(c.Env[variable], "providers", name, "env", variable)
	}
	return text, err
}

// explains reports whether two configurations differ by this change alone. An anchor in the file could carry it further.
func (c ProviderChange) explains(before, after Config, name string) bool {
	want, got := before.Providers[name], after.Providers[name]
	want.Env, want.Models = merged(want.Env, nil, c.Unset), merged(want.Models, c.Models, nil)
	maps.Copy(want.Env, c.Env)
	maps.DeleteFunc(want.Models, func(_ core.Tier, model string) bool { return model == "" })
	if len(c.Command) == len(got.Command) && len(c.Command) > 0 {
		want.Command = slices.Concat(got.Command[:1], c.Command[1:]) // reading expands the program's path
	} else if len(c.Command) > 0 {
		return false
	}
	if c.MakeDefault {
		before.Provider = name
	}
	before.Providers[name], after.Providers[name] = want, got
	return fmt.Sprintf("%#v", before.normal()) == fmt.Sprintf("%#v", after.normal())
}

// normal makes no difference between an empty map and none.
func (c Config) normal() Config {
	for name, p := range c.Providers {
		p.Env, p.Models = merged(p.Env, nil, nil), merged(p.Models, nil, nil)
		c.Providers[name] = p
	}
	return c
}

func merged[K comparable](base, more map[K]string, without []K) map[K]string {
	all := map[K]string{}
	maps.Copy(all, base)
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(key K, _ string) bool { return slices.Contains(without, key) })
	return all
}

// replace gives the file, or the one that it links to, a new text at once, if that loads as expected.
func replace(path, text string, expected func(Config) bool) error {
	target, _ := filepath.EvalSymlinks(path) // there may be no file yet
	target = cmp.Or(target, path)
	dir, err := os.MkdirTemp(filepath.Dir(target), ".config-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	draft := filepath.Join(dir, "config.yaml")
	if err := os.WriteFile(draft, []byte(text), 0o600); err != nil {
		return err
	}
	switch after, err := Load(dir); {
	case err != nil:
		return core.Errorf(core.Invalid, "Nothing was saved: %s", strings.ReplaceAll(err.Error(), draft, path))
	case !expected(after):
		return core.Errorf(core.Conflict, "Nothing was saved: as %s is written, this change would alter more than you asked for. Edit that file yourself", path)
	}
	return os.Rename(draft, target)
}
