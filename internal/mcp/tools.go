package mcp

import (
	"context"
	"fmt"
	"slices"

	"routa/internal/core"
	"routa/internal/service"
)

// tools lists every tool. An agent pays for their text in each request, so it is short.
func tools(svc *service.Service) []tool {
	return slices.Concat(teamTools(svc), noteTools(svc), taskTools(svc), delegationTools(svc))
}

func teamTools(svc *service.Service) []tool {
	type whom struct {
		AgentID string `json:"agentId,omitempty" jsonschema:"default: you"`
	}
	return []tool{
		define("set_agent_name", "Name yourself, in 1 to 5 words.", func(ctx context.Context, in struct {
			Name string `json:"name"`
		}) (any, error) {
			name, err := svc.Rename(ctx, in.Name)
			return object{"name": name}, err
		}),

		define("list_agents", "List the run's agents.", func(ctx context.Context, in paging) (any, error) {
			state, _, err := svc.Team(ctx)
			if err != nil {
				return nil, err
			}
			return page(state.Agents.All, in, func(a *core.Agent) object {
				entry := object{"id": a.ID, "name": a.Name, "role": a.Role, "status": a.Status}
				if a.ParentID != "" {
					entry["parentId"] = a.ParentID
				}
				return entry
			})
		}),

		define("get_agent_status", "An agent's role, status and tasks.", func(ctx context.Context, in whom) (any, error) {
			return svc.AgentStatus(ctx, in.AgentID)
		}),

		define("get_agent_summary", "An agent's status, last response and the files it has touched.", func(ctx context.Context, in whom) (any, error) {
			return svc.AgentSummary(ctx, in.AgentID)
		}),

		define("read_agent_conversation", "Read an agent's messages.", func(ctx context.Context, in struct {
			AgentID          string `json:"agentId"`
			LastN            int    `json:"lastN,omitempty"`
			StartTurn        int    `json:"startTurn,omitempty"`
			EndTurn          int    `json:"endTurn,omitempty"`
			IncludeToolCalls bool   `json:"includeToolCalls,omitempty"`
		}) (any, error) {
			messages, cut, err := svc.Conversation(ctx, service.ConversationQuery{
				AgentID: in.AgentID, LastN: in.LastN, StartTurn: in.StartTurn, EndTurn: in.EndTurn, ToolCalls: in.IncludeToolCalls, MaxBytes: maxReplyBytes,
			})
			reply := object{"messages": messages}
			if cut {
				reply["more"] = fmt.Sprintf("Earlier messages are left out; call again with an endTurn of %d or less", messages[0].Turn)
			}
			return reply, err
		}),

		define("send_message_to_agent", "Have an agent prompted with your message, once its turn is over.", func(ctx context.Context, in struct {
			ToAgentID string `json:"toAgentId"`
			Message   string `json:"message"`
		}) (any, error) {
			return object{"toAgentId": in.ToAgentID, "queued": true}, svc.SendMessage(ctx, in.ToAgentID, in.Message)
		}),

		define("send_message_to_task_agent", "Send a message to the agent that has a task.", func(ctx context.Context, in struct {
			TaskID  string `json:"taskId"`
			Message string `json:"message"`
		}) (any, error) {
			agentID, err := svc.SendMessageToTask(ctx, in.TaskID, in.Message)
			return object{"toAgentId": agentID, "queued": true}, err
		}),

		define("subscribe_to_events", "Be prompted with events, such as TASK_STATUS_CHANGED or NOTE_UPDATED.", func(ctx context.Context, in struct {
			EventTypes  []string `json:"eventTypes"`
			ExcludeSelf *bool    `json:"excludeSelf,omitempty" jsonschema:"default: true"`
			OneShot     bool     `json:"oneShot,omitempty"`
		}) (any, error) {
			id, err := svc.Subscribe(ctx, in.EventTypes, in.ExcludeSelf == nil || *in.ExcludeSelf, in.OneShot)
			return object{"subscriptionId": id}, err
		}),

		define("unsubscribe_from_events", "End a subscription.", func(ctx context.Context, in struct {
			SubscriptionID string `json:"subscriptionId"`
		}) (any, error) {
			return object{"subscriptionId": in.SubscriptionID, "unsubscribed": true}, svc.Unsubscribe(ctx, in.SubscriptionID)
		}),
	}
}
