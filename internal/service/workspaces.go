package service

import (
	"context"
	"path/filepath"

	"routa/internal/core"
	"routa/internal/store"
)

func newRecord(tx *store.Tx, workspaceID string) core.Record {
	return core.Record{ID: store.NewID(), WorkspaceID: workspaceID, CreatedAt: tx.Now, UpdatedAt: tx.Now}
}

// findCodebase returns a repository's codebase in its oldest active workspace, else in an archived one, else nil.
func findCodebase(ctx context.Context, r store.Reader, repoPath string) (*core.Codebase, error) {
	codebases, err := store.Codebases.List(ctx, r, Filter{RepoPath: repoPath})
	if err != nil || len(codebases) == 0 {
		return nil, err
	}
	for _, codebase := range codebases {
		if workspace, err := store.Workspaces.Get(ctx, r, codebase.WorkspaceID); err != nil || workspace.Status == core.WorkspaceActive {
			return codebase, err
		}
	}
	return codebases[0], nil
}

// ensureCodebase finds a repository's codebase, or makes it one in a workspace of its own.
func ensureCodebase(ctx context.Context, tx *store.Tx, repoPath string) (*core.Codebase, error) {
	if codebase, err := findCodebase(ctx, tx.Reader, repoPath); codebase != nil || err != nil {
		return codebase, err
	}
	name := filepath.Base(repoPath)
	workspace := &core.Workspace{Record: newRecord(tx, ""), Title: name, Status: core.WorkspaceActive, Metadata: map[string]string{}}
	if err := store.Workspaces.Insert(ctx, tx, workspace); err != nil {
		return nil, err
	}
	codebase := &core.Codebase{Record: newRecord(tx, workspace.ID), RepoPath: repoPath, Label: name, IsDefault: true, SourceType: "local"}
	return codebase, store.Codebases.Insert(ctx, tx, codebase)
}

// codebaseFor returns the named codebase of a workspace, or with "" its default one.
func (s *Service) codebaseFor(ctx context.Context, workspaceID, codebaseID string) (*core.Codebase, error) {
	if _, err := store.Workspaces.Get(ctx, s.store.Reader, workspaceID); err != nil {
		return nil, err
	}
	codebases, err := store.Codebases.List(ctx, s.store.Reader, Filter{WorkspaceID: workspaceID})
	if err != nil {
		return nil, err
	}
	for _, codebase := range codebases {
		if codebase.ID == codebaseID || codebaseID == "" && codebase.IsDefault {
			return codebase, nil
		}
	}
	if codebaseID != "" {
		return nil, core.Errorf(core.NotFound, "codebaseId: workspace %s has no codebase %q. See them with: routa workspace get %[1]s", workspaceID, core.Clip(codebaseID, 80))
	}
	return nil, core.Errorf(core.Invalid, "workspaceId: workspace %s has no codebase to work on. Add one with: routa workspace add-codebase %[1]s PATH", workspaceID)
}

func requireActive(ctx context.Context, tx *store.Tx, workspaceID string) error {
	workspace, err := store.Workspaces.Lock(ctx, tx, workspaceID)
	if err == nil && workspace.Status != core.WorkspaceActive {
		return core.Errorf(core.Conflict, "Workspace %s is archived, and takes no new work. Open it again with: routa workspace unarchive %[1]s", workspaceID)
	}
	return err
}
