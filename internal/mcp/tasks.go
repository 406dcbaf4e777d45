package mcp

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
)

const reportTool = "report_to_parent"

func taskEntry(t *core.Task) object {
	entry := object{"id": t.ID, "title": t.Title, "status": t.Status, "dependencies": t.Dependencies, "verificationCommands": t.Checks}
	for key, value := range map[string]string{
		"assignedTo": t.AssignedTo, "scope": t.Scope, "reason": t.Reason, "verificationVerdict": string(t.Verdict), "parentTaskId": t.ParentTaskID,
	} {
		if value != "" {
			entry[key] = core.Clip(value, 500)
		}
	}
	return entry
}

func taskTools(svc *service.Service) []tool {
	return []tool{
		define("list_tasks", "List the run's tasks, with their status, scope and agent.", func(ctx context.Context, in paging) (any, error) {
			state, _, err := svc.Team(ctx)
			if err != nil {
				return nil, err
			}
			return page(state.Tasks.All, in, taskEntry)
		}),

		define("get_my_task", "Your tasks in full, the present one first.", func(ctx context.Context, in paging) (any, error) {
			state, self, err := svc.Team(ctx)
			if err != nil {
				return nil, err
			}
			return page(state.TasksOf(self), in, func(t *core.Task) object {
				entry := taskEntry(t)
				entry["taskId"], entry["noteId"], entry["acceptanceCriteria"] = t.ID, t.NoteID(), t.Criteria
				entry["objective"], entry["body"] = core.Clip(t.Objective, maxReplyBytes/4), core.Clip(t.Body, maxReplyBytes/2)
				return entry
			})
		}),

		define(reportTool, "Report on your task, then end your turn. verdict, confidence and criteria are a GATE's.", func(ctx context.Context, in struct {
			Summary             string    `json:"summary"`
			Success             bool      `json:"success"`
			TaskID              string    `json:"taskId,omitempty"`
			FilesModified       []string  `json:"filesModified,omitempty"`
			VerificationResults looseText `json:"verificationResults,omitempty"`
			Verdict             string    `json:"verdict,omitempty" jsonschema:"APPROVED, NOT_APPROVED or BLOCKED"`
			Confidence          looseText `json:"confidence,omitempty"`
			Criteria            []struct {
				Criterion string    `json:"criterion"`
				Status    string    `json:"status" jsonschema:"VERIFIED, DEVIATION or MISSING"`
				Evidence  looseText `json:"evidence"`
			} `json:"criteria,omitempty"`
		}) (any, error) {
			report := core.Report{
				Summary: in.Summary, Success: in.Success, FilesModified: in.FilesModified, VerificationResults: string(in.VerificationResults),
				Verdict: core.Verdict(in.Verdict), Confidence: string(in.Confidence),
			}
			for _, c := range in.Criteria {
				report.Criteria = append(report.Criteria, core.Criterion{Criterion: c.Criterion, Status: core.Finding(c.Status), Evidence: string(c.Evidence)})
			}
			a, err := svc.SubmitReport(ctx, in.TaskID, report)
			if err != nil {
				return nil, err
			}
			return object{"reported": true, "taskId": a.TaskID, "next": "End your turn."}, nil
		}),

		define("create_task", "Add a task. It lands only if its verificationCommands pass. dependencies are task ids.", func(ctx context.Context, in service.NewTask) (any, error) {
			task, err := svc.AddTask(ctx, in)
			if err != nil {
				return nil, err
			}
			return object{"taskId": task.ID, "noteId": task.NoteID()}, nil
		}),

		define("convert_task_blocks", "Make tasks of a note's @@@task blocks.", func(ctx context.Context, in struct {
			NoteID string `json:"noteId"`
		}) (any, error) {
			return svc.ConvertTaskBlocks(ctx, in.NoteID)
		}),

		define("cancel_task", "Give a task up. An approved one stands until the user agrees.", func(ctx context.Context, in struct {
			TaskID string `json:"taskId"`
			Reason string `json:"reason"`
		}) (any, error) {
			held, err := svc.GiveUpTask(ctx, in.TaskID, in.Reason)
			if held != nil {
				return object{"taskId": in.TaskID, "cancelled": false, "revision": held}, err
			}
			return object{"taskId": in.TaskID, "cancelled": true}, err
		}),

		define("list_specialists", "List the specialists that can be delegated to.", func(ctx context.Context, in paging) (any, error) {
			specialists, err := svc.UsableSpecialists(ctx)
			if err != nil {
				return nil, err
			}
			return page(specialists, in, func(s specialist.Specialist) object {
				return object{"id": s.ID, "name": s.Name, "description": core.Clip(s.Description, 500), "role": s.Role, "source": s.Source}
			})
		}),
	}
}
