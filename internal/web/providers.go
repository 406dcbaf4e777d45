package web

import (
	"net/http"
	"slices"
	"strings"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/service"
)

func (a *app) providerRoutes() {
	a.section("Providers", "/providers", "p")
	a.page("/providers", func(*http.Request) (page, error) {
		providers, err := a.svc.Providers()
		return page{Title: "Providers", Section: "/providers", Body: providersView(providers)}, err
	})
	a.page("/providers/{id}", func(r *http.Request) (page, error) {
		providers, err := a.svc.Providers()
		if err != nil {
			return page{}, err
		}
		i := slices.IndexFunc(providers, func(p service.Provider) bool { return p.ID == r.PathValue("id") })
		if i < 0 {
			return page{}, core.Errorf(core.NotFound, "There is no such provider.")
		}
		return page{Title: providers[i].Name, Section: "/providers", Body: providerView(providers[i])}, nil
	})
	a.action("/providers", func(r *http.Request) (string, error) {
		change := config.ProviderChange{MakeDefault: r.Form.Has("default"), Models: map[core.Tier]string{}, Unset: r.Form["unset"]}
		for line := range strings.Lines(field(r, "command")) {
			if argument := strings.TrimSpace(line); argument != "" {
				change.Command = append(change.Command, argument)
			}
		}
		for _, tier := range core.Tiers {
			if r.Form.Has(string(tier)) {
				change.Models[tier] = word(r, string(tier))
			}
		}
		if name, value := word(r, "variable"), word(r, "value"); name+value != "" {
			change.Env = map[string]string{name: value}
		}
		return "/providers", a.svc.UpdateProvider(r.Context(), word(r, "id"), change)
	})
}
