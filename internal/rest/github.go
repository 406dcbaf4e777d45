package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	// InCodebase is a request about the files of a workspace's codebase, or of a repository's latest import.
	InCodebase struct {
		WorkspaceID string `query:"workspaceId"`
		CodebaseID  string `query:"codebaseId" doc:"The workspace's default one if empty"`
		Owner       string `query:"owner" doc:"With repo, instead of workspaceId"`
		Repo        string `query:"repo"`
		Ref         string `query:"ref"`
	}

	treeBody struct {
		Commit string              `json:"commit"`
		Tree   []service.TreeEntry `json:"tree"`
	}
	fileBody struct {
		File service.File `json:"file"`
	}
	matchList struct {
		Matches   []service.Match `json:"matches"`
		Truncated bool            `json:"truncated" doc:"There are more than limit"`
	}
	pullRequestBody struct {
		PullRequest *service.PullRequest `json:"pullRequest"`
	}
)

func (a *api) files(ctx context.Context, in InCodebase) (*service.Files, error) {
	if (in.WorkspaceID == "") == (in.Owner == "" && in.Repo == "") {
		return nil, core.Errorf(core.Invalid, "Name the codebase once: with workspaceId, or with owner and repo")
	}
	if in.WorkspaceID != "" {
		return a.svc.Files(ctx, in.WorkspaceID, in.CodebaseID)
	}
	codebase, err := a.svc.ImportOf(ctx, service.GitHubSource{Owner: in.Owner, Repo: in.Repo, Ref: in.Ref})
	if err != nil {
		return nil, err
	}
	return a.svc.Files(ctx, codebase.WorkspaceID, codebase.ID)
}

func (a *api) githubRoutes() {
	route(a, "POST /github/import", "createImport", "Make a workspace of a repository on GitHub", func(ctx context.Context, in *posted[service.GitHubSource]) (workspaceBody, error) {
		codebase, err := a.svc.ImportWorkspace(ctx, in.Body)
		if err != nil {
			return workspaceBody{}, err
		}
		workspace, err := a.svc.Workspace(ctx, codebase.WorkspaceID)
		return workspaceBody{workspace, []*core.Codebase{codebase}}, err
	})
	route(a, "GET /github/tree", "getTree", "List a codebase's files and folders", func(ctx context.Context, in *struct {
		InCodebase
		Path    string `query:"path" doc:"A folder; the root if empty"`
		Shallow bool   `query:"shallow" doc:"Only what is in the folder itself"`
	}) (treeBody, error) {
		files, err := a.files(ctx, in.InCodebase)
		if err != nil {
			return treeBody{}, err
		}
		entries, err := files.List(ctx, in.Path, !in.Shallow)
		return treeBody{files.Commit, entries}, err
	})
	route(a, "GET /github/file", "getFile", "Read one of a codebase's files", func(ctx context.Context, in *struct {
		InCodebase
		Path string `query:"path" required:"true"`
	}) (fileBody, error) {
		files, err := a.files(ctx, in.InCodebase)
		if err != nil {
			return fileBody{}, err
		}
		file, err := files.Read(ctx, in.Path)
		return fileBody{file}, err
	})
	route(a, "GET /github/search", "searchFiles", "Find a text in a codebase's paths and files", func(ctx context.Context, in *struct {
		InCodebase
		Text  string `query:"q" required:"true" doc:"Plain text, in any letter case"`
		Limit int    `query:"limit" minimum:"1" maximum:"10000" doc:"100 without it"`
	}) (matchList, error) {
		files, err := a.files(ctx, in.InCodebase)
		if err != nil {
			return matchList{}, err
		}
		matches, more, err := files.Search(ctx, in.Text, in.Limit)
		return matchList{matches, more}, err
	})
	route(a, "POST /runs/{id}/pr", "openPullRequest", "Push a run, and open or update its pull request", func(ctx context.Context, in *maybePostedTo[service.NewPullRequest]) (pullRequestBody, error) {
		pull, err := a.svc.OpenPullRequest(ctx, in.ID, in.body())
		return pullRequestBody{pull}, err
	})
}
