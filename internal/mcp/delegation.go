package mcp

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

func delegated(a *core.Assignment, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return object{"agentId": a.AgentID, "taskId": a.TaskID}, nil
}

func delegationTools(svc *service.Service) []tool {
	return []tool{
		define("delegate_task_to_agent",
			"Give a task to a new agent; it starts once its dependencies have landed. A GATE without taskId verifies the whole run. Then end your turn: you are woken with the result.",
			func(ctx context.Context, in struct {
				TaskID                 string `json:"taskId,omitempty"`
				Specialist             string `json:"specialist" jsonschema:"CRAFTER, GATE, ROUTA or a specialist's id"`
				WaitMode               string `json:"waitMode,omitempty" jsonschema:"immediate (default): wake me per report. after_all: wake me once for all of this turn's"`
				AdditionalInstructions string `json:"additionalInstructions,omitempty"`
				Provider               string `json:"provider,omitempty"`
			}) (any, error) {
				return delegated(svc.Delegate(ctx, in.Specialist, in.Provider, service.Delegation{TaskID: in.TaskID, WaitMode: in.WaitMode, Instructions: in.AdditionalInstructions}))
			}),

		define("create_agent", "Create an idle agent, for delegate_task.", func(ctx context.Context, in service.NewAgent) (any, error) {
			agent, err := svc.AddAgent(ctx, in)
			if err != nil {
				return nil, err
			}
			return object{"agentId": agent.ID, "name": agent.Name, "role": agent.Role, "status": agent.Status}, nil
		}),

		define("delegate_task", "Give a task to an idle agent of yours.", func(ctx context.Context, in struct {
			AgentID  string `json:"agentId"`
			TaskID   string `json:"taskId"`
			WaitMode string `json:"waitMode,omitempty"`
		}) (any, error) {
			return delegated(svc.DelegateTo(ctx, in.AgentID, service.Delegation{TaskID: in.TaskID, WaitMode: in.WaitMode}))
		}),

		define("wake_or_create_task_agent", "Have a task worked on with new context, by its own agent if it has one.", func(ctx context.Context, in struct {
			TaskID         string `json:"taskId"`
			ContextMessage string `json:"contextMessage"`
		}) (any, error) {
			agentID, created, err := svc.WakeOrCreate(ctx, in.TaskID, in.ContextMessage)
			action := "woken"
			if created {
				action = "created"
			}
			return object{"agentId": agentID, "action": action}, err
		}),
	}
}
