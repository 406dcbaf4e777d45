package core

// Workflow is a list of steps that the user wrote, which stands in for a spec and its coordinator.
type Workflow struct {
	ID          string            `json:"id"` // "" if it is only a background task's single step
	Name        string            `json:"name"`
	Description string            `json:"description,omitempty"`
	Variables   map[string]string `json:"variables,omitempty"`
	Trigger     Trigger           `json:"trigger"`
	Steps       []Step            `json:"steps"`

	// Set in a run.
	Payload string `json:"payload,omitempty"`
	Trunk   string `json:"trunk,omitempty"` // the commit of the repository's main branch
}

// Trigger says what starts a workflow: the user, or also a schedule.
type Trigger struct {
	Type     string `json:"type"` // manual or schedule
	Cron     string `json:"cron,omitempty"`
	Timezone string `json:"timezone,omitempty"`
}

// OnFailure says what follows a step that has failed.
type OnFailure string

const (
	FailureStops     OnFailure = "stop"
	FailureContinues OnFailure = "continue"
	FailureRetries   OnFailure = "retry" // and then stops
)

// Step is one prompt to one specialist. A run's nth task is its nth step.
type Step struct {
	Name        string    `json:"name"`
	Specialist  string    `json:"specialist"`
	Input       string    `json:"input"`
	OutputKey   string    `json:"outputKey,omitempty"`
	If          string    `json:"if,omitempty"`
	Group       string    `json:"parallelGroup,omitempty"`
	OnFailure   OnFailure `json:"onFailure"`
	MaxRetries  int       `json:"maxRetries,omitempty"`
	TimeoutSecs int       `json:"timeoutSecs,omitempty"`

	// Set in a run.
	Role     Role   `json:"role,omitempty"`
	Tier     Tier   `json:"modelTier,omitempty"`
	Provider string `json:"provider,omitempty"`
}

// StageStart is the first of the steps that run together with the ith.
func (w *Workflow) StageStart(i int) int {
	for i > 0 && w.Steps[i].Group != "" && TitleKey(w.Steps[i].Group) == TitleKey(w.Steps[i-1].Group) {
		i--
	}
	return i
}

// WorkflowRun is a run of a workflow, whose id it shares, in the workflow's terms.
type WorkflowRun struct {
	Record
	WorkflowID     string            `json:"workflowId"`
	Name           string            `json:"name"`
	Status         JobStatus         `json:"status"`
	Branch         string            `json:"branch"`
	TriggerPayload string            `json:"triggerPayload"`
	Steps          []StepResult      `json:"steps"`
	StepOutputs    map[string]string `json:"stepOutputs"` // by name, and by output_key
	TotalSteps     int               `json:"totalSteps"`
	CompletedSteps int               `json:"completedSteps"`
	ErrorMessage   string            `json:"errorMessage,omitempty"`
}

// StepResult is how far one step is.
type StepResult struct {
	Name   string    `json:"name"`
	TaskID string    `json:"taskId"`
	Status JobStatus `json:"status"`
	Error  string    `json:"error,omitempty"`
}

// WorkflowRun returns nil unless the run follows a workflow.
func (s *State) WorkflowRun() *WorkflowRun {
	w := s.Run.Workflow
	if w == nil {
		return nil
	}
	run := &WorkflowRun{
		Record: s.Run.Record, WorkflowID: w.ID, Name: w.Name, Status: s.jobStatus(), Branch: s.Run.Branch,
		TriggerPayload: w.Payload, StepOutputs: map[string]string{}, TotalSteps: len(w.Steps),
	}
	if run.RunID = s.Run.ID; s.Run.Failed {
		run.ErrorMessage = s.Run.Reason
	}
	for i, task := range s.Tasks.All {
		step := StepResult{Name: task.Title, TaskID: task.ID, Status: s.StepStatus(task)}
		switch step.Status {
		case JobCompleted:
			run.CompletedSteps++
		case JobFailed:
			step.Error = task.Reason
		}
		for _, key := range []string{task.Title, w.Steps[i].OutputKey} {
			if key != "" && task.CompletionSummary != "" {
				run.StepOutputs[key] = task.CompletionSummary
			}
		}
		run.Steps = append(run.Steps, step)
	}
	return run
}

// StepStatus is a task's status in a workflow's terms.
func (s *State) StepStatus(task *Task) JobStatus {
	switch {
	case task.Status == TaskPending:
		return JobPending
	case task.Status == TaskInProgress:
		return JobRunning
	case task.Status == TaskCompleted:
		return JobCompleted
	case task.Status != TaskCancelled:
		return JobFailed
	case task.Reason == skipReason:
		return JobSkipped
	}
	return JobCancelled
}

// Achievement begins a sentence about a completed run. A workflow's is not verified.
func (r *Run) Achievement() string {
	if r.Workflow != nil {
		return "The workflow has ended, with no checks by Routa"
	}
	return "The work is verified"
}

// Shortfall is Achievement's opposite, for the middle of a sentence.
func (r *Run) Shortfall() string {
	if r.Workflow != nil {
		return "its steps have not all finished"
	}
	return "its work is not verified"
}
