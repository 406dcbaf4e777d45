package service

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"routa/internal/core"
)

// RunView is a run with its tasks and agents.
type RunView struct {
	Run    core.Run      `json:"run"`
	Tasks  []*core.Task  `json:"tasks"`
	Agents []*core.Agent `json:"agents"`
	Hosted bool          `json:"hosted"`

	WorkflowRun *core.WorkflowRun `json:"workflowRun,omitempty"`

	State    *core.State `json:"-"` // as it is stored; shared
	stranded bool        // it should be working, and is neither hosted nor queued
}

// View returns a run as the user sees it. One that should be working, and is not, says so.
func (s *Service) View(ctx context.Context, runID string) (RunView, error) {
	views, err := s.Views(ctx, runID)
	if err != nil {
		return RunView{}, err
	}
	return views[0], nil
}

// Views is View for several runs. It searches the queue and reads the configuration once for them all.
func (s *Service) Views(ctx context.Context, runIDs ...string) (views []RunView, err error) {
	var hostless []string
	for _, runID := range runIDs {
		hosted, err := s.Hosted(ctx, runID)
		if err != nil {
			return nil, err
		}
		state, err := s.State(ctx, runID)
		if err != nil {
			return nil, err
		}
		views = append(views, RunView{Run: state.Run, Tasks: state.Tasks.All, Agents: state.Agents.All, Hosted: hosted, WorkflowRun: state.WorkflowRun(), State: state})
		if state.Run.Status.Working() && !hosted {
			hostless = append(hostless, runID)
		}
	}
	var queued map[string]bool
	if s.queue != nil {
		if queued, err = s.queue.Holding(ctx, hostless...); err != nil {
			return nil, err
		}
	}
	config := sync.OnceValues(s.Config)
	for i := range views {
		switch view, run := &views[i], &views[i].Run; {
		case !run.Status.Working():
		case view.Hosted:
			if asking := view.State.Asking(); asking != nil {
				run.Reason = fmt.Sprintf("%s asks for permission: %s", asking.Name, asking.Permission.Title)
			}
		case queued[run.ID]:
			run.Reason = awaited(view.State)
			if _, err := config(); err != nil {
				run.Reason = "It goes on once this is fixed: " + err.Error()
			}
		default:
			view.stranded, run.Reason = true, "No process is carrying this run. Go on with: routa resume "+run.ID
		}
	}
	return views, nil
}

// awaited says what a queued run waits for.
func awaited(state *core.State) string {
	run, worker := &state.Run, "It waits for a free worker"
	if provider := state.Lead().Provider; provider != "" && !run.Options.Demo {
		worker += " that has the provider " + provider
	}
	if run.Stays != "" {
		worker += fmt.Sprintf(" on the machine that has %s, since %s", run.RepoPath, run.Stays)
	}
	return cmp.Or(run.Reason, worker+".")
}
