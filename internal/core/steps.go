package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const skipReason = "Skipped, since its `if` does not hold."

// openSteps begins a run of a workflow, which is approved by being started. Its lead only stands
// for the workflow, and is never prompted.
func (s *State) openSteps() {
	w := s.Run.Workflow
	var before []string
	for i, step := range w.Steps {
		task := s.newTask(TaskText{Title: step.Name, Objective: Clip(step.Input, 2000), Criteria: []string{}, Checks: []string{}})
		if i > 0 && w.StageStart(i) == i {
			before = nil
			for _, earlier := range s.Tasks.All[w.StageStart(i-1):i] {
				before = append(before, earlier.ID)
			}
		}
		task.Approved, task.Dependencies = true, append(task.Dependencies, before...)
	}
	s.Run.Approved = true
	s.setAgentStatus(s.Lead(), AgentActive, "")
	s.SetStatus(RunRunning, "")
}

// StepOf returns the step that a task stands for, or nil in a run that follows no workflow.
func (s *State) StepOf(task *Task) *Step {
	if s.Run.Workflow == nil || task == nil {
		return nil
	}
	return &s.Run.Workflow.Steps[s.Tasks.index[task.ID]]
}

// Profile describes the agent that a run makes for the step.
func (step *Step) Profile() Profile {
	return Profile{Specialist: step.Specialist, Name: step.Name, Role: step.Role, Tier: step.Tier, Provider: step.Provider}
}

// BeginStep gives a step, with its input filled in, to a new agent.
func (s *State) BeginStep(task *Task, input string) {
	task.Body, task.CompletionSummary = input, ""
	agent := s.newAgent(s.Lead(), s.StepOf(task).Profile())
	if a := s.assign(nil, agent, Delegation{TaskID: task.ID}); a.Duty == Coordinate {
		a.Duty = Verify // it only reads, too
	}
}

// SkipStep passes over a step whose condition does not hold.
func (s *State) SkipStep(task *Task) { s.setTaskStatus(task, TaskCancelled, skipReason) }

// endStep follows a turn on a step. It needs no report, but one that was given has the last word.
func (s *State) endStep(agent *Agent, a *Assignment, end TurnEnd) {
	s.discard(agent, func(m *Message) bool { return m.Delivering })
	agent.Session.Briefed = true
	task := s.Tasks.Get(a.TaskID)
	output, failure := strings.TrimSpace(end.Reply), ""
	switch report := a.Report; {
	case report != nil:
		if output = cmp.Or(output, report.Summary); !report.Success || a.Duty == Verify && report.Verdict != Approved {
			failure = "Its agent reported: " + Clip(report.Summary, 1000)
		}
	case end.Fault != "" || end.Obstacle != "":
		failure = end.Fault + end.Obstacle
	case end.StopReason != "end_turn":
		failure = fmt.Sprintf("Its agent did not finish its turn (%s).", Clip(end.StopReason, 80))
	case output == "":
		failure = "Its agent ended its turn without a word."
	}

	if a.Attempts > 0 { // this turn only made the work land; the answer came before
		output = task.CompletionSummary
	}
	switch task.CompletionSummary = output; {
	case failure != "":
		s.giveUp(a, ResultFailed, failure)
	case a.Duty == Verify:
		s.setTaskStatus(task, TaskCompleted, "")
		s.end(a, ResultNoChange, "")
	default:
		a.Phase, a.Report = Landing, &Report{Summary: output, Success: true}
	}
}

// decides reports whether an assignment's fate is its task's. A GATE's is not, unless it is a step.
func (s *State) decides(a *Assignment) bool { return a.Duty != Verify || s.Run.Workflow != nil }

// standsForWorkflow reports whether an agent is a lead that takes no prompt.
func (s *State) standsForWorkflow(agent *Agent) bool {
	return s.Run.Workflow != nil && agent.ID == s.Run.LeadID
}

// requireNoWorkflow refuses what only a run with a spec and a coordinator can do.
func (s *State) requireNoWorkflow(byAgent bool) error {
	switch {
	case s.Run.Workflow == nil:
		return nil
	case byAgent:
		return Errorf(Conflict, "This run follows a workflow: its steps are fixed, and it has no coordinator. Do your own step, put the result in your last message, and end your turn")
	}
	return Errorf(Conflict, "Run %s follows a workflow: its steps are fixed, and it has no coordinator. To try a failed step again: routa resume %[1]s", s.Run.ID)
}

// moveSteps has the steps that are yet to begin run on another provider.
func (s *State) moveSteps(provider string) {
	w := *s.Run.Workflow
	w.Steps = slices.Clone(w.Steps)
	for i := range w.Steps {
		w.Steps[i].Provider = provider
	}
	s.Run.Workflow = &w
}
