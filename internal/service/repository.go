package service

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"

	"routa/internal/core"
	"routa/internal/git"
)

func (s *Service) cachesDir() string { return filepath.Join(s.Home, "caches") }

// cacheOf returns this machine's cache of a remote. Without a login, it has the workspace's.
func (s *Service) cacheOf(ctx context.Context, workspaceID string, remote git.Remote) (_ *git.Cache, err error) {
	if remote.Login == "" {
		if remote.Login, err = s.store.RemoteLogin(ctx, workspaceID, remote.URL); err != nil {
			return nil, err
		}
	}
	return git.NewCache(s.cachesDir(), remote)
}

// repository returns the repository that holds a run's commits on this machine: the user's or, if
// the run travels, the cache of its remote. That is fetched, unless it has the commit enough.
func (s *Service) repository(ctx context.Context, run *core.Run, enough string) (*git.Repository, error) {
	if !run.Travels() {
		return git.Open(ctx, run.RepoPath)
	}
	cache, err := s.cacheOf(ctx, run.WorkspaceID, git.Remote{URL: run.Remote})
	if err == nil && (enough == "" || !cache.Has(ctx, enough)) {
		err = cache.Fetch(ctx, run.ID)
	}
	if err != nil {
		return nil, err
	}
	return cache.Open(ctx, run.Base)
}

// Repository returns the repository in which the lease's holder works. Earlier hosts can no longer push to its remote.
func (l *Lease) Repository(ctx context.Context, run *core.Run) (*git.Repository, error) {
	repo, err := l.service.repository(ctx, run, "")
	if err != nil || !run.Travels() {
		return repo, err
	}
	return repo, repo.Claim(ctx, run.ID, l.held.Epoch, func() error {
		_, err := l.State(ctx)
		return err
	})
}

// usersClone returns the first of the folders that is a clone of a run's remote, with the run's tip in it, or nil.
func (s *Service) usersClone(ctx context.Context, run *core.Run, dirs ...string) (*git.Repository, error) {
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		repo, err := git.Open(ctx, dir)
		if err != nil { // it is on another machine
			continue
		}
		if remote, ok := repo.CloneOf(ctx, run.Remote); ok && repo.Has(ctx, run.Tip) {
			return repo, nil
		} else if ok {
			return repo, repo.FetchRun(ctx, remote, run.ID)
		}
	}
	return nil, nil
}

// rootOf is the folder whose .routa holds a run's specialists. That of a cache may not be on this machine yet.
func (s *Service) rootOf(run *core.Run) string {
	if !run.Travels() {
		return run.RepoPath
	}
	return git.CacheRoot(s.cachesDir(), run.Remote, run.Base)
}

// Carrier names this home, for as long as it keeps the caches that its checkouts borrow from.
func (s *Service) Carrier() (string, error) {
	link := filepath.Join(s.cachesDir(), "id")
	if err := os.MkdirAll(s.cachesDir(), 0o700); err != nil {
		return "", err
	}
	_ = os.Symlink(rand.Text(), link) // a link appears whole, and the first one stays
	return os.Readlink(link)
}

// CanHost says why this machine lacks what a run needs: its repository, or an agent that it will start.
func (s *Service) CanHost(ctx context.Context, state *core.State) error {
	if run := &state.Run; !run.Travels() {
		if repo, err := git.Open(ctx, run.RepoPath); err != nil || !repo.Began(ctx, run.ID) {
			return core.Errorf(core.NotFound, "Its repository %s is not on this machine", run.RepoPath)
		}
	}
	if !state.Run.Status.Working() {
		return nil
	}
	staff, err := s.Staff(ctx, &state.Run)
	if err != nil {
		return err
	}
	return staff.canStart(state)
}
