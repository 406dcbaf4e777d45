package store

import "routa/internal/core"

// The tables of work that nobody watches.
var (
	BackgroundTasks = newTable("background_tasks", "background task", "workspace_id origin_id status", func(t *core.BackgroundTask) []any {
		return []any{t.WorkspaceID, t.ScheduleID, t.Status}
	})
	Schedules = newTable("schedules", "schedule", "workspace_id origin_id", func(s *core.Schedule) []any {
		if s.FromTrigger {
			return []any{s.WorkspaceID, s.WorkflowID}
		}
		return []any{s.WorkspaceID, ""}
	})
	Workflows    = newTable("workflows", "workflow", "", func(*Workflow) []any { return nil })
	WorkflowRuns = newTable("workflow_runs", "run", "workspace_id origin_id", func(r *WorkflowRun) []any { return []any{r.WorkspaceID, r.WorkflowID} })
)

// Workflow is one that the user keeps in the database, as they wrote it.
type Workflow struct {
	core.Record
	YAMLContent string `json:"yamlContent"`
}

// WorkflowRun marks the run with its id as a workflow's.
type WorkflowRun struct {
	core.Record
	WorkflowID string `json:"workflowId"`
}
