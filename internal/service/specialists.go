package service

import (
	"cmp"
	"context"
	"slices"

	"routa/internal/core"
	"routa/internal/specialist"
	"routa/internal/store"
)

// CatalogAt returns the specialists that a run sees, or a workspace's default codebase, or with neither all.
func (s *Service) CatalogAt(ctx context.Context, at Place) (specialist.Catalog, error) {
	repoPath := ""
	switch {
	case at.RunID != "":
		run, err := store.Runs.Get(ctx, s.store.Reader, at.RunID)
		if err != nil {
			return specialist.Catalog{}, inField("runId", err)
		}
		repoPath = s.rootOf(run)
	case at.WorkspaceID != "":
		codebases, err := s.Codebases(ctx, at.WorkspaceID)
		if err != nil {
			return specialist.Catalog{}, inField("workspaceId", err)
		}
		if i := slices.IndexFunc(codebases, func(c *core.Codebase) bool { return c.IsDefault }); i >= 0 {
			repoPath = codebases[i].RepoPath
		}
	}
	return s.Catalog(ctx, repoPath)
}

// SpecialistIn returns a catalog's specialist, enabled or not.
func SpecialistIn(catalog specialist.Catalog, id string) (specialist.Specialist, error) {
	if i := slices.IndexFunc(catalog.All, func(s specialist.Specialist) bool { return s.ID == core.TitleKey(id) }); i >= 0 {
		return catalog.All[i], nil
	}
	return catalog.Find(id) // for its error
}

// SpecialistChange changes the fields that it sets.
type SpecialistChange struct {
	Name             *string `json:"name,omitempty"`
	Description      *string `json:"description,omitempty"`
	Role             string  `json:"role,omitempty"`
	DefaultModelTier string  `json:"defaultModelTier,omitempty"`
	ModelTier        string  `json:"modelTier,omitempty" doc:"Another name for defaultModelTier"`
	SystemPrompt     *string `json:"systemPrompt,omitempty"`
	RoleReminder     *string `json:"roleReminder,omitempty"`
	Model            *string `json:"model,omitempty"`
	Provider         *string `json:"provider,omitempty"`
	Enabled          *bool   `json:"enabled,omitempty"`
}

// AppliedTo returns a changed copy of a specialist.
func (c SpecialistChange) AppliedTo(s specialist.Specialist) specialist.Specialist {
	s.Name, s.Description = *cmp.Or(c.Name, &s.Name), *cmp.Or(c.Description, &s.Description)
	s.SystemPrompt, s.RoleReminder = *cmp.Or(c.SystemPrompt, &s.SystemPrompt), *cmp.Or(c.RoleReminder, &s.RoleReminder)
	s.Model, s.Provider, s.Enabled = *cmp.Or(c.Model, &s.Model), *cmp.Or(c.Provider, &s.Provider), *cmp.Or(c.Enabled, &s.Enabled)
	s.Role, s.DefaultModelTier = cmp.Or(core.Role(c.Role), s.Role), cmp.Or(core.Tier(c.DefaultModelTier), core.Tier(c.ModelTier), s.DefaultModelTier)
	return s
}

// SaveSpecialist keeps a specialist in the database, where it beats a file or a bundled one with
// its id. Only replace lets it take the place of one that is kept there already.
func (s *Service) SaveSpecialist(ctx context.Context, definition specialist.Specialist, replace bool) (specialist.Specialist, error) {
	definition.Source, definition.Path = specialist.SourceUser, ""
	definition, err := definition.Normalize()
	if err != nil {
		return definition, err
	}
	return definition, s.write(ctx, func(tx *store.Tx) error {
		if err := tx.LockName(ctx, "specialist "+definition.ID); err != nil {
			return err
		}
		record, err := store.Specialists.Get(ctx, tx.Reader, definition.ID)
		switch {
		case core.CodeOf(err) == core.NotFound:
			record = &store.Specialist{Record: newRecord(tx, ""), Definition: definition}
			record.ID = definition.ID
			return store.Specialists.Insert(ctx, tx, record)
		case err != nil:
			return err
		case !replace:
			return core.Errorf(core.Conflict, "id: the specialist %q exists already. Choose another id, or change it with: routa specialist update %[1]q", definition.ID)
		}
		record.Definition = definition
		return store.Specialists.Update(ctx, tx, record)
	})
}

// UpdateSpecialist changes one of a catalog's specialists. One from a file, or a bundled one, gets a changed copy in the database.
func (s *Service) UpdateSpecialist(ctx context.Context, catalog specialist.Catalog, id string, change SpecialistChange) (specialist.Specialist, error) {
	found, err := SpecialistIn(catalog, id)
	if err != nil {
		return found, err
	}
	if found.RoleReminder == specialist.Bundled(found.Role).RoleReminder {
		found.RoleReminder = "" // the default, which is to follow the role
	}
	return s.SaveSpecialist(ctx, change.AppliedTo(found), true)
}

// DeleteSpecialist removes one of a catalog's specialists from the database, which uncovers any that it hid.
func (s *Service) DeleteSpecialist(ctx context.Context, catalog specialist.Catalog, id string) error {
	switch found, err := SpecialistIn(catalog, id); {
	case err != nil:
		return err
	case found.Source == specialist.SourceBundled:
		return core.Errorf(core.Conflict, "The specialist %s is part of Routa. Turn it off with: routa specialist update %[1]s --enabled=false", found.ID)
	case found.Path != "":
		return core.Errorf(core.Conflict, "The specialist %s is not in the database. Delete its file: %s", found.ID, found.Path)
	default:
		return s.write(ctx, func(tx *store.Tx) error { return store.Specialists.Delete(ctx, tx, found.ID) })
	}
}
