// Package config reads the user's and a repository's config.yaml.
package config

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

// Config is the user's configuration. Provider names are in lower case, and paths are absolute.
type Config struct {
	Provider  string
	Roles     map[core.Role]RoleConfig
	Providers map[string]Provider
	Limits    core.Limits
	Sandbox   Sandbox
}

// RoleConfig chooses what the agents of one role run on.
type RoleConfig struct {
	Provider, Model string
}

// Provider describes an ACP agent, or overrides parts of a preset.
type Provider struct {
	Command  []string
	Env      map[string]string
	Models   map[core.Tier]string
	Writable []string
}

// Sandbox lists the paths that agents may use beyond the defaults.
type Sandbox struct {
	Writable, Readable []string
}

// Load reads config.yaml in home. A missing file gives the defaults.
func Load(home string) (Config, error) {
	top, err := open(filepath.Join(home, "config.yaml"))
	if err != nil {
		return Config{}, err
	}
	c := Config{Roles: map[core.Role]RoleConfig{}, Providers: map[string]Provider{}, Limits: core.DefaultLimits}
	c.keys().read(top, func(key string, v yamldoc.Value) {
		if new(Repository).keys("")[key] != nil {
			v.Fail("belongs in a repository's .routa/config.yaml. Move it there")
		}
	})
	if err := top.Err(); err != nil {
		return Config{}, err
	}
	return c, nil
}

func (c *Config) keys() keys {
	return keys{
		"provider": into(&c.Provider, providerName),
		"roles": func(roles yamldoc.Value) {
			for name, v := range roles.Entries(strings.ToUpper) {
				c.Roles[yamldoc.OneOf(v, "a role", name, core.Roles)] = role(v)
			}
		},
		"providers": func(providers yamldoc.Value) {
			for name, v := range providers.Entries(strings.ToLower) {
				c.Providers[name] = provider(v)
			}
		},
		"limits": keys{
			"parallel": into(&c.Limits.Parallel, count),
			"attempts": into(&c.Limits.Attempts, count),
			"rounds":   into(&c.Limits.Rounds, count),
			"turns":    into(&c.Limits.Turns, count),
			"stall":    into(&c.Limits.Stall, duration),
			"check":    into(&c.Limits.Check, duration),
			"budget":   into(&c.Limits.Budget, dollars),
		}.only,
		"sandbox": keys{
			"writable": into(&c.Sandbox.Writable, listOf(absolutePath)),
			"readable": into(&c.Sandbox.Readable, listOf(absolutePath)),
		}.only,
	}
}

func role(v yamldoc.Value) (r RoleConfig) {
	keys{"provider": into(&r.Provider, providerName), "model": into(&r.Model, yamldoc.Value.Word)}.only(v)
	return r
}

func provider(v yamldoc.Value) (p Provider) {
	keys{
		"command":  into(&p.Command, command),
		"env":      into(&p.Env, environment),
		"models":   into(&p.Models, models),
		"writable": into(&p.Writable, listOf(absolutePath)),
	}.only(v)
	return p
}

// open parses a config file. A missing one is empty.
func open(path string) (yamldoc.Value, error) {
	content, err := yamldoc.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return yamldoc.Value{}, err
	}
	text, err := yamldoc.Text(path, content)
	return yamldoc.Parse(path, text), err
}

// keys gives the reader of each key that a mapping may hold.
type keys map[string]func(yamldoc.Value)

func into[T any](target *T, read func(yamldoc.Value) T) func(yamldoc.Value) {
	return func(v yamldoc.Value) { *target = read(v) }
}

func (k keys) only(mapping yamldoc.Value) { k.read(mapping, func(string, yamldoc.Value) {}) }

// read skips empty values and refuses unknown keys, for which explain may give a better reason.
func (k keys) read(mapping yamldoc.Value, explain func(key string, v yamldoc.Value)) {
	for key, v := range mapping.Entries(strings.ToLower) {
		switch read := k[key]; {
		case read == nil:
			explain(key, v)
			v.Fail("is an unknown key. The keys here are %s", strings.Join(slices.Sorted(maps.Keys(k)), ", "))
		case !v.Empty():
			read(v)
		}
	}
}
