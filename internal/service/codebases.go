package service

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
)

// NewCodebase describes a repository that joins a workspace, by its folder or by its remote.
type NewCodebase struct {
	RepoPath  string `json:"repoPath,omitempty" doc:"An absolute path in a git repository"`
	SourceURL string `json:"sourceUrl,omitempty" doc:"Instead of repoPath, on Postgres: a git remote. Credentials in it are kept, and never shown"`
	Branch    string `json:"branch,omitempty" doc:"Where runs start; HEAD if empty"`
	Label     string `json:"label,omitempty"`
	IsDefault bool   `json:"isDefault,omitempty" doc:"A workspace's first codebase always is"`
}

// CodebaseChange changes the fields that it sets.
type CodebaseChange struct {
	Branch    *string `json:"branch,omitempty"`
	Label     *string `json:"label,omitempty"`
	IsDefault bool    `json:"isDefault,omitempty" doc:"true makes it the default instead of another"`
}

// Codebases lists a workspace's codebases.
func (s *Service) Codebases(ctx context.Context, workspaceID string) ([]*core.Codebase, error) {
	if _, err := s.Workspace(ctx, workspaceID); err != nil {
		return nil, err
	}
	return store.Codebases.List(ctx, s.store.Reader, Filter{WorkspaceID: workspaceID})
}

func checkNames(branch, label string) error {
	return cmp.Or(core.CheckSize("branch", branch, core.MaxTitleBytes), core.CheckSize("label", label, core.MaxTitleBytes))
}

// checkCodebase returns the root of the repository that a codebase is to stand for.
func checkCodebase(ctx context.Context, repoPath, branch, label string) (string, error) {
	err := cmp.Or(core.Require("repoPath", repoPath, 4096), checkNames(branch, label))
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(repoPath) {
		if IsRemote(repoPath) { // it may hold credentials
			return "", core.Errorf(core.Invalid, "repoPath must be an absolute path. Give a remote's URL as sourceUrl")
		}
		return "", core.Errorf(core.Invalid, "repoPath must be an absolute path, not %q", core.Clip(repoPath, 80))
	}
	repo, err := git.Open(ctx, repoPath)
	if err != nil {
		return "", inField("repoPath", err)
	}
	if branch != "" {
		_, err = repo.Base(ctx, core.Storable(branch))
	}
	return repo.Root, inField("branch", err)
}

// AddCodebase adds a repository to a workspace.
func (s *Service) AddCodebase(ctx context.Context, workspaceID string, request NewCodebase) (codebase *core.Codebase, err error) {
	request.Branch = strings.TrimSpace(request.Branch)
	remote, err := s.findRemote(ctx, workspaceID, &request)
	if err != nil {
		return nil, err
	}
	if request.SourceURL = remote.URL; request.RepoPath == "" {
		request.Label = cmp.Or(core.OneLine(request.Label), remote.Name())
	}
	err = s.write(ctx, func(tx *store.Tx) error {
		if err := requireActive(ctx, tx, workspaceID); err != nil {
			return err
		}
		if err := keepLogin(ctx, tx, workspaceID, remote); err != nil {
			return err
		}
		codebase, err = addCodebase(ctx, tx, workspaceID, request)
		return err
	})
	return codebase, err
}

func addCodebase(ctx context.Context, tx *store.Tx, workspaceID string, request NewCodebase) (*core.Codebase, error) {
	others, err := store.Codebases.List(ctx, tx.Reader, Filter{WorkspaceID: workspaceID})
	if err != nil {
		return nil, err
	}
	for _, other := range others {
		if other.Location() == cmp.Or(request.RepoPath, request.SourceURL) {
			return nil, core.Errorf(core.Conflict, "repoPath: %s is codebase %s of this workspace already. See it with: routa workspace get %s", other.Location(), other.ID, workspaceID)
		}
	}
	codebase := &core.Codebase{
		Record: newRecord(tx, workspaceID), RepoPath: request.RepoPath, Branch: request.Branch,
		Label: cmp.Or(core.OneLine(request.Label), filepath.Base(request.RepoPath)), SourceType: "local", SourceURL: request.SourceURL,
	}
	if codebase.RepoPath == "" {
		codebase.SourceType = "git"
	}
	if err := store.Codebases.Insert(ctx, tx, codebase); err != nil || len(others) > 0 && !request.IsDefault {
		return codebase, err
	}
	return codebase, makeDefault(ctx, tx, codebase, append(others, codebase))
}

