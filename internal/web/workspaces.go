package web

import (
	"net/http"

	"routa/internal/service"
)

func (a *app) workspaceRoutes() {
	a.section("Workspaces", "/workspaces", "w")
	a.page("/workspaces", func(r *http.Request) (page, error) {
		workspaces, _, err := a.svc.Workspaces(r.Context(), service.Filter{})
		return page{Title: "Workspaces", Section: "/workspaces", Body: workspacesView(workspaces)}, err
	})
	a.page("/workspaces/{id}", a.workspacePage)
	a.action("/workspaces", a.addRepository)
	a.action("/workspaces/{id}", func(r *http.Request) (string, error) {
		change := service.WorkspaceChange{Status: r.FormValue("status")}
		if r.Form.Has("title") {
			change.Title = new(field(r, "title"))
		}
		_, err := a.svc.UpdateWorkspace(r.Context(), r.PathValue("id"), change)
		return "", err
	})
	a.action("/workspaces/{id}/delete", func(r *http.Request) (string, error) {
		return "/workspaces", a.svc.DeleteWorkspace(r.Context(), r.PathValue("id"))
	})
	a.action("/workspaces/{id}/codebases", func(r *http.Request) (string, error) {
		if text := word(r, "repoPath"); service.IsRemote(text) {
			_, err := a.svc.AddCodebase(r.Context(), r.PathValue("id"), service.NewCodebase{SourceURL: text})
			return "", err
		}
		path, err := service.TypedPath(word(r, "repoPath"))
		if err == nil {
			_, err = a.svc.AddCodebase(r.Context(), r.PathValue("id"), service.NewCodebase{RepoPath: path})
		}
		return "", err
	})
	a.action("/workspaces/{id}/codebases/{codebase}", func(r *http.Request) (string, error) {
		change := service.CodebaseChange{Label: new(word(r, "label")), Branch: new(word(r, "branch")), IsDefault: r.Form.Has("default")}
		_, err := a.svc.UpdateCodebase(r.Context(), r.PathValue("id"), r.PathValue("codebase"), change)
		return "", err
	})
	a.action("/workspaces/{id}/codebases/{codebase}/remove", func(r *http.Request) (string, error) {
		return "", a.svc.RemoveCodebase(r.Context(), r.PathValue("id"), r.PathValue("codebase"))
	})
}

func (a *app) workspacePage(r *http.Request) (page, error) {
	workspace, err := a.svc.Workspace(r.Context(), r.PathValue("id"))
	if err != nil {
		return page{}, err
	}
	codebases, err := a.svc.Codebases(r.Context(), workspace.ID)
	return page{Title: workspace.Title, Section: "/workspaces", Body: workspaceView(workspace, codebases)}, err
}

func (a *app) addRepository(r *http.Request) (string, error) {
	path, err := service.TypedPath(word(r, "repoPath"))
	if err != nil {
		return "", err
	}
	codebase, err := a.svc.CodebaseOf(r.Context(), path)
	if err != nil {
		return "", err
	}
	return pathOf("workspaces", codebase.WorkspaceID), nil
}
