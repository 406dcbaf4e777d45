package rest

import (
	"context"

	"routa/internal/service"
	"routa/internal/specialist"
)

// BySpecialist is a request about one specialist, as a workspace or a run sees it.
type BySpecialist struct {
	ByID
	Scope
}

type (
	specialistRequest struct {
		ID string `json:"id"`
		service.SpecialistChange
	}
	specialistBody struct {
		Specialist specialist.Specialist `json:"specialist"`
	}
	specialistList struct {
		Specialists []specialist.Specialist `json:"specialists"`
		Problems    []string                `json:"problems" doc:"The files that did not load, each with its line"`
	}
	providerList struct {
		Providers []service.Provider `json:"providers"`
	}
)

func (a *api) specialistRoutes() {
	route(a, "GET /specialists", "listSpecialists", "List specialists; with a workspace or run, those of its repository too", func(ctx context.Context, in *Scope) (specialistList, error) {
		catalog, err := a.svc.CatalogAt(ctx, service.Place(*in))
		return specialistList{catalog.All, catalog.Problems}, err
	})
	route(a, "POST /specialists", "createSpecialist", "Keep a specialist in the database", func(ctx context.Context, in *posted[specialistRequest]) (specialistBody, error) {
		saved, err := a.svc.SaveSpecialist(ctx, in.Body.AppliedTo(specialist.Specialist{ID: in.Body.ID, Enabled: true}), false)
		return specialistBody{saved}, err
	})
	route(a, "GET /specialists/{id}", "getSpecialist", "Get a specialist", func(ctx context.Context, in *BySpecialist) (specialistBody, error) {
		catalog, err := a.svc.CatalogAt(ctx, service.Place(in.Scope))
		if err != nil {
			return specialistBody{}, err
		}
		found, err := service.SpecialistIn(catalog, in.ID)
		return specialistBody{found}, err
	})
	route(a, "PATCH /specialists/{id}", "updateSpecialist", "Change a specialist, in the database", func(ctx context.Context, in *struct {
		BySpecialist
		Body service.SpecialistChange
	}) (specialistBody, error) {
		catalog, err := a.svc.CatalogAt(ctx, service.Place(in.Scope))
		if err != nil {
			return specialistBody{}, err
		}
		saved, err := a.svc.UpdateSpecialist(ctx, catalog, in.ID, in.Body)
		return specialistBody{saved}, err
	})
	route(a, "DELETE /specialists/{id}", "deleteSpecialist", "Remove a specialist from the database", func(ctx context.Context, in *BySpecialist) (deleted, error) {
		catalog, err := a.svc.CatalogAt(ctx, service.Place(in.Scope))
		if err != nil {
			return deleted{}, err
		}
		return deleted{true}, a.svc.DeleteSpecialist(ctx, catalog, in.ID)
	})
	route(a, "GET /providers", "listProviders", "List the coding agents that Routa knows", func(context.Context, *struct{}) (providerList, error) {
		providers, err := a.svc.Providers()
		return providerList{providers}, err
	})
}
