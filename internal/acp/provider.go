// Package acp runs coding agents as subprocesses and speaks version 1 of the
// Agent Client Protocol to them.
package acp

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"routa/internal/config"
	"routa/internal/core"
)

// Provider is an agent program, and what Routa knows of its ways.
type Provider struct {
	Name        string
	Command     []string
	Env         map[string]string
	Models      map[core.Tier]string
	Installed   bool
	Install     string // what to do if it is not installed
	ReportsCost bool   // it is known to

	quirks
}

// Providers lists every known provider: the configured ones by name, then the other presets.
func Providers(configured map[string]config.Provider) []Provider {
	var all []Provider
	for _, name := range slices.Sorted(maps.Keys(configured)) {
		base := Provider{Name: name}
		if i := slices.IndexFunc(presets, func(p Provider) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
			base = presets[i]
		}
		all = append(all, base.with(configured[name]))
	}
	for _, preset := range presets {
		if !slices.ContainsFunc(all, func(p Provider) bool { return p.Name == preset.Name }) {
			all = append(all, preset.with(config.Provider{}))
		}
	}
	return all
}

// Resolve returns the named provider, ready to start, or the first one installed if name is empty.
func Resolve(name string, configured map[string]config.Provider) (Provider, error) {
	name = strings.TrimSpace(name)
	var names []string
	var fixes strings.Builder
	for _, p := range Providers(configured) {
		named := strings.EqualFold(p.Name, name)
		if p.Installed && (named || name == "") {
			return p, nil
		}
		if named {
			return Provider{}, p.notInstalled()
		}
		names = append(names, p.Name)
		fmt.Fprintf(&fixes, "  %-9s %s\n", p.Name, p.Install)
	}
	if name == "" {
		return Provider{}, core.Errorf(core.NotFound,
			"no coding agent is installed. Install one:\n%sOr see Routa at work without one: routa demo", &fixes)
	}
	return Provider{}, core.Errorf(core.Invalid, "unknown provider %q. Use one of %s, or add it under providers in config.yaml",
		core.Clip(name, 80), strings.Join(names, ", "))
}

// with applies the user's settings, and looks for the program.
func (p Provider) with(user config.Provider) Provider {
	p.Env = user.Env
	p.Models = merged(p.Models, user.Models)
	p.writable = user.Writable
	if len(user.Command) > 0 || len(p.Command) == 0 {
		p.Command = user.Command
		p.Install = fmt.Sprintf("install its program, or correct providers.%s.command in config.yaml", p.Name)
	} else if p.adapter != "" && !onPath(p.Command[0]) && onPath(p.Name) && onPath("npx") {
		// Users have the vendor's program, which bears the preset's name, but rarely its adapter.
		p.Command = []string{"npx", "--yes", p.adapter}
	}
	p.Installed = len(p.Command) > 0 && onPath(p.Command[0])
	return p
}

func (p Provider) notInstalled() error {
	return core.Errorf(core.NotFound, "provider %s is not installed: the program of `%s` was not found. Next: %s",
		p.Name, strings.Join(p.Command, " "), p.Install)
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// merged returns a new map in which later layers win.
func merged[K comparable](layers ...map[K]string) map[K]string {
	all := map[K]string{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}
