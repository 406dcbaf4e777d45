package service

import (
	"cmp"
	"context"
	"fmt"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/git"
)

// source is where a new run starts.
type source struct {
	repo    *git.Repository
	remote  git.Remote // of a run that travels
	notices []string
}

// sourceOf settles a new run's repository and base, and whether it travels. Only a codebase's run
// that goes into a queue on Postgres can, so nothing else ever pushes.
func (s *Service) sourceOf(ctx context.Context, run *core.Run, codebase *core.Codebase, dir, ref string) (from source, err error) {
	if codebase != nil {
		run.WorkspaceID, run.RepoPath = codebase.WorkspaceID, codebase.RepoPath
		dir, ref = codebase.RepoPath, cmp.Or(ref, codebase.Branch)
		if dir == "" {
			return s.remoteSource(ctx, run, codebase, ref)
		}
	}
	mayTravel := codebase != nil && s.queue != nil && s.Shared()
	if from.repo, err = git.Open(ctx, dir); err != nil {
		if mayTravel && codebase.Remote() != "" { // the folder is another machine's
			return s.remoteSource(ctx, run, codebase, ref)
		}
		return from, err
	}
	run.RepoPath = from.repo.Root
	if dirty, _ := from.repo.Dirty(ctx); dirty { // only a notice depends on it
		from.notices = append(from.notices, "Your uncommitted changes are left out: the run starts from a commit, and does not touch your files.")
	}
	run.Base, err = from.repo.Base(ctx, ref)
	switch {
	case !mayTravel:
		return from, err
	case err != nil && codebase.Remote() != "": // such as the branch of a run that has travelled
		return s.remoteSource(ctx, run, codebase, ref)
	case err != nil:
		return from, err
	}
	if run.Stays, err = s.travelIfPossible(ctx, run, codebase, &from); run.Stays != "" {
		from.notices = append(from.notices, fmt.Sprintf("Only a server or worker on the machine that has %s can host this run, since %s. Nothing is pushed.", run.RepoPath, run.Stays))
	}
	return from, err
}

// travelIfPossible moves a source from the user's repository to the cache of its remote, or says why it stays.
func (s *Service) travelIfPossible(ctx context.Context, run *core.Run, codebase *core.Codebase, from *source) (stays string, err error) {
	remote, err := from.repo.Origin(ctx)
	if codebase.Remote() != "" {
		if _, same := from.repo.CloneOf(ctx, codebase.Remote()); !same {
			return "", core.Errorf(core.Conflict, "%s on this machine is no clone of the codebase's remote, %s. If the remote has moved, add the codebase anew after: routa workspace remove-codebase %s %s",
				run.RepoPath, codebase.Remote(), codebase.WorkspaceID, codebase.ID)
		}
	}
	if err != nil || remote.URL == "" {
		return "it has no remote", err
	}
	if settings, err := config.LoadRepository(run.RepoPath); err != nil || len(settings.Copy) > 0 {
		return "it copies files that are not in git", err
	}
	cache, err := s.cacheOf(ctx, run.WorkspaceID, remote)
	if err != nil {
		return "", err
	}
	switch err = cache.Fetch(ctx, ""); {
	case core.CodeOf(err) == core.Invalid:
		return "its remote has no branch yet", nil
	case err == nil:
		if stays, err = cache.Obstacle(ctx, run.Base); stays != "" || err != nil {
			return stays, err
		}
		if s.queue.Hosts() {
			err = cache.CanPush(ctx, run.ID, run.Base)
		}
	}
	if core.CodeOf(err) == core.Conflict && s.queue.Hosts() { // one server is of use without access to the remote
		return "this machine cannot push to " + remote.URL, nil
	}
	if err != nil {
		return "", err
	}
	run.Remote, from.remote = remote.URL, remote
	from.repo, err = cache.Open(ctx, run.Base)
	return "", err
}

// remoteSource is for a codebase of which this machine has only the remote.
func (s *Service) remoteSource(ctx context.Context, run *core.Run, codebase *core.Codebase, ref string) (from source, err error) {
	run.Remote = codebase.Remote()
	if from.repo, run.Base, err = s.openRemote(ctx, codebase.WorkspaceID, git.Remote{URL: run.Remote}, ref); err != nil {
		return from, err
	}
	if settings, _ := config.LoadRepository(from.repo.Root); len(settings.Copy) > 0 { // configure reports what is wrong with it
		from.notices = append(from.notices, "The files that .routa/config.yaml names under copy are left out: the run starts from the remote.")
	}
	return from, nil
}

// openCodebase returns a codebase's folder or else the cache of its remote, with the commit from which runs start.
func (s *Service) openCodebase(ctx context.Context, codebase *core.Codebase) (repo *git.Repository, base string, err error) {
	if codebase.RepoPath != "" {
		if repo, err = git.Open(ctx, codebase.RepoPath); err == nil {
			base, err = repo.Base(ctx, codebase.Branch)
		}
	}
	if base == "" && codebase.Remote() != "" {
		return s.openRemote(ctx, codebase.WorkspaceID, git.Remote{URL: codebase.Remote()}, codebase.Branch)
	}
	return repo, base, err
}

// openRemote returns the cache of a remote, and the commit that a ref names there now.
func (s *Service) openRemote(ctx context.Context, workspaceID string, remote git.Remote, ref string) (repo *git.Repository, base string, err error) {
	cache, err := s.cacheOf(ctx, workspaceID, remote)
	if err == nil {
		err = cache.Fetch(ctx, "")
	}
	if err == nil {
		base, err = cache.Resolve(ctx, ref)
	}
	if err != nil {
		return nil, "", err
	}
	if obstacle, err := cache.Obstacle(ctx, base); err != nil || obstacle != "" {
		return nil, "", cmp.Or(err, core.Errorf(core.Invalid, "A run cannot work from %s alone, since %s. Clone it on a server's machine, and start runs there after: routa workspace add-codebase PATH", remote, obstacle))
	}
	repo, err = cache.Open(ctx, base)
	return repo, base, err
}
