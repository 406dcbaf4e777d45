package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"routa/internal/acp"
	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

const approvalHint = "Write `/approve` to start the work, or say what should change."

// question is a permission request. It lapses once the run no longer waits for it.
type question struct {
	id, title, text string
	yes, no         string
	open            func(*core.State) bool
}

// ask reports the user's answer, or that the question was settled elsewhere.
func (s *session) ask(ctx context.Context, q question) (allowed, lapsed bool) {
	toolCall := object{"toolCallId": q.id, "title": q.title, "kind": "other", "status": "pending", "content": toolContent(q.text)}
	s.client.Update(s.id, as("tool_call", maps.Clone(toolCall)))
	waiting, stop := context.WithCancel(ctx)
	watched := make(chan error)
	go func() {
		err := s.Service.Await(waiting, s.id, func(state *core.State) bool { return !q.open(state) })
		stop()
		watched <- err
	}()
	allowed, err := s.client.Ask(waiting, s.id, toolCall, q.yes, q.no)
	if errors.Is(err, acp.ErrTurnCancelled) { // any other failure is a no
		s.cancel(err)
	}
	stop()
	lapsed, status := <-watched == nil, "failed"
	if allowed || lapsed {
		status = "completed"
	}
	s.client.Update(s.id, as("tool_call_update", object{"toolCallId": q.id, "status": status}))
	return allowed && ctx.Err() == nil, lapsed
}

// askApproval reports whether the run has moved on from this plan.
func (s *session) askApproval(ctx context.Context, proposal service.Proposal) (decided bool, err error) {
	version := proposal.State.Run.PlanVersion
	allowed, lapsed := s.ask(ctx, question{
		id: fmt.Sprintf("plan-%d-%d", version, s.events.After), title: "Approve the plan", text: s.showPlan(proposal), yes: "Approve", no: "Not yet",
		open: func(state *core.State) bool {
			return state.Run.Status == core.RunAwaitingApproval && state.Run.PlanVersion == version
		},
	})
	switch {
	case lapsed:
		return true, nil
	case allowed:
		return true, s.Service.Approve(ctx, s.id, version, core.Options{})
	}
	s.story.note(approvalHint)
	return false, nil
}

// relayPermissions puts the requests of agents that have no sandbox to the user, one at a time, until ctx ends.
func (s *session) relayPermissions(ctx context.Context) {
	var agent *core.Agent
	found := func(state *core.State) bool {
		agent = state.Asking()
		return agent != nil
	}
	for s.Service.Await(ctx, s.id, found) == nil {
		agentID, asked := agent.ID, agent.Permission
		allowed, lapsed := s.ask(ctx, question{
			id: asked.ID, title: term.Brief(agent.Name, 80) + " asks for permission, outside any sandbox", text: brief.Fenced(term.Safe(asked.Title)), yes: "Allow", no: "Deny",
			open: func(state *core.State) bool {
				now := state.Agents.Get(agentID).Permission
				return now != nil && now.ID == asked.ID && now.Allowed == nil
			},
		})
		if !lapsed && ctx.Err() == nil {
			_ = s.Service.Answer(ctx, s.id, asked.ID, allowed) // if it is still open, it is asked again
		}
	}
}
