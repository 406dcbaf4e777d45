package service

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"routa/internal/core"
	"routa/internal/store"
)

// NewWorkspace describes a workspace.
type NewWorkspace struct {
	Title    string            `json:"title"`
	Metadata map[string]string `json:"metadata,omitempty"`
}

// WorkspaceChange changes the fields that it sets.
type WorkspaceChange struct {
	Title    *string           `json:"title,omitempty"`
	Status   string            `json:"status,omitempty" doc:"active or archived"`
	Metadata map[string]string `json:"metadata,omitempty" doc:"Replaces all of it"`
}

func (c WorkspaceChange) applyTo(workspace *core.Workspace) (err error) {
	if c.Title != nil {
		if err := core.Require("title", *c.Title, core.MaxTitleBytes); err != nil {
			return err
		}
		workspace.Title = core.OneLine(*c.Title)
	}
	if c.Metadata != nil {
		size := 0
		for key, value := range c.Metadata {
			size += len(key) + len(value)
		}
		if size > core.MaxTextBytes {
			return core.Errorf(core.Invalid, "metadata has %d bytes; the limit is %d. Shorten it", size, core.MaxTextBytes)
		}
		workspace.Metadata = c.Metadata
	}
	if c.Status != "" {
		workspace.Status, err = core.OneOf("status", c.Status, core.WorkspaceStatuses)
	}
	return err
}

// CreateWorkspace makes a workspace with no codebase.
func (s *Service) CreateWorkspace(ctx context.Context, request NewWorkspace) (workspace *core.Workspace, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		workspace, err = createWorkspace(ctx, tx, request)
		return err
	})
	return workspace, err
}

func createWorkspace(ctx context.Context, tx *store.Tx, request NewWorkspace) (*core.Workspace, error) {
	workspace := &core.Workspace{Record: newRecord(tx, ""), Status: core.WorkspaceActive, Metadata: map[string]string{}}
	if err := (WorkspaceChange{Title: &request.Title, Metadata: request.Metadata}).applyTo(workspace); err != nil {
		return nil, err
	}
	return workspace, store.Workspaces.Insert(ctx, tx, workspace)
}

// Workspaces lists workspaces.
func (s *Service) Workspaces(ctx context.Context, f Filter) (workspaces []*core.Workspace, next string, err error) {
	return page(ctx, s, store.Workspaces, f, core.WorkspaceStatuses)
}

// Workspace returns one workspace.
func (s *Service) Workspace(ctx context.Context, id string) (*core.Workspace, error) {
	return store.Workspaces.Get(ctx, s.store.Reader, id)
}

// UpdateWorkspace renames, archives or reopens a workspace. An archived one takes no new work; its runs go on.
func (s *Service) UpdateWorkspace(ctx context.Context, id string, change WorkspaceChange) (workspace *core.Workspace, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		if workspace, err = store.Workspaces.Lock(ctx, tx, id); err != nil {
			return err
		}
		if err := change.applyTo(workspace); err != nil {
			return err
		}
		return store.Workspaces.Update(ctx, tx, workspace)
	})
	return workspace, err
}

// DeleteWorkspace removes a workspace's records. Its repositories, with the runs' branches, stay as they are.
func (s *Service) DeleteWorkspace(ctx context.Context, id string) error {
	runs, err := store.Runs.List(ctx, s.store.Reader, Filter{WorkspaceID: id})
	if err != nil {
		return err
	}
	for _, run := range runs {
		if run.Status.Finished() {
			s.awaitRelease(ctx, run.ID)
		}
	}
	return s.write(ctx, func(tx *store.Tx) error {
		if _, err := store.Workspaces.Lock(ctx, tx, id); err != nil { // which holds its runs still
			return err
		}
		if runs, err = store.Runs.List(ctx, tx.Reader, Filter{WorkspaceID: id}); err != nil {
			return err
		}
		for _, run := range runs {
			if err := s.requireAtRest(ctx, tx, run); err != nil {
				return err
			}
		}
		return tx.DeleteWorkspace(ctx, id)
	})
}

// awaitRelease gives the host of a run that has just finished time to put its checkouts away.
func (s *Service) awaitRelease(ctx context.Context, runID string) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	changed, stop := s.Watch(runID)
	defer stop()
	for {
		if hosted, err := s.Hosted(ctx, runID); err != nil || !hosted {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// CheckoutsDir holds a folder for each run that has checkouts on this machine.
func (s *Service) CheckoutsDir() string { return filepath.Join(s.Home, "checkouts") }

// requireAtRest refuses a run whose records are still needed to carry it on, or to save its work.
func (s *Service) requireAtRest(ctx context.Context, tx *store.Tx, run *core.Run) error {
	lease, err := tx.Lease(ctx, run.ID)
	if err != nil {
		return err
	}
	if run.Status.Working() || alive(lease, tx.Now) {
		return core.Errorf(core.Conflict, "Nothing was deleted: run %s is at work. Wait for it, or end it with: routa cancel %[1]s", run.ID)
	}
	agents, err := store.Agents.List(ctx, tx.Reader, Filter{RunID: run.ID})
	checkouts, _ := os.ReadDir(filepath.Join(s.CheckoutsDir(), run.ID)) // most runs have no such folder
	unsaved := len(checkouts) > 0
	for _, agent := range agents {
		unsaved = unsaved || agent.HasCheckout && s.database.Driver == "postgres" // on another machine
	}
	if unsaved {
		return core.Errorf(core.Conflict, "Nothing was deleted: run %s has checkouts that may hold unsaved work. Save and remove them with: routa cancel %[1]s, or routa gc", run.ID)
	}
	return err
}

// requireActive locks a workspace that is about to take new work.
func requireActive(ctx context.Context, tx *store.Tx, workspaceID string) error {
	workspace, err := store.Workspaces.Lock(ctx, tx, workspaceID)
	if err != nil {
		return inField("workspaceId", err)
	}
	return refuseArchived(workspace)
}

func refuseArchived(workspace *core.Workspace) error {
	if workspace.Status != core.WorkspaceActive {
		return core.Errorf(core.Conflict, "Workspace %s is archived, and takes no new work. Open it again with: routa workspace unarchive %[1]s", workspace.ID)
	}
	return nil
}

// SoleWorkspace returns the id of the one active workspace, for a request that names none.
func (s *Service) SoleWorkspace(ctx context.Context) (string, error) {
	active, _, err := s.Workspaces(ctx, Filter{Status: "active", Limit: 2})
	switch {
	case err != nil:
		return "", err
	case len(active) == 0:
		return "", core.Errorf(core.Invalid, "There is no workspace yet. Make one with: routa workspace create")
	case len(active) > 1:
		return "", core.Errorf(core.Invalid, "There are several workspaces, so name one as metadata.workspaceId. List them with: routa workspace list")
	}
	return active[0].ID, nil
}
