package orchestrator

import (
	"context"
	"fmt"
	"strings"
	"time"

	"routa/internal/core"
	"routa/internal/workflow"
)

// dueSteps looks at the first stage of a workflow that is not over: a step, or a group of them. It
// says which of those begin or are skipped now, and why any keeps the run from going on.
func (g *graph) dueSteps() (due []action, failures []string) {
	w := g.Run.Workflow
	if w == nil {
		return nil, nil
	}
	last, tries, ever := map[string]*core.Assignment{}, map[string]int{}, map[string]int{} // by task
	for _, a := range g.Assignments.All {
		ever[a.TaskID]++
		if last[a.TaskID] = a; a.Replies == g.Run.Replies { // the user's word renews them
			tries[a.TaskID]++
		}
	}

	values, over := workflow.ValuesOf(g.State), true
	for i, task := range g.Tasks.All {
		if !over && w.StageStart(i) == i {
			break
		}
		step, a, tried := w.Steps[i], last[task.ID], tries[task.ID]
		switch {
		case task.Closed(), a != nil && !a.Open() && step.OnFailure == core.FailureContinues && (ever[task.ID] > step.MaxRetries || a.Result == core.ResultCancelled):
			continue
		case a != nil && a.Open():
		case a == nil && !values.Holds(step.If):
			due = append(due, action{verb: skipStep, subject: task.ID})
		case tried > step.MaxRetries, tried > 0 && a.Result == core.ResultCancelled:
			failures = append(failures, fmt.Sprintf("Step %q failed. %s", step.Name, core.ClipMiddle(task.Reason, 3000)))
		default:
			if input, err := values.Fill(step.Input); err != nil {
				failures = append(failures, fmt.Sprintf("Step %q cannot begin: %v.", step.Name, err))
			} else {
				due = append(due, action{verb: beginStep, subject: task.ID, text: input})
			}
		}
		over = false
	}
	return due, failures
}

// settleSteps ends a workflow's run in which nothing is at work or due.
func (g *graph) settleSteps() action {
	if _, failures := g.dueSteps(); len(failures) > 0 {
		return action{verb: fail, text: fmt.Sprintf("%s\nThe work is kept. Try again from there with: routa resume %s", strings.Join(failures, "\n"), g.Run.ID)}
	}
	return action{verb: complete}
}

// limitStep stops a turn that outlasts its step's timeout, unless the returned function is called first.
func limitStep(s *core.State, agent *core.Agent, stop context.CancelCauseFunc) (lift func()) {
	step := s.StepOf(s.TaskOf(agent))
	if step == nil || step.TimeoutSecs == 0 {
		return func() {}
	}
	timer := time.AfterFunc(time.Duration(step.TimeoutSecs)*time.Second, func() {
		stop(&obstacle{fmt.Sprintf("It timed out after %d s (timeout_secs).", step.TimeoutSecs)})
	})
	return func() { timer.Stop() }
}
