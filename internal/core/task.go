package core

import "slices"

// TaskStatus says how far a task is.
type TaskStatus string

const (
	TaskPending        TaskStatus = "PENDING"
	TaskInProgress     TaskStatus = "IN_PROGRESS"
	TaskReviewRequired TaskStatus = "REVIEW_REQUIRED"
	TaskCompleted      TaskStatus = "COMPLETED"
	TaskNeedsFix       TaskStatus = "NEEDS_FIX"
	TaskBlocked        TaskStatus = "BLOCKED"
	TaskCancelled      TaskStatus = "CANCELLED"
)

// TaskStatuses lists every status of a task.
var TaskStatuses = []TaskStatus{TaskPending, TaskInProgress, TaskReviewRequired, TaskCompleted, TaskNeedsFix, TaskBlocked, TaskCancelled}

// Task is a piece of a run that one agent can do and Routa can check.
type Task struct {
	Record
	TaskText
	Status             TaskStatus `json:"status"`
	Reason             string     `json:"reason,omitempty"` // why it needs a fix, is blocked or was cancelled
	Dependencies       []string   `json:"dependencies"`
	AssignedTo         string     `json:"assignedTo"`
	CompletionSummary  string     `json:"completionSummary"`
	Verdict            Verdict    `json:"verificationVerdict"`
	VerificationReport string     `json:"verificationReport"`
	Usage              Usage      `json:"usage"`

	ParentTaskID string `json:"parentTaskId,omitempty"` // set on a sub-coordinator's tasks
	InSpec       bool   `json:"inSpec,omitempty"`       // it has, or had, a block in the spec
	Dropped      bool   `json:"dropped,omitempty"`      // cancelled with its block, so it returns with it
	Approved     bool   `json:"approved,omitempty"`
	Added        bool   `json:"added,omitempty"` // after the first approval
	Started      bool   `json:"started,omitempty"`

	Checkpoint string         `json:"checkpoint,omitempty"` // work that has not landed
	Conflict   *MergeConflict `json:"conflict,omitempty"`
	Landed     string         `json:"landed,omitempty"`     // the commit at which it last landed
	LandedOnto string         `json:"landedOnto,omitempty"` // the tip just before it first landed
	Landing    int            `json:"landing,omitempty"`    // Run.Landings at that time
}

// MergeConflict is a merge that was handed to a task's agent to resolve.
type MergeConflict struct {
	Sides []string `json:"sides"` // the commits that met
	Files []string `json:"files"`
}

// NoteID names the task's note.
func (t *Task) NoteID() string { return "task-" + t.ID }

// Closed reports whether the run needs nothing more from the task.
func (t *Task) Closed() bool { return t.Status == TaskCompleted || t.Status == TaskCancelled }

// HasLanded reports whether the task's work is on the run's branch, which satisfies its dependents.
func (t *Task) HasLanded() bool { return t.Landed != "" }

// DependsOn reports whether the task waits directly for another.
func (t *Task) DependsOn(id string) bool { return slices.Contains(t.Dependencies, id) }
