package core

import (
	"slices"
	"time"
)

// JobStatus says how far a background task, a workflow's run or one of its steps is.
type JobStatus string

const (
	JobPending   JobStatus = "PENDING"
	JobRunning   JobStatus = "RUNNING" // or its run waits for the user
	JobCompleted JobStatus = "COMPLETED"
	JobFailed    JobStatus = "FAILED"
	JobCancelled JobStatus = "CANCELLED"
	JobSkipped   JobStatus = "SKIPPED" // only a step
)

// JobStatuses lists every status of a background task or a workflow's run.
var JobStatuses = []JobStatus{JobPending, JobRunning, JobCompleted, JobFailed, JobCancelled}

// Live reports whether more is to come without a retry.
func (s JobStatus) Live() bool { return s == JobPending || s == JobRunning }

func (s *State) jobStatus() JobStatus {
	switch {
	case s.Run.Status == RunCompleted:
		return JobCompleted
	case s.Run.Status == RunCancelled:
		return JobCancelled
	case s.Run.Failed:
		return JobFailed
	case s.Run.Status.Working() && !slices.ContainsFunc(s.Agents.All, func(a *Agent) bool { return a.Turn > 0 }):
		return JobPending
	}
	return JobRunning
}

// Priority orders the background tasks that wait for a host.
type Priority string

const (
	PriorityHigh   Priority = "HIGH"
	PriorityNormal Priority = "NORMAL"
	PriorityLow    Priority = "LOW"
)

// Priorities lists every priority, the highest first.
var Priorities = []Priority{PriorityHigh, PriorityNormal, PriorityLow}

// BackgroundTask is a prompt that waits in the queue, and then becomes a run.
type BackgroundTask struct {
	Record
	Title        string    `json:"title"`
	Prompt       string    `json:"prompt"`
	AgentID      string    `json:"agentId"`              // a specialist or a provider
	WorkflowID   string    `json:"workflowId,omitempty"` // run instead, with the prompt as its payload
	ScheduleID   string    `json:"scheduleId,omitempty"`
	AutoApprove  bool      `json:"autoApprove"`
	Priority     Priority  `json:"priority"`
	Status       JobStatus `json:"status"`
	Attempts     int       `json:"attempts"`
	MaxAttempts  int       `json:"maxAttempts"`
	RetryAt      time.Time `json:"retryAt,omitzero"`
	WaitsFor     string    `json:"waitsFor,omitempty"` // what its run needs from the user
	TaskOutput   string    `json:"taskOutput,omitempty"`
	ErrorMessage string    `json:"errorMessage,omitempty"`
}

// FollowsRun reports whether the task's run may be further than the task knows. A failed one may have been mended.
func (t *BackgroundTask) FollowsRun() bool {
	return t.RunID != "" && t.Status != JobCompleted && t.Status != JobCancelled
}

// Follow brings the task up to date with its run.
func (t *BackgroundTask) Follow(s *State) {
	t.Status, t.WaitsFor, t.TaskOutput = s.jobStatus(), "", s.output()
	switch {
	case t.Status == JobFailed:
		t.Fail(s.Run.Reason)
		return
	case t.Status == JobRunning && !s.Run.Status.Working():
		t.WaitsFor = s.Run.Reason
	}
	t.ErrorMessage, t.RetryAt = "", time.Time{}
}

// Fail ends an attempt. While there are more, the task waits for the next.
func (t *BackgroundTask) Fail(cause string) {
	if t.Status, t.ErrorMessage = JobFailed, cause; t.Attempts < t.MaxAttempts {
		t.Status = JobPending
	}
}

// AwaitsAttempt reports whether the task has no run yet, or one that has failed and may be tried again.
func (t *BackgroundTask) AwaitsAttempt() bool {
	return t.Status == JobPending && (t.RunID == "" || t.ErrorMessage != "")
}

// Cancel plans no more attempts.
func (t *BackgroundTask) Cancel() { t.Status, t.WaitsFor, t.RetryAt = JobCancelled, "", time.Time{} }

// Retry plans one more attempt. A cancelled run is over for good, so another takes its place.
func (t *BackgroundTask) Retry(now time.Time) {
	if t.Status == JobCancelled {
		t.RunID, t.TaskOutput = "", ""
	}
	t.Status, t.MaxAttempts, t.RetryAt = JobPending, max(t.MaxAttempts, t.Attempts+1), now
}

// Backoff is the wait after the task's latest attempt: 2 s, and four times more after each further one, up to an hour.
func (t *BackgroundTask) Backoff() time.Duration {
	return min(time.Hour, 2*time.Second<<(2*min(max(t.Attempts-1, 0), 6)))
}

// output is the run's last word.
func (s *State) output() string {
	if s.Run.Workflow == nil {
		return s.Lead().LastReply
	}
	if task := s.Tasks.Last(func(t *Task) bool { return t.CompletionSummary != "" }); task != nil {
		return task.CompletionSummary
	}
	return ""
}

// Schedule makes a background task at the times of a cron expression.
type Schedule struct {
	Record
	Name        string `json:"name"`
	CronExpr    string `json:"cronExpr"`
	Timezone    string `json:"timezone"`
	TaskPrompt  string `json:"taskPrompt"`
	AgentID     string `json:"agentId"`
	WorkflowID  string `json:"workflowId,omitempty"`
	FromTrigger bool   `json:"fromTrigger,omitempty"` // it follows its workflow's trigger
	AutoApprove bool   `json:"autoApprove"`
	Enabled     bool   `json:"enabled"`

	Problem string `json:"problem,omitempty"` // why it could not start a run now; found on reading, and never stored

	LastRunAt     *time.Time  `json:"lastRunAt"`
	LastTaskID    string      `json:"lastTaskId,omitempty"`
	LastSkippedAt *time.Time  `json:"lastSkippedAt,omitempty"` // the task before was not over
	NextRunAt     *time.Time  `json:"nextRunAt"`
	NextRuns      []time.Time `json:"nextRuns"` // NextRunAt and the two after it, in the schedule's zone
}
