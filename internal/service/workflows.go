package service

import (
	"cmp"
	"context"
	"path/filepath"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/workflow"
)

// Shelf says whose workflows and specialists are seen beside the user's own: those of a folder's
// repository, else of a workspace's default codebase, else no more.
type Shelf struct{ Dir, WorkspaceID string }

// Library reads the workflows on a shelf.
func (s *Service) Library(ctx context.Context, shelf Shelf) (workflow.Library, error) {
	library := workflow.Library{Dirs: []string{filepath.Join(s.Home, "workflows")}, Stored: map[string]string{}}
	root := ""
	if shelf.Dir != "" {
		root, _ = RepositoryOf(ctx, shelf.Dir) // outside one, there are still the others
	} else if shelf.WorkspaceID != "" {
		codebases, err := s.Codebases(ctx, shelf.WorkspaceID)
		if err != nil {
			return library, inField("workspaceId", err)
		}
		for _, codebase := range codebases {
			if codebase.IsDefault {
				root = codebase.RepoPath
			}
		}
	}
	if root != "" {
		library.Dirs = append(library.Dirs, filepath.Join(root, ".routa", "workflows"))
	}
	catalog, err := s.Catalog(ctx, root)
	if err != nil {
		return library, err
	}
	library.FindSpecialist = func(name string) error {
		_, err := catalog.Find(name)
		return err
	}
	stored, err := store.Workflows.List(ctx, s.store.Reader, Filter{})
	for _, record := range stored {
		library.Stored[record.ID] = record.YAMLContent
	}
	return library, err
}

// Workflows lists the workflows on a shelf, those that are not valid included.
func (s *Service) Workflows(ctx context.Context, shelf Shelf) ([]workflow.Definition, error) {
	library, err := s.Library(ctx, shelf)
	if err != nil {
		return nil, err
	}
	return library.All(), nil
}

// Workflow returns a workflow. One that is not valid comes with its error.
func (s *Service) Workflow(ctx context.Context, shelf Shelf, id string) (workflow.Definition, error) {
	library, err := s.Library(ctx, shelf)
	if err != nil {
		return workflow.Definition{}, err
	}
	return library.Find(id)
}

// SaveWorkflow keeps a workflow in the database. If its trigger is a schedule, it gets one: in the
// shelf's workspace, else where it has one already, else in the only workspace that there is.
func (s *Service) SaveWorkflow(ctx context.Context, shelf Shelf, id, text string, replace bool) (definition workflow.Definition, schedules []*core.Schedule, err error) {
	if id, err = workflow.CheckID(id); err != nil {
		return definition, nil, err
	}
	library, err := s.Library(ctx, shelf)
	if err != nil {
		return definition, nil, err
	}
	if definition, err = library.Define(id, "workflow "+id, text); err != nil {
		return definition, nil, err
	}
	if shelf.Dir != "" && definition.Trigger.Cron != "" {
		codebase, err := s.CodebaseOf(ctx, shelf.Dir)
		if err != nil {
			return definition, nil, err
		}
		shelf.WorkspaceID = codebase.WorkspaceID
	}
	err = s.write(ctx, func(tx *store.Tx) error {
		if err := tx.LockName(ctx, "workflow "+id); err != nil {
			return err
		}
		record, err := store.Workflows.Get(ctx, tx.Reader, id)
		switch {
		case err == nil && !replace:
			return core.Errorf(core.Conflict, "There is a workflow %s already. Change it with: routa workflow update %[1]s FILE", id)
		case err == nil:
			record.YAMLContent = text
			err = store.Workflows.Update(ctx, tx, record)
		case core.CodeOf(err) == core.NotFound:
			record = &store.Workflow{Record: newRecord(tx, ""), YAMLContent: text}
			record.ID = id
			err = store.Workflows.Insert(ctx, tx, record)
		}
		if err == nil {
			schedules, err = followTrigger(ctx, tx, definition.Workflow, shelf.WorkspaceID)
		}
		return err
	})
	return definition, schedules, err
}

// followTrigger makes, changes or removes the schedules that stand for a workflow's trigger.
func followTrigger(ctx context.Context, tx *store.Tx, w core.Workflow, workspaceID string) (schedules []*core.Schedule, err error) {
	existing, err := store.Schedules.List(ctx, tx.Reader, Filter{OriginID: w.ID})
	if err != nil {
		return nil, err
	}
	change, covered := ScheduleChange{Name: &w.Name, CronExpr: &w.Trigger.Cron, Timezone: &w.Trigger.Timezone}, false
	for _, seen := range existing {
		schedule, err := lockInWorkspace(ctx, tx, store.Schedules, seen.ID)
		if err == nil && w.Trigger.Cron == "" {
			err = store.Schedules.Delete(ctx, tx, schedule.ID)
		} else if err == nil {
			err = cmp.Or(change.applyTo(schedule, tx.Now), store.Schedules.Update(ctx, tx, schedule))
			schedules, covered = append(schedules, schedule), covered || workspaceID == "" || workspaceID == schedule.WorkspaceID
		}
		if err != nil {
			return nil, err
		}
	}
	if covered || w.Trigger.Cron == "" {
		return schedules, nil
	}
	if workspaceID == "" {
		active, err := store.Workspaces.List(ctx, tx.Reader, Filter{Status: string(core.WorkspaceActive), Limit: 2})
		if err != nil || len(active) != 1 {
			return nil, cmp.Or(err, core.Errorf(core.Invalid, "workspaceId: a workflow on a schedule needs the workspace that it is to run in. Give one from: routa workspace list"))
		}
		workspaceID = active[0].ID
	}
	schedule := &core.Schedule{WorkflowID: w.ID, FromTrigger: true, Enabled: true}
	if err := change.applyTo(schedule, tx.Now); err != nil {
		return nil, err
	}
	return append(schedules, schedule), addSchedule(ctx, tx, workspaceID, schedule)
}

// DeleteWorkflow removes a workflow from the database, with the schedules of its trigger. Its runs stay.
func (s *Service) DeleteWorkflow(ctx context.Context, shelf Shelf, id string) error {
	found, err := s.Workflow(ctx, shelf, id)
	switch {
	case found.ID == "":
		return err
	case found.Path != "":
		return core.Errorf(core.Conflict, "Workflow %s is a file. Remove it yourself: %s", found.ID, found.Path)
	case found.Source == workflow.SourceBundled:
		return core.Errorf(core.Conflict, "Workflow %s comes with Routa, and cannot be removed. To replace it: routa workflow update %[1]s FILE", found.ID)
	}
	return s.write(ctx, func(tx *store.Tx) error {
		if err := tx.LockName(ctx, "workflow "+found.ID); err != nil {
			return err
		}
		if _, err := followTrigger(ctx, tx, core.Workflow{ID: found.ID}, ""); err != nil {
			return err
		}
		return store.Workflows.Delete(ctx, tx, found.ID)
	})
}
