package service

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
)

// NewRunID makes the id of a run that has yet to start.
func NewRunID() string { return store.NewID() }

var runIDForm = regexp.MustCompile(`^[a-z2-7]{12}$`)

// IsUnusedRunID reports whether NewRunID may have made an id, and no run in dir's repository has had it.
func IsUnusedRunID(ctx context.Context, dir, id string) bool {
	repo, err := git.Open(ctx, dir)
	return err == nil && runIDForm.MatchString(id) && !repo.Began(ctx, id)
}

// SoleWorkspace returns the id of the one active workspace, for a request that names none.
func (s *Service) SoleWorkspace(ctx context.Context) (string, error) {
	active, _, err := s.Workspaces(ctx, Filter{Status: "active", Limit: 2})
	switch {
	case err != nil:
		return "", err
	case len(active) == 0:
		return "", core.Errorf(core.Invalid, "There is no workspace yet. Make one with: routa workspace create")
	case len(active) > 1:
		return "", core.Errorf(core.Invalid, "There are several workspaces, so name one as metadata.workspaceId. List them with: routa workspace list")
	}
	return active[0].ID, nil
}

var yesPhrases = strings.Split("y,yes,yes please,approve,approved,i approve,approve it,approve the plan,i approve the plan,go ahead,proceed,looks good,lgtm", ",")

// IsYes reports whether a text is a yes and nothing else. "Yes, but" and "yes?" are not.
func IsYes(text string) bool {
	said := false
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",.!\n\uFEFF", r) }) {
		if phrase := strings.ToLower(core.OneLine(part)); phrase != "" {
			if said = slices.Contains(yesPhrases, phrase); !said {
				break
			}
		}
	}
	return said
}

// Respond takes the user's words where a door has nothing but words. A yes approves a plan that
// awaits it, if that is the revision that they saw, or resumes a paused run. All else is a reply.
func (s *Service) Respond(ctx context.Context, runID, text string, revision int) error {
	return s.carryOn(ctx, runID, core.Options{}, func(state *core.State) error {
		switch yes := IsYes(text); {
		case yes && state.Run.Status == core.RunAwaitingApproval:
			return state.Approve(revision)
		case yes && state.Run.Status == core.RunPaused:
			return state.Resume()
		}
		return state.Reply(state.Lead(), text)
	})
}

// RequireGuarded refuses to let the user's assistant steer a run in which its words would be acted
// on without the person's approval, or outside the sandbox.
func RequireGuarded(run *core.Run) error {
	if run.Options.AutoApprove || run.Options.NoSandbox {
		return core.Errorf(core.Forbidden, "Run %s has --yes or --no-sandbox, so only the user steers it. Ask them to type `routa reply %[1]s` or `routa resume %[1]s`, or call start_run", run.ID)
	}
	return nil
}

// Await waits until a run's state is as wanted.
func (s *Service) Await(ctx context.Context, runID string, wanted func(*core.State) bool) error {
	changed, stop := s.Watch(runID)
	defer stop()
	for {
		if state, err := s.State(ctx, runID); err != nil || wanted(state) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
	}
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
