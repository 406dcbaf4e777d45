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

// Receipts lists a run's receipts, or one task's, oldest first.
func (s *Service) Receipts(ctx context.Context, runID, taskID string) ([]*core.Receipt, error) {
	return store.Receipts.List(ctx, s.store.Reader, Filter{RunID: runID, TaskID: taskID})
}

// Approve approves a run's plan or its revision. A revision other than zero is the one that the user saw.
func (s *Service) Approve(ctx context.Context, runID string, revision int, options core.Options) error {
	return s.carryOn(ctx, runID, options, func(state *core.State) error { return state.Approve(revision) })
}

// Reply gives the user's words to an agent of the run, or with "" to its lead.
func (s *Service) Reply(ctx context.Context, runID, agentID, text string, options core.Options) error {
	return s.carryOn(ctx, runID, options, func(state *core.State) error {
		agent, err := state.FindAgent(cmp.Or(agentID, state.Run.LeadID))
		if err != nil {
			return err
		}
		return state.Reply(agent, text)
	})
}

// Resume lets a run go on.
func (s *Service) Resume(ctx context.Context, runID string, options core.Options) error {
	return s.carryOn(ctx, runID, options, (*core.State).Resume)
}

// carryOn applies a decision after which the run may work again, with the options that the user adds.
func (s *Service) carryOn(ctx context.Context, runID string, options core.Options, decision func(*core.State) error) error {
	if err := options.Check(); err != nil {
		return err
	}
	before, err := s.State(ctx, runID)
	if err != nil {
		return err
	}
	hosted, err := s.Hosted(ctx, runID)
	if err == nil && !hosted && !before.Run.Options.NoSandbox {
		options, err = s.admit(options)
	}
	if err != nil {
		return err
	}
	staff, err := s.Staff(ctx, &before.Run)
	if err != nil {
		return err
	}
	if options.Provider != "" {
		provider, err := staff.providerFor(before.Lead().Role, options.Provider)
		if err != nil {
			return err
		}
		options.Provider = provider.Name
	}
	return s.steer(ctx, runID, func(state *core.State) error {
		state.Choose(options, staff.Config.Limits)
		return decision(state)
	})
}

// Pause stops a run's agents, and keeps its work.
func (s *Service) Pause(ctx context.Context, runID string) error {
	return s.steer(ctx, runID, func(state *core.State) error {
		state.Pause("Paused by the user.")
		return nil
	})
}

// StopAgent ends one agent's work. Stopping one that has stopped is not an error.
func (s *Service) StopAgent(ctx context.Context, runID, agentID string) error {
	return s.steer(ctx, runID, func(state *core.State) error {
		agent, err := state.FindAgent(agentID)
		if err == nil {
			state.StopAgent(agent)
		}
		return err
	})
}

// Answer decides an agent's permission request.
func (s *Service) Answer(ctx context.Context, runID, permissionID string, allow bool) error {
	return s.steer(ctx, runID, func(state *core.State) error { return state.Answer(permissionID, allow) })
}
