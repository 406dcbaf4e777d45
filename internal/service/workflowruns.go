package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/store"
	"routa/internal/workflow"
)

func singleStep(name, specialist string) *workflow.Definition {
	step := core.Step{Name: name, Specialist: specialist, Input: workflow.PayloadInput, OnFailure: core.FailureStops}
	return &workflow.Definition{Name: name, Steps: []core.Step{step}}
}

// StartWorkflow is StartRun for a workflow, whose payload is the request's prompt. The run keeps its
// own copy of the steps, and starting it is the user's approval of them.
func (s *Service) StartWorkflow(ctx context.Context, request NewRun, w workflow.Definition) (*core.State, error) {
	if err := core.CheckSize("triggerPayload", request.Prompt, core.MaxTextBytes); err != nil {
		return nil, err
	}
	w.Payload, w.Steps = core.Storable(request.Prompt), slices.Clone(w.Steps)
	if summary := core.Clip(core.OneLine(w.Payload), 200); w.ID != "" {
		request.Prompt = strings.TrimSuffix(w.Name+": "+summary, ": ")
	}
	request.workflow = &w
	return s.StartRun(ctx, request)
}

// TriggerWorkflow starts the workflow with an id in a workspace.
func (s *Service) TriggerWorkflow(ctx context.Context, workspaceID, id, payload string) (*core.WorkflowRun, error) {
	definition, err := s.Workflow(ctx, Shelf{WorkspaceID: workspaceID}, id)
	if err != nil {
		return nil, err
	}
	state, err := s.StartWorkflow(ctx, NewRun{WorkspaceID: workspaceID, Prompt: payload}, definition)
	if err != nil {
		return nil, err
	}
	return state.WorkflowRun(), nil
}

// cast finds an agent for every step of a new run, and returns the lead that stands for the workflow.
func (st *Staff) cast(run *core.Run) (lead core.Profile, notices []string, err error) {
	w := run.Workflow
	for i, step := range w.Steps {
		profile, err := st.profile(step.Specialist, "")
		if err != nil {
			return lead, nil, err
		}
		step.Specialist, step.Role, step.Tier, step.Provider = profile.Specialist, profile.Role, profile.Tier, profile.Provider
		w.Steps[i] = step
		more, _ := st.notices(profile, run.Limits) // it fails for the providers of a coordinator's children, and a step has none
		notices = append(notices, more...)
		if found, _ := st.Catalog.Find(step.Specialist); found.Path != "" {
			notices = append(notices, fmt.Sprintf("The specialist %s is the file %s.", found.ID, found.Path))
		}
	}
	slices.Sort(notices)
	return core.Profile{Name: w.Name, Role: core.Routa, Tier: w.Steps[0].Tier, Provider: w.Steps[0].Provider}, slices.Compact(notices), nil
}

// disclose stands in for a plan, which a workflow lacks: a branch that is checked out can bring its own steps and Setup.
func disclose(w *workflow.Definition, run *core.Run) (notices []string) {
	switch {
	case w.Path != "" && workflow.IsBundled(w.ID):
		notices = append(notices, fmt.Sprintf("The workflow %s is the file %s, not the one that comes with Routa.", w.ID, w.Path))
	case w.Path != "":
		notices = append(notices, fmt.Sprintf("The workflow %s is the file %s.", w.ID, w.Path))
	}
	if setup := run.Setup(); len(setup) > 0 {
		notices = append(notices, "The steps' checkouts are set up by these commands from .routa/config.yaml:\n  $ "+strings.Join(setup, "\n  $ "))
	}
	return notices
}

// findTrunk gives a workflow's run the commit for ${repository.trunk}.
func findTrunk(ctx context.Context, repo *git.Repository, run *core.Run) error {
	if run.Workflow == nil || run.Workflow.ID == "" {
		return nil
	}
	trunk, err := repo.Trunk(ctx)
	run.Workflow.Trunk = cmp.Or(trunk, run.Base)
	return err
}

// WorkflowRun returns the run with an id in its workflow's terms.
func (s *Service) WorkflowRun(ctx context.Context, id string) (*core.WorkflowRun, error) {
	state, err := s.State(ctx, id)
	if err != nil && core.CodeOf(err) != core.NotFound {
		return nil, err
	}
	if err != nil || state.Run.Workflow == nil {
		return nil, core.Errorf(core.NotFound, "There is no workflow run %q. List them with: routa workflow history", core.Clip(id, 80))
	}
	return state.WorkflowRun(), nil
}

// WorkflowRuns lists the runs of workflows, newest first; with Filter.OriginID, those of one.
func (s *Service) WorkflowRuns(ctx context.Context, f Filter) (runs []*core.WorkflowRun, next string, err error) {
	f.OriginID, f.IDPrefix = core.TitleKey(f.OriginID), f.RunID
	return derivedPage(ctx, s, store.WorkflowRuns, f, func(mark *store.WorkflowRun) (*core.WorkflowRun, core.JobStatus, error) {
		run, err := s.WorkflowRun(ctx, mark.ID)
		if err != nil {
			return nil, "", err
		}
		return run, run.Status, nil
	})
}
