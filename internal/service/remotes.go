package service

import (
	"context"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
)

// IsRemote tells a remote's URL from a folder as git does: by a colon before any slash.
func IsRemote(text string) bool {
	first, _, _ := strings.Cut(text, "/")
	return strings.Contains(first, ":")
}

// findRemote checks a new codebase, and returns its remote if other machines may need one.
func (s *Service) findRemote(ctx context.Context, workspaceID string, request *NewCodebase) (remote git.Remote, err error) {
	if request.SourceURL == "" {
		if request.RepoPath, err = checkCodebase(ctx, request.RepoPath, request.Branch, request.Label); err != nil || !s.Shared() {
			return remote, err
		}
		repo, err := git.Open(ctx, request.RepoPath)
		if err != nil {
			return remote, err
		}
		return repo.Origin(ctx)
	}
	switch {
	case request.RepoPath != "":
		return remote, core.Errorf(core.Invalid, "Give repoPath or sourceUrl, not both. A folder's remote is its origin")
	case !s.Shared():
		return remote, core.Errorf(core.Invalid, "sourceUrl: runs work from a remote only on Postgres. Clone it, and add the folder: routa workspace add-codebase PATH")
	}
	if remote, err = git.ParseRemote(request.SourceURL); err != nil {
		return remote, inField("sourceUrl", err)
	}
	if err := checkNames(request.Branch, request.Label); err != nil {
		return remote, err
	}
	_, _, err = s.openRemote(ctx, workspaceID, remote, core.Storable(request.Branch))
	return remote, inField("sourceUrl", err)
}

// keepLogin stores the credentials that came in a remote's URL, for every machine that works for the workspace.
func keepLogin(ctx context.Context, tx *store.Tx, workspaceID string, remote git.Remote) error {
	if remote.Login == "" {
		return nil
	}
	return tx.SetRemoteLogin(ctx, workspaceID, remote.URL, remote.Login)
}

// dropLogin forgets the credentials of a codebase that is removed, unless another one or an unfinished run needs them.
func dropLogin(ctx context.Context, tx *store.Tx, removed *core.Codebase, others []*core.Codebase) error {
	url := removed.Remote()
	if url == "" || slices.ContainsFunc(others, func(c *core.Codebase) bool { return c.Remote() == url }) {
		return nil
	}
	runs, err := store.Runs.List(ctx, tx.Reader, Filter{WorkspaceID: removed.WorkspaceID})
	if err != nil || slices.ContainsFunc(runs, func(run *core.Run) bool { return run.Remote == url && needsRemote(run) }) {
		return err
	}
	return tx.SetRemoteLogin(ctx, removed.WorkspaceID, url, "")
}

// needsRemote reports whether a run may have more to push.
func needsRemote(run *core.Run) bool { return !run.Status.Finished() || run.Published != run.Tip }
