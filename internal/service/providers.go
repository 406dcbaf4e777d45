package service

import (
	"maps"
	"slices"

	"routa/internal/acp"
	"routa/internal/core"
)

// Provider is what may be shown of an agent program. Its arguments and the values of its env may hold keys.
type Provider struct {
	ID        string               `json:"id"`
	Name      string               `json:"name"`
	Program   string               `json:"program"`
	Installed bool                 `json:"installed"`
	IsDefault bool                 `json:"isDefault"`
	Install   string               `json:"install,omitempty" doc:"What to do, if it is not installed"`
	Models    map[core.Tier]string `json:"models"`
	EnvNames  []string             `json:"envNames"`
}

// Providers lists the configured providers and the presets.
func (s *Service) Providers() ([]Provider, error) {
	settings, err := s.Config()
	if err != nil {
		return nil, err
	}
	chosen, _ := acp.Resolve(settings.Provider, settings.Providers) // with none installed, none is the default
	var all []Provider
	for _, p := range acp.Providers(settings.Providers) {
		shown := Provider{
			ID: p.Name, Name: p.Name, Installed: p.Installed, IsDefault: p.Name == chosen.Name,
			Models: p.Models, EnvNames: slices.Sorted(maps.Keys(p.Env)),
		}
		if len(p.Command) > 0 {
			shown.Program = p.Command[0]
		}
		if !p.Installed {
			shown.Install = p.Install
		}
		all = append(all, shown)
	}
	return all, nil
}