func makeDefault(ctx context.Context, tx *store.Tx, chosen *core.Codebase, all []*core.Codebase) error {
	for _, codebase := range all {
		if codebase.IsDefault != (codebase == chosen) {
			codebase.IsDefault = codebase == chosen
			if err := store.Codebases.Update(ctx, tx, codebase); err != nil {
				return err
			}
		}
	}
	return nil
}

// changeCodebase runs change on a codebase and all of its workspace, while nobody else can.
func (s *Service) changeCodebase(ctx context.Context, workspaceID, id string, change func(tx *store.Tx, codebase *core.Codebase, all []*core.Codebase) error) error {
	return s.write(ctx, func(tx *store.Tx) error {
		if _, err := store.Workspaces.Lock(ctx, tx, workspaceID); err != nil {
			return err
		}
		all, err := store.Codebases.List(ctx, tx.Reader, Filter{WorkspaceID: workspaceID})
		if err != nil {
			return err
		}
		i := slices.IndexFunc(all, func(c *core.Codebase) bool { return c.ID == id })
		if i < 0 {
			return noSuchCodebase(workspaceID, id)
		}
		return change(tx, all[i], all)
	})
}

func noSuchCodebase(workspaceID, id string) error {
	return core.Errorf(core.NotFound, "codebaseId: workspace %s has no codebase %q. See them with: routa workspace get %[1]s", workspaceID, core.Clip(id, 80))
}

// UpdateCodebase changes a codebase's branch or label, or makes it the default.
func (s *Service) UpdateCodebase(ctx context.Context, workspaceID, id string, change CodebaseChange) (*core.Codebase, error) {
	codebase, err := s.codebaseFor(ctx, workspaceID, id)
	if err != nil {
		return nil, err
	}
	branch, label := strings.TrimSpace(*cmp.Or(change.Branch, &codebase.Branch)), core.OneLine(*cmp.Or(change.Label, &codebase.Label))
	if err := s.checkChange(ctx, codebase, branch, label); err != nil {
		return nil, err
	}
	err = s.changeCodebase(ctx, workspaceID, id, func(tx *store.Tx, locked *core.Codebase, all []*core.Codebase) error {
		codebase = locked
		codebase.Branch, codebase.Label = branch, cmp.Or(label, codebase.Label)
		if err := store.Codebases.Update(ctx, tx, codebase); err != nil || !change.IsDefault {
			return err
		}
		return makeDefault(ctx, tx, codebase, all)
	})
	return codebase, err
}

func (s *Service) checkChange(ctx context.Context, codebase *core.Codebase, branch, label string) error {
	if err := checkNames(branch, label); err != nil || branch == codebase.Branch {
		return err
	}
	changed := *codebase
	changed.Branch = core.Storable(branch)
	_, _, err := s.openCodebase(ctx, &changed)
	return inField("branch", err)
}

// RemoveCodebase takes a repository out of a workspace, and leaves it and its runs as they are.
// If it was the default, the oldest of the others becomes that.
func (s *Service) RemoveCodebase(ctx context.Context, workspaceID, id string) error {
	return s.changeCodebase(ctx, workspaceID, id, func(tx *store.Tx, codebase *core.Codebase, all []*core.Codebase) error {
		others := slices.DeleteFunc(all, func(c *core.Codebase) bool { return c == codebase })
		if err := dropLogin(ctx, tx, codebase, others); err != nil {
			return err
		}
		if err := store.Codebases.Delete(ctx, tx, id); err != nil || !codebase.IsDefault || len(others) == 0 {
			return err
		}
		return makeDefault(ctx, tx, others[0], others)
	})
}

// codebaseFor returns the named codebase of a workspace, or with "" its default one.
func (s *Service) codebaseFor(ctx context.Context, workspaceID, codebaseID string) (*core.Codebase, error) {
	codebases, err := s.Codebases(ctx, workspaceID)
	if err != nil {
		return nil, inField("workspaceId", err)
	}
	for _, codebase := range codebases {
		if codebase.ID == codebaseID || codebaseID == "" && codebase.IsDefault {
			return codebase, nil
		}
	}
	if codebaseID != "" {
		return nil, noSuchCodebase(workspaceID, codebaseID)
	}
	return nil, core.Errorf(core.Invalid, "workspaceId: workspace %s has no codebase to work on. Add one with: routa workspace add-codebase %[1]s PATH", workspaceID)
}
