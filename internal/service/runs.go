package service

import (
	"context"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
)

// Filter narrows a list.
type Filter = store.Filter

// State returns a run's state, which is shared and must not be changed.
func (s *Service) State(ctx context.Context, runID string) (*core.State, error) {
	return s.store.State(ctx, runID)
}

// FindRun resolves a run's id or a unique prefix of one. With "" it is the latest run of the work tree that
// dir lies in or, if that has none, of its repository.
func (s *Service) FindRun(ctx context.Context, dir, ref string) (*core.Run, error) {
	filter := Filter{IDPrefix: strings.ToLower(strings.TrimSpace(ref)), Newest: true, Limit: 2}
	if filter.IDPrefix == "" {
		repo, err := git.Open(ctx, dir)
		if err != nil {
			return nil, err
		}
		filter.RepoPath, filter.Limit = repo.Root, 1
	}
	runs, err := store.Runs.List(ctx, s.store.Reader, filter)
	if err == nil && len(runs) == 0 && filter.IDPrefix == "" {
		runs, _, err = s.RunsOf(ctx, dir, Filter{Newest: true, Limit: 1})
	}
	switch {
	case err != nil:
		return nil, err
	case len(runs) == 1:
		return runs[0], nil
	case len(runs) > 1:
		return nil, core.Errorf(core.Invalid, "Several runs start with %q, such as %s and %s. Give more of the id", ref, runs[0].ID, runs[1].ID)
	case filter.IDPrefix == "":
		return nil, core.Errorf(core.NotFound, "This repository has no run yet. Start one with: routa -p \"your goal\"")
	}
	return nil, core.Errorf(core.NotFound, "There is no run %q. List them with: routa run list", core.Clip(ref, 80))
}

// Runs lists runs.
func (s *Service) Runs(ctx context.Context, f Filter) (runs []*core.Run, next string, err error) {
	return store.Runs.Page(ctx, s.store.Reader, f)
}

// CountRuns says how many runs have each status.
func (s *Service) CountRuns(ctx context.Context) (map[core.RunStatus]int, error) {
	return s.store.CountRuns(ctx)
}

// RunsOf lists the runs of the repository that dir lies in.
func (s *Service) RunsOf(ctx context.Context, dir string, f Filter) (runs []*core.Run, next string, err error) {
	if f.RepoPaths, err = FoldersOf(ctx, dir); err != nil {
		return nil, "", err
	}
	return s.Runs(ctx, f)
}

// Receipts lists a run's receipts, or one task's, oldest first.
func (s *Service) Receipts(ctx context.Context, runID, taskID string) ([]*core.Receipt, error) {
	return store.Receipts.List(ctx, s.store.Reader, Filter{RunID: runID, TaskID: taskID})
}

// ListRuns lists runs, newest first.
func (s *Service) ListRuns(ctx context.Context, f Filter) (runs []*core.Run, next string, err error) {
	f.IDPrefix, f.RunID, f.Newest = f.RunID, "", true
	return page(ctx, s, store.Runs, f, core.RunStatuses)
}

// ListReceipts lists the receipts of the run that f names, oldest first.
func (s *Service) ListReceipts(ctx context.Context, f Filter) (receipts []*core.Receipt, next string, err error) {
	if _, err := s.store.Lease(ctx, f.RunID); err != nil {
		return nil, "", err
	}
	return page(ctx, s, store.Receipts, f, []string{})
}
