package rest

import (
	"context"
	"encoding/json"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/workflow"
)

// ByWorkflow is a request about one workflow, as a workspace sees it.
type ByWorkflow struct {
	ByID
	WorkspaceID string `query:"workspaceId"`
}

// WorkflowText is a workflow to be kept.
type WorkflowText struct {
	YAMLContent string `json:"yamlContent"`
	WorkspaceID string `json:"workspaceId,omitempty" doc:"Whose specialists it may name, and where its schedule runs"`
}

type (
	workflowRequest struct {
		ID string `json:"id"`
		WorkflowText
	}
	workflowBody struct {
		Workflow  workflow.Definition `json:"workflow"`
		Schedules []*core.Schedule    `json:"schedules,omitempty" doc:"Those of its trigger, when it is saved"`
	}
	workflowList struct {
		Workflows []workflow.Definition `json:"workflows"`
	}
	triggerRequest struct {
		WorkspaceID    string          `json:"workspaceId" minLength:"1"`
		TriggerPayload json.RawMessage `json:"triggerPayload,omitempty" doc:"A text; any other JSON is filled in as it is written"`
	}
	triggered struct {
		WorkflowRunID string            `json:"workflowRunId"`
		WorkflowRun   *core.WorkflowRun `json:"workflowRun"`
	}
	workflowRunBody struct {
		WorkflowRun *core.WorkflowRun `json:"workflowRun"`
	}
	workflowRunList struct {
		WorkflowRuns []*core.WorkflowRun `json:"workflowRuns"`
		More
	}
)

func (r triggerRequest) payload() (text string) {
	if json.Unmarshal(r.TriggerPayload, &text) != nil {
		return string(r.TriggerPayload)
	}
	return text
}

func (a *api) workflowRoutes() {
	save := func(ctx context.Context, id string, text WorkflowText, replace bool) (workflowBody, error) {
		saved, schedules, err := a.svc.SaveWorkflow(ctx, service.Shelf{WorkspaceID: text.WorkspaceID}, id, text.YAMLContent, replace)
		return workflowBody{saved, schedules}, err
	}
	route(a, "GET /workflows", "listWorkflows", "List workflows; with a workspace, those of its repository too", func(ctx context.Context, in *struct {
		WorkspaceID string `query:"workspaceId"`
	}) (workflowList, error) {
		workflows, err := a.svc.Workflows(ctx, service.Shelf{WorkspaceID: in.WorkspaceID})
		return workflowList{workflows}, err
	})
	route(a, "POST /workflows", "createWorkflow", "Keep a workflow in the database", func(ctx context.Context, in *posted[workflowRequest]) (workflowBody, error) {
		return save(ctx, in.Body.ID, in.Body.WorkflowText, false)
	})
	route(a, "GET /workflows/{id}", "getWorkflow", "Get a workflow; one that cannot run has an error", func(ctx context.Context, in *ByWorkflow) (workflowBody, error) {
		found, err := a.svc.Workflow(ctx, service.Shelf{WorkspaceID: in.WorkspaceID}, in.ID)
		if found.Error != "" {
			err = nil
		}
		return workflowBody{Workflow: found}, err
	})
	route(a, "PUT /workflows/{id}", "replaceWorkflow", "Keep a workflow in the database, instead of any with its id", func(ctx context.Context, in *postedTo[WorkflowText]) (workflowBody, error) {
		return save(ctx, in.ID, in.Body, true)
	})
	route(a, "DELETE /workflows/{id}", "deleteWorkflow", "Remove a workflow from the database; its runs stay", func(ctx context.Context, in *ByWorkflow) (deleted, error) {
		return deleted{true}, a.svc.DeleteWorkflow(ctx, service.Shelf{WorkspaceID: in.WorkspaceID}, in.ID)
	})
	route(a, "POST /workflows/{id}/trigger", "triggerWorkflow", "Start a workflow, which approves its steps", func(ctx context.Context, in *postedTo[triggerRequest]) (triggered, error) {
		run, err := a.svc.TriggerWorkflow(ctx, in.Body.WorkspaceID, in.ID, in.Body.payload())
		if err != nil {
			return triggered{}, err
		}
		return triggered{run.ID, run}, nil
	})

	route(a, "GET /workflow-runs", "listWorkflowRuns", "List the runs of workflows, newest first", func(ctx context.Context, in *struct {
		Listing
		WorkflowID string `query:"workflowId"`
	}) (workflowRunList, error) {
		f := in.filter()
		f.OriginID = in.WorkflowID
		runs, next, err := a.svc.WorkflowRuns(ctx, f)
		return workflowRunList{runs, More{next}}, err
	})
	route(a, "GET /workflow-runs/{id}", "getWorkflowRun", "Get a workflow's run, which /runs steers by the same id", func(ctx context.Context, in *ByID) (workflowRunBody, error) {
		run, err := a.svc.WorkflowRun(ctx, in.ID)
		return workflowRunBody{run}, err
	})
}
