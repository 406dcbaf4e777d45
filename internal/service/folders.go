package service

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
)

// TypedPath reads a folder's path that the user typed where there is no shell and no current folder.
func TypedPath(path string) (string, error) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(path) {
		return "", core.Errorf(core.Invalid, "Give the repository's whole path, which starts with / or ~/")
	}
	return path, nil
}

// FoldersOf lists where the runs of the repository that dir lies in may have begun: all its work trees.
func FoldersOf(ctx context.Context, dir string) ([]string, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(repo.GitDir, "worktrees")); err != nil { // which spares asking git
		return []string{repo.Root}, nil
	}
	return repo.Folders(ctx)
}

// RepositoryOf returns the root of the repository that dir lies in.
func RepositoryOf(ctx context.Context, dir string) (string, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return "", err
	}
	return repo.Root, nil
}

// FindCodebase returns the codebase of the repository that dir lies in, or nil.
func (s *Service) FindCodebase(ctx context.Context, dir string) (*core.Codebase, error) {
	root, err := RepositoryOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	return findCodebase(ctx, s.store.Reader, root)
}

// CodebaseOf returns the codebase of the repository that dir lies in. If no workspace has it, one is made.
func (s *Service) CodebaseOf(ctx context.Context, dir string) (*core.Codebase, error) {
	root, err := RepositoryOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	codebase, err := findCodebase(ctx, s.store.Reader, root)
	if codebase == nil && err == nil {
		err = s.write(ctx, func(tx *store.Tx) error {
			codebase, err = s.ensureCodebase(ctx, tx, root)
			return err
		})
	}
	return codebase, err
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
func (s *Service) ensureCodebase(ctx context.Context, tx *store.Tx, repoPath string) (*core.Codebase, error) {
	if err := tx.LockName(ctx, repoPath); err != nil { // or two first callers would make a workspace each
		return nil, err
	}
	if codebase, err := findCodebase(ctx, tx.Reader, repoPath); codebase != nil || err != nil {
		return codebase, err
	}
	workspace, err := createWorkspace(ctx, tx, NewWorkspace{Title: cmp.Or(core.OneLine(filepath.Base(repoPath)), "Repository")})
	if err != nil {
		return nil, err
	}
	request := NewCodebase{RepoPath: repoPath}
	if s.Shared() {
		remote, err := s.findRemote(ctx, workspace.ID, &request)
		if err != nil {
			return nil, err
		}
		request.SourceURL = remote.URL // but not its credentials, which the user has not offered
	}
	return addCodebase(ctx, tx, workspace.ID, request)
}
