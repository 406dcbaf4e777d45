package web

import (
	"net/http"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
)

func (a *app) specialistRoutes() {
	a.section("Specialists", "/specialists", "s")
	a.page("/specialists", func(r *http.Request) (page, error) {
		catalog, err := a.svc.Catalog(r.Context(), "")
		return page{Title: "Specialists", Section: "/specialists", Body: specialistsView(catalog)}, err
	})
	a.page("/new-specialist", func(*http.Request) (page, error) {
		blank := specialist.Specialist{Role: core.Crafter, DefaultModelTier: core.Balanced, Enabled: true}
		return page{Title: "New specialist", Section: "/specialists", Body: specialistView(blank)}, nil
	})
	a.page("/specialists/{id}", func(r *http.Request) (page, error) {
		catalog, err := a.svc.Catalog(r.Context(), "")
		if err != nil {
			return page{}, err
		}
		found, err := service.SpecialistIn(catalog, r.PathValue("id"))
		return page{Title: found.Name, Section: "/specialists", Body: specialistView(found)}, err
	})
	a.action("/specialists", func(r *http.Request) (string, error) {
		_, err := a.svc.SaveSpecialist(r.Context(), specialistChange(r).AppliedTo(specialist.Specialist{ID: word(r, "id")}), false)
		return "/specialists", err
	})
	a.action("/specialists/{id}", func(r *http.Request) (string, error) {
		catalog, err := a.svc.Catalog(r.Context(), "")
		if err == nil {
			_, err = a.svc.UpdateSpecialist(r.Context(), catalog, r.PathValue("id"), specialistChange(r))
		}
		return "/specialists", err
	})
	a.action("/specialists/{id}/delete", func(r *http.Request) (string, error) {
		catalog, err := a.svc.Catalog(r.Context(), "")
		if err == nil {
			err = a.svc.DeleteSpecialist(r.Context(), catalog, r.PathValue("id"))
		}
		return "/specialists", err
	})
}

func specialistChange(r *http.Request) service.SpecialistChange {
	return service.SpecialistChange{
		Name: new(field(r, "name")), Description: new(field(r, "description")), Role: word(r, "role"), DefaultModelTier: word(r, "tier"),
		SystemPrompt: new(field(r, "systemPrompt")), RoleReminder: new(field(r, "roleReminder")),
		Model: new(word(r, "model")), Provider: new(word(r, "provider")), Enabled: new(r.Form.Has("enabled")),
	}
}

// ownReminder is empty if the specialist has its role's, which is to follow the role.
func ownReminder(s specialist.Specialist) string {
	if s.RoleReminder == specialist.Bundled(s.Role).RoleReminder {
		return ""
	}
	return s.RoleReminder
}
