package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	workspaceBody struct {
		Workspace *core.Workspace  `json:"workspace"`
		Codebases []*core.Codebase `json:"codebases"`
	}
	workspaceList struct {
		Workspaces []*core.Workspace `json:"workspaces"`
		More
	}
	codebaseBody struct {
		Codebase *core.Codebase `json:"codebase"`
	}
	codebaseList struct {
		Codebases []*core.Codebase `json:"codebases"`
	}
)

func (a *api) workspaceRoutes() {
	withCodebases := func(ctx context.Context, workspace *core.Workspace, err error) (workspaceBody, error) {
		if err != nil {
			return workspaceBody{}, err
		}
		codebases, err := a.svc.Codebases(ctx, workspace.ID)
		return workspaceBody{workspace, codebases}, err
	}
	update := func(ctx context.Context, id string, change service.WorkspaceChange) (workspaceBody, error) {
		workspace, err := a.svc.UpdateWorkspace(ctx, id, change)
		return withCodebases(ctx, workspace, err)
	}

	route(a, "GET /workspaces", "listWorkspaces", "List workspaces", func(ctx context.Context, in *struct {
		Status string `query:"status"`
		Paging
	}) (workspaceList, error) {
		workspaces, next, err := a.svc.Workspaces(ctx, Listing{Status: in.Status, Paging: in.Paging}.filter())
		return workspaceList{workspaces, More{next}}, err
	})
	route(a, "POST /workspaces", "createWorkspace", "Make a workspace", func(ctx context.Context, in *posted[service.NewWorkspace]) (workspaceBody, error) {
		workspace, err := a.svc.CreateWorkspace(ctx, in.Body)
		return withCodebases(ctx, workspace, err)
	})
	route(a, "GET /workspaces/{id}", "getWorkspace", "Get a workspace with its codebases", func(ctx context.Context, in *ByID) (workspaceBody, error) {
		workspace, err := a.svc.Workspace(ctx, in.ID)
		return withCodebases(ctx, workspace, err)
	})
	route(a, "PATCH /workspaces/{id}", "updateWorkspace", "Change a workspace", func(ctx context.Context, in *postedTo[service.WorkspaceChange]) (workspaceBody, error) {
		return update(ctx, in.ID, in.Body)
	})
	route(a, "POST /workspaces/{id}/archive", "archiveWorkspace", "Close a workspace to new work", func(ctx context.Context, in *maybePostedTo[struct {
		Archived *bool `json:"archived,omitempty" doc:"false opens it again"`
	}]) (workspaceBody, error) {
		status := core.WorkspaceArchived
		if archived := in.body().Archived; archived != nil && !*archived {
			status = core.WorkspaceActive
		}
		return update(ctx, in.ID, service.WorkspaceChange{Status: string(status)})
	})
	route(a, "POST /workspaces/{id}/unarchive", "unarchiveWorkspace", "Open a workspace again", func(ctx context.Context, in *ByID) (workspaceBody, error) {
		return update(ctx, in.ID, service.WorkspaceChange{Status: string(core.WorkspaceActive)})
	})
	route(a, "DELETE /workspaces/{id}", "deleteWorkspace", "Delete a workspace's records; its repositories stay", func(ctx context.Context, in *ByID) (deleted, error) {
		return deleted{true}, a.svc.DeleteWorkspace(ctx, in.ID)
	})
}

func (a *api) codebaseRoutes() {
	type OfWorkspace struct {
		ByID
		CodebaseID string `path:"codebaseId"`
	}
	route(a, "GET /workspaces/{id}/codebases", "listCodebases", "List a workspace's codebases", func(ctx context.Context, in *ByID) (codebaseList, error) {
		codebases, err := a.svc.Codebases(ctx, in.ID)
		return codebaseList{codebases}, err
	})
	route(a, "POST /workspaces/{id}/codebases", "createCodebase", "Add a git repository to a workspace", func(ctx context.Context, in *postedTo[service.NewCodebase]) (codebaseBody, error) {
		codebase, err := a.svc.AddCodebase(ctx, in.ID, in.Body)
		return codebaseBody{codebase}, err
	})
	route(a, "PATCH /workspaces/{id}/codebases/{codebaseId}", "updateCodebase", "Change a codebase, or make it the default", func(ctx context.Context, in *struct {
		OfWorkspace
		Body service.CodebaseChange
	}) (codebaseBody, error) {
		codebase, err := a.svc.UpdateCodebase(ctx, in.ID, in.CodebaseID, in.Body)
		return codebaseBody{codebase}, err
	})
	route(a, "DELETE /workspaces/{id}/codebases/{codebaseId}", "deleteCodebase", "Take a repository out of a workspace", func(ctx context.Context, in *OfWorkspace) (deleted, error) {
		return deleted{true}, a.svc.RemoveCodebase(ctx, in.ID, in.CodebaseID)
	})
}
