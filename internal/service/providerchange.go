package service

import (
	"context"
	"maps"
	"slices"

	"routa/internal/config"
	"routa/internal/core"
)

// UpdateProvider changes or adds a provider in the user's config.yaml.
func (s *Service) UpdateProvider(ctx context.Context, name string, change config.ProviderChange) error {
	if err := requireUser(ctx); err != nil {
		return err
	}
	providers, err := s.Providers()
	if err != nil {
		return err
	}
	name = core.TitleKey(name)
	if err := core.Require("name", name, core.MaxTitleBytes); err != nil {
		return err
	}
	if i := slices.IndexFunc(providers, func(p Provider) bool { return p.ID == name }); i >= 0 {
		// A preset's model is not written down, so that it goes on following the preset.
		change.Models = maps.Clone(change.Models)
		maps.DeleteFunc(change.Models, func(tier core.Tier, model string) bool { return providers[i].Models[tier] == model })
	} else if len(change.Command) == 0 {
		return core.Errorf(core.Invalid, "A new provider needs its command")
	}
	return config.ChangeProvider(s.Home, name, change)
}
