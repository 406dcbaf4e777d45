package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	agentRequest struct {
		service.Place
		service.NewAgent
		ParentID string `json:"parentId,omitempty"`
	}
	agentBody struct {
		Agent *core.Agent `json:"agent"`
	}
	agentList struct {
		Agents []*core.Agent `json:"agents"`
		More
	}
	summaryBody struct {
		Summary service.AgentSummary `json:"summary"`
	}
	conversationBody struct {
		Messages []core.Utterance `json:"messages"`
	}
)

func (a *api) agentRoutes() {
	get := func(ctx context.Context, in *ByID) (agentBody, error) {
		agent, _, err := a.svc.Agent(ctx, in.ID)
		return agentBody{agent}, err
	}
	route(a, "GET /agents", "listAgents", "List agents", func(ctx context.Context, in *Listing) (agentList, error) {
		agents, next, err := a.svc.Agents(ctx, in.filter())
		return agentList{agents, More{next}}, err
	})
	route(a, "POST /agents", "createAgent", "Add an agent to a workspace, or to a run", func(ctx context.Context, in *posted[agentRequest]) (agentBody, error) {
		agent, err := a.svc.CreateAgent(ctx, in.Body.Place, in.Body.ParentID, in.Body.NewAgent)
		return agentBody{agent}, err
	})
	route(a, "GET /agents/{id}", "getAgent", "Get an agent", get)
	route(a, "PATCH /agents/{id}", "renameAgent", "Rename an agent", func(ctx context.Context, in *postedTo[struct {
		Name string `json:"name"`
	}]) (agentBody, error) {
		agent, err := a.svc.RenameAgent(ctx, in.ID, in.Body.Name)
		return agentBody{agent}, err
	})
	route(a, "DELETE /agents/{id}", "deleteAgent", "Delete an agent that is in no run", func(ctx context.Context, in *ByID) (deleted, error) {
		return deleted{true}, a.svc.DeleteAgent(ctx, in.ID)
	})
	route(a, "GET /agents/{id}/summary", "getAgentSummary", "Get an agent's tasks, last response and files", func(ctx context.Context, in *ByID) (summaryBody, error) {
		summary, err := a.svc.AgentSummary(ctx, in.ID)
		return summaryBody{summary}, err
	})
	route(a, "GET /agents/{id}/conversation", "getConversation", "Get an agent's conversation, oldest first", func(ctx context.Context, in *struct {
		ByID
		LastN     int  `query:"lastN"`
		StartTurn int  `query:"startTurn"`
		EndTurn   int  `query:"endTurn"`
		ToolCalls bool `query:"includeToolCalls"`
	}) (conversationBody, error) {
		messages, _, err := a.svc.Conversation(ctx, service.ConversationQuery{AgentID: in.ID, LastN: in.LastN, StartTurn: in.StartTurn, EndTurn: in.EndTurn, ToolCalls: in.ToolCalls})
		return conversationBody{messages}, err
	})
	route(a, "POST /agents/{id}/messages", "messageAgent", "Have an agent prompted with your words", func(ctx context.Context, in *postedTo[message]) (agentBody, error) {
		if err := a.svc.MessageAgent(ctx, in.ID, in.Body.Text, in.Body.options()); err != nil {
			return agentBody{}, err
		}
		return get(ctx, &in.ByID)
	})
	route(a, "POST /agents/{id}/stop", "stopAgent", "End an agent's work; it is kept, and its parent is told", func(ctx context.Context, in *ByID) (agentBody, error) {
		agent, err := a.svc.CancelAgent(ctx, in.ID)
		return agentBody{agent}, err
	})
}
