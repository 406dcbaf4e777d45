package rest

import (
	"context"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	planBody struct {
		Plan     core.Plan `json:"plan" doc:"What is in force, with every command that Routa will run"`
		Revision int       `json:"revision" doc:"To name when approving"`
		Spec     string    `json:"spec"`
		Proposed string    `json:"proposed" doc:"The spec as approval would leave it"`
	}
	diffBody struct {
		RunID string `json:"runId"`
		Base  string `json:"base"`
		Tip   string `json:"tip"`
		Diff  string `json:"diff"`
	}
	reportBody struct {
		RunID  string `json:"runId"`
		Report string `json:"report" doc:"Markdown"`
	}
	receiptList struct {
		Receipts []*core.Receipt `json:"receipts"`
		More
	}
)

func (a *api) resultRoutes() {
	route(a, "GET /runs/{id}/plan", "getPlan", "Get what you are asked to approve", func(ctx context.Context, in *ByID) (planBody, error) {
		proposal, err := a.svc.Proposal(ctx, in.ID)
		if err != nil {
			return planBody{}, err
		}
		return planBody{proposal.State.Plan(), proposal.State.Run.PlanVersion, proposal.Spec, proposal.Proposed}, nil
	})
	route(a, "GET /runs/{id}/diff", "getDiff", "Get what has landed, as a patch", func(ctx context.Context, in *struct {
		ByID
		TaskID string `query:"taskId" doc:"Only this task's last landing"`
		Stat   bool   `query:"stat" doc:"Only which files changed, and how much"`
	}) (diffBody, error) {
		state, err := a.svc.State(ctx, in.ID)
		if err != nil {
			return diffBody{}, err
		}
		var patch strings.Builder
		err = a.svc.Diff(ctx, &patch, in.ID, in.TaskID, in.Stat)
		return diffBody{in.ID, state.Run.Base, state.Run.Tip, patch.String()}, err
	})
	route(a, "GET /runs/{id}/report", "getReport", "Get each criterion beside its evidence", func(ctx context.Context, in *ByID) (reportBody, error) {
		report, err := a.svc.Report(ctx, in.ID)
		return reportBody{in.ID, report}, err
	})
	route(a, "GET /runs/{id}/receipts", "listReceipts", "List the commands that Routa ran, with their output", func(ctx context.Context, in *struct {
		ByID
		TaskID string `query:"taskId"`
		Paging
	}) (receiptList, error) {
		receipts, next, err := a.svc.ListReceipts(ctx, service.Filter{RunID: in.ID, TaskID: in.TaskID, Limit: in.Limit, Cursor: in.Cursor})
		return receiptList{receipts, More{next}}, err
	})
	route(a, "POST /runs/{id}/apply", "applyRun", "Merge a run into the branch that its repository has checked out", func(ctx context.Context, in *maybePostedTo[struct {
		Force bool `json:"force,omitempty" doc:"Also if it is not verified"`
	}]) (service.Applied, error) {
		return a.svc.Apply(ctx, in.ID, in.body().Force)
	})
}
