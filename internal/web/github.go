package web

import (
	"net/http"

	"routa/internal/service"
)

func (a *app) githubRoutes() {
	a.page("/workspaces/{id}/files", a.filesPage)
	a.action("/github/import", func(r *http.Request) (string, error) {
		codebase, err := a.svc.ImportWorkspace(r.Context(), service.GitHubSource{URL: word(r, "url")})
		if err != nil {
			return "", err
		}
		return filesURL(codebase, ""), nil
	})
	a.steer("pr", func(r *http.Request, runID string) error {
		_, err := a.svc.OpenPullRequest(r.Context(), runID, service.NewPullRequest{Force: r.Form.Has("force")})
		return err
	})
}
