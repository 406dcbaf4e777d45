package mcp

import (
	"context"
	"fmt"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// planForm, as a tool's result, has the client ask the person. The call is then made again with their verdict.
type planForm struct {
	text     string
	revision int
}

// verdict is what the person has entered. It comes from the client's own dialog, and never from a tool's arguments.
type verdict struct {
	revision int
	approved bool
	change   string
}

func (a *assistant) presentPlan(ctx context.Context, in ofRun) (any, error) {
	run, err := a.find(ctx, in)
	if err != nil {
		return nil, err
	}
	if run.Status != core.RunAwaitingApproval {
		return a.status(ctx, run.ID)
	}
	proposal, err := a.svc.Proposal(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	plan, revision := term.Plain(term.Proposal(proposal)), proposal.State.Run.PlanVersion
	switch call := exchangeOf(ctx); {
	case call.verdict == nil && call.canAsk && service.RequireGuarded(run) == nil:
		return planForm{plan, revision}, nil
	case call.verdict == nil:
	case strings.TrimSpace(call.verdict.change) != "":
		return a.steer(ctx, in, func(runID string) error { return a.svc.Reply(ctx, runID, "", call.verdict.change, core.Options{}) })
	case call.verdict.approved:
		return a.steer(ctx, in, func(runID string) error { return a.svc.Approve(ctx, runID, call.verdict.revision, core.Options{}) })
	}
	return object{
		"runId": run.ID, "status": run.Status, "plan": core.ClipMiddle(plan, pageBytes),
		"next": fmt.Sprintf("The plan is not approved. Show it to the user, and end your turn. They approve it by typing, themselves, in a terminal: "+
			"routa approve %s --revision %d. If they want a change, call reply_to_run.", run.ID, revision),
	}, nil
}
