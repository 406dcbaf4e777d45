package service

import (
	"context"
	"io"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/git"
)

// openRun returns a run with a repository that holds its tip. The user's own clone spares making a cache.
func (s *Service) openRun(ctx context.Context, runID string) (*core.State, *git.Repository, error) {
	state, err := s.State(ctx, runID)
	if err != nil {
		return nil, nil, err
	}
	if state.Run.Travels() {
		if repo, err := s.usersClone(ctx, &state.Run, state.Run.RepoPath); repo != nil && err == nil {
			return state, repo, nil
		}
	}
	repo, err := s.repository(ctx, &state.Run, state.Run.Tip)
	return state, repo, err
}

// Diff writes what has landed in a run, or for one of its tasks; with stat, only a summary.
func (s *Service) Diff(ctx context.Context, w io.Writer, runID, taskID string, stat bool) error {
	state, repo, err := s.openRun(ctx, runID)
	if err != nil {
		return err
	}
	span := state.Span()
	if taskID != "" {
		task := state.Tasks.Get(taskID)
		if task == nil || !task.HasLanded() {
			return core.Errorf(core.NotFound, "Run %s has no landed task %q. See its tasks with: routa status %[1]s", runID, core.Clip(taskID, 80))
		}
		span = state.SpanOf(task)
	}
	return repo.Diff(ctx, w, span, stat)
}

// DiffPart returns at most limit bytes of a run's diff from an offset, and the size of the whole.
func (s *Service) DiffPart(ctx context.Context, runID string, offset, limit int) (part []byte, size int, err error) {
	w := window{from: offset, limit: limit}
	err = s.Diff(ctx, &w, runID, "", false)
	return w.kept, w.size, err
}

// window keeps one stretch of what is written to it.
type window struct {
	from, limit, size int
	kept              []byte
}

func (w *window) Write(data []byte) (int, error) {
	rest := data[min(max(w.from-w.size, 0), len(data)):]
	w.kept = append(w.kept, rest[:min(len(rest), w.limit-len(w.kept))]...)
	w.size += len(data)
	return len(data), nil
}

// Applied says what Apply did.
type Applied struct {
	RunID    string `json:"runId"`
	RepoPath string `json:"repoPath"`
	Into     string `json:"into"` // the user's branch; "" if HEAD is detached
	Commit   string `json:"commit"`
	Changed  bool   `json:"changed"`
}

// Apply merges a run into the branch that the user has checked out. Only force applies one that is not verified.
func (s *Service) Apply(ctx context.Context, runID string, force bool) (Applied, error) {
	return s.ApplyIn(ctx, "", runID, force)
}

// ApplyIn is Apply for a user who stands in dir. If that is another work tree of the run's
// repository, or a clone of its remote, the run goes there.
func (s *Service) ApplyIn(ctx context.Context, dir, runID string, force bool) (Applied, error) {
	applied := Applied{RunID: runID}
	if err := requireUser(ctx); err != nil {
		return applied, err
	}
	state, err := s.State(ctx, runID)
	if err != nil {
		return applied, err
	}
	if state.Run.Status != core.RunCompleted && !force {
		return applied, core.Errorf(core.Conflict, "Run %s is %s, so %s. See what it needs with: routa status %[1]s\nTo take what has landed anyway: routa apply %[1]s --force", runID, state.Run.Status, state.Run.Shortfall())
	}
	repo, err := s.applyTarget(ctx, &state.Run, dir)
	if err != nil {
		return applied, err
	}
	applied.RepoPath = repo.Root
	if applied.Into, err = repo.CurrentBranch(ctx); err != nil {
		return applied, err
	}
	applied.Commit, applied.Changed, err = repo.Apply(ctx, runID, state.Run.Branch, state.Run.Tip)
	return applied, err
}

func (s *Service) applyTarget(ctx context.Context, run *core.Run, dir string) (*git.Repository, error) {
	if run.Travels() {
		repo, err := s.usersClone(ctx, run, dir, run.RepoPath)
		if repo == nil {
			err = core.Errorf(core.Conflict, "There is no clone of %s here to merge into. The work is on its branch %s. In a clone of it, run: routa apply %s", run.Remote, run.Branch, run.ID)
		}
		return repo, err
	}
	repo, err := git.Open(ctx, run.RepoPath)
	if dir == "" {
		return repo, err
	}
	switch here, outside := git.Open(ctx, dir); {
	case outside != nil:
	case err == nil && here.GitDir == repo.GitDir, err != nil && here.Began(ctx, run.ID): // the run's own work tree may be removed
		return here, nil
	}
	return repo, err
}

// Report returns Markdown that puts a run's criteria beside their evidence.
func (s *Service) Report(ctx context.Context, runID string) (string, error) {
	state, repo, err := s.openRun(ctx, runID)
	if err != nil {
		return "", err
	}
	return s.report(ctx, repo, state)
}

func (s *Service) report(ctx context.Context, repo *git.Repository, state *core.State) (string, error) {
	evidence, err := s.Evidence(ctx, repo, state, state.Span())
	return brief.Report(state, evidence), err
}

// Evidence gathers what Routa itself knows of some of a run's work.
func (s *Service) Evidence(ctx context.Context, repo *git.Repository, state *core.State, span core.Span) (brief.Evidence, error) {
	evidence := brief.Evidence{From: span.From, To: span.To}
	changes, err := repo.Changes(ctx, span)
	if err != nil {
		return evidence, err
	}
	for _, change := range changes {
		evidence.Files = append(evidence.Files, brief.File{Path: change.Path, Added: change.Kind == 'A', Deleted: change.Kind == 'D'})
	}
	evidence.Receipts, err = s.Receipts(ctx, state.Run.ID, "")
	return evidence, err
}
