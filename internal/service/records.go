package service

import (
	"context"

	"routa/internal/core"
	"routa/internal/store"
)

func newRecord(tx *store.Tx, workspaceID string) core.Record {
	return core.Record{ID: store.NewID(), WorkspaceID: workspaceID, CreatedAt: tx.Now, UpdatedAt: tx.Now}
}

// inField says which field of a request a refusal is about.
func inField(field string, err error) error {
	if err == nil || core.CodeOf(err) == core.Internal {
		return err
	}
	return core.Errorf(core.CodeOf(err), "%s: %v", field, err)
}

// checkFilter refuses a filter with a status that is none of these, and spells it as it is stored.
func checkFilter[S ~string](f *Filter, field string, statuses []S) error {
	if f.Limit < 0 {
		return core.Errorf(core.Invalid, "limit must not be negative")
	}
	if f.Status == "" {
		return nil
	}
	status, err := core.OneOf(field, f.Status, statuses)
	f.Status = string(status)
	return err
}

// page is one of the user's lists.
func page[T any, P core.Stored[T], S ~string](ctx context.Context, s *Service, table store.Table[T, P], f Filter, statuses []S) (records []P, next string, err error) {
	if err := requireUser(ctx); err != nil {
		return nil, "", err
	}
	if err := checkFilter(&f, "status", statuses); err != nil {
		return nil, "", err
	}
	return table.Page(ctx, s.store.Reader, f)
}

// lockInWorkspace returns a record that nobody else can change, nor anything else in its workspace.
func lockInWorkspace[T any, P core.Stored[T]](ctx context.Context, tx *store.Tx, table store.Table[T, P], id string) (P, error) {
	record, err := table.Get(ctx, tx.Reader, id)
	if err != nil {
		return nil, err
	}
	if _, err := store.Workspaces.Lock(ctx, tx, record.Header().WorkspaceID); err != nil {
		return nil, err
	}
	return table.Get(ctx, tx.Reader, id)
}

func requireRunIn(state *core.State, workspaceID string) error {
	if state.Run.WorkspaceID != workspaceID {
		return core.Errorf(core.Invalid, "runId: run %s is not in workspace %s", state.Run.ID, core.Clip(workspaceID, 80))
	}
	return nil
}

// addToRun is steer for new work, which only a run of an active workspace takes.
func (s *Service) addToRun(ctx context.Context, at Place, change func(*core.State) error) error {
	workspace, err := s.Workspace(ctx, at.WorkspaceID)
	if err != nil {
		return inField("workspaceId", err)
	}
	if err := refuseArchived(workspace); err != nil {
		return err
	}
	if _, err := s.store.Lease(ctx, at.RunID); err != nil {
		return inField("runId", err)
	}
	err = s.steer(ctx, at.RunID, func(state *core.State) error {
		if err := requireRunIn(state, at.WorkspaceID); err != nil {
			return err
		}
		return change(state)
	})
	return err
}
