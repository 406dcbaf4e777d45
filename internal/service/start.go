package service

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
	"routa/internal/workflow"
)

// NewRun is the user's request for a run.
type NewRun struct {
	// Dir is a folder of the repository, whose workspace is found or made. Without it, the run is
	// in the named codebase, or else the workspace's default one.
	Dir                     string
	WorkspaceID, CodebaseID string

	Prompt     string
	Spec       string // the user's own, instead of the coordinator's
	Specialist string // of the lead
	Base       string // a ref; HEAD if empty
	Options    core.Options

	ID        string // from NewRunID, for a door that names a run before it starts
	ContextID string

	workflow *workflow.Definition
	task     *core.BackgroundTask // that it is the run of
	notices  []string
}

// NewRunID makes the id of a run that has yet to start.
func NewRunID() string { return store.NewID() }

var runIDForm = regexp.MustCompile(`^[a-z2-7]{12}$`)

// IsUnusedRunID reports whether NewRunID may have made an id, and no run in dir's repository has had it.
func IsUnusedRunID(ctx context.Context, dir, id string) bool {
	repo, err := git.Open(ctx, dir)
	return err == nil && runIDForm.MatchString(id) && !repo.Began(ctx, id)
}

// StartRun creates a run, which waits for a host. If anything about the request is wrong, nothing changes.
func (s *Service) StartRun(ctx context.Context, request NewRun) (state *core.State, err error) {
	if request.Prompt, err = goalOf(ctx, request.Prompt); err != nil {
		return nil, err
	}
	var plan core.Plan
	if request.Spec != "" {
		if plan, err = readOwnPlan(request.Spec); err != nil {
			return nil, err
		}
		request.Prompt = cmp.Or(request.Prompt, plan.Goal, plan.Title, plan.Tasks[0].Title)
	}
	if err := errors.Join(core.Require("prompt", request.Prompt, core.MaxTextBytes), request.Options.Check()); err != nil {
		return nil, err
	}
	if request.Options, err = s.admit(request.Options); err != nil {
		return nil, err
	}

	var codebase *core.Codebase
	if request.Dir == "" {
		if codebase, err = s.codebaseFor(ctx, request.WorkspaceID, request.CodebaseID); err != nil {
			return nil, err
		}
	}
	run := core.Run{ID: cmp.Or(request.ID, NewRunID()), ContextID: request.ContextID, Prompt: core.Storable(strings.TrimSpace(request.Prompt)), Options: request.Options}
	if request.workflow != nil {
		run.Workflow = &request.workflow.Workflow
	}
	from, err := s.sourceOf(ctx, &run, codebase, request.Dir, request.Base)
	if err != nil {
		return nil, err
	}
	repo := from.repo
	if err := findTrunk(ctx, repo, &run); err != nil {
		return nil, err
	}
	lead, notices, err := s.configure(ctx, &run, request)
	if err != nil {
		return nil, err
	}
	if run.Branch, err = repo.Begin(ctx, run.ID, run.Prompt, run.Base); err != nil {
		return nil, err
	}

	err = s.write(ctx, func(tx *store.Tx) error {
		if codebase == nil {
			if codebase, err = s.ensureCodebase(ctx, tx, repo.Root); err != nil {
				return err
			}
		}
		if err := requireActive(ctx, tx, codebase.WorkspaceID); err != nil {
			return err
		}
		if err := keepLogin(ctx, tx, codebase.WorkspaceID, from.remote); err != nil {
			return err
		}
		run.WorkspaceID, run.CodebaseID = codebase.WorkspaceID, codebase.ID
		if err := request.link(ctx, tx, &run); err != nil {
			return err
		}
		state, err = tx.CreateState(ctx, run, func(state *core.State) error {
			state.Open(lead, request.Spec != "")
			for _, notice := range slices.Concat(request.notices, notices, from.notices) {
				state.Emit(core.Notice, "", core.Data{"text": notice})
			}
			if request.Spec == "" {
				return nil
			}
			return state.EditPlan(request.Spec, plan)
		})
		return err
	})
	if err != nil {
		return nil, errors.Join(err, repo.Abandon(ctx, run.ID, run.Branch, run.Base))
	}
	return state, nil
}

// configure gives a new run its settings and its lead, and makes sure that every role can be staffed.
func (s *Service) configure(ctx context.Context, run *core.Run, request NewRun) (lead core.Profile, notices []string, err error) {
	repository, err := config.LoadRepository(s.rootOf(run))
	if err != nil {
		return lead, nil, err
	}
	staff, err := s.Staff(ctx, run)
	if err != nil {
		return lead, nil, err
	}
	run.Limits, run.RepositorySetup, run.Copy = run.Options.Bound(staff.Config.Limits), repository.Setup, repository.Copy

	if run.Workflow != nil {
		lead, notices, err = staff.cast(run)
		return lead, append(disclose(request.workflow, run), notices...), err
	}
	if lead, err = staff.profile(cmp.Or(request.Specialist, string(core.Routa)), ""); err != nil {
		return lead, nil, err
	}
	if !lead.Role.Plans() {
		return lead, nil, core.Errorf(core.Invalid, "The specialist %s is a %s, and cannot lead a run. Choose a ROUTA or a DEVELOPER from: routa specialist list", lead.Specialist, lead.Role)
	}
	notices, err = staff.notices(lead, run.Limits)
	return lead, notices, err
}
