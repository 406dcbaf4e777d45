package service

import (
	"cmp"
	"context"

	"routa/internal/core"
	"routa/internal/store"
)

// Delegation is a coordinator's request that a task be done, or judged.
type Delegation struct {
	TaskID       string
	WaitMode     string
	Instructions string
}

func (d Delegation) checked() (core.Delegation, error) {
	mode, err := core.OneOf("waitMode", cmp.Or(d.WaitMode, string(core.Immediate)), []core.WaitMode{core.Immediate, core.AfterAll})
	return core.Delegation{TaskID: d.TaskID, WaitMode: mode, Instructions: d.Instructions}, err
}

// hire resolves a specialist for the calling agent's run, before any transaction: it reads files.
func (s *Service) hire(ctx context.Context, specialist, provider string) (core.Profile, error) {
	state, _, err := s.look(ctx)
	if err != nil {
		return core.Profile{}, err
	}
	staff, err := s.Staff(ctx, &state.Run)
	if err != nil {
		return core.Profile{}, err
	}
	return staff.profile(specialist, provider)
}

// Delegate gives a task to a new child of the calling agent.
func (s *Service) Delegate(ctx context.Context, specialist, provider string, request Delegation) (assignment *core.Assignment, err error) {
	delegation, err := request.checked()
	if err != nil {
		return nil, err
	}
	profile, err := s.hire(ctx, specialist, provider)
	if err != nil {
		return nil, err
	}
	err = s.act(ctx, func(_ *store.Tx, state *core.State, parent *core.Agent) error {
		if assignment, err = state.Delegate(parent, profile, delegation); err != nil {
			return err
		}
		if provider == "" { // any will do: the default may have changed since the first delegation
			return requireAsAsked(state, assignment, profile.Specialist, "")
		}
		return requireAsAsked(state, assignment, profile.Specialist, profile.Provider)
	})
	return assignment, err
}

// requireAsAsked refuses a delegation that repeats one which stands, but for another specialist or provider.
func requireAsAsked(state *core.State, standing *core.Assignment, specialist, provider string) error {
	agent := state.Agents.Get(standing.AgentID)
	if agent.Metadata.Specialist == specialist && (provider == "" || agent.Provider == provider) {
		return nil
	}
	return core.Errorf(core.Conflict, "This is already delegated to agent %s, a %s on %s, and nothing was changed. End your turn, and delegate it again once you have its report; or call send_message_to_agent",
		agent.ID, agent.Metadata.Specialist, agent.Provider)
}

// NewAgent describes an agent that is made ahead of its work.
type NewAgent struct {
	Name      string `json:"name"`
	Role      string `json:"role"`
	ModelTier string `json:"modelTier,omitempty"`
}

func (n NewAgent) applyTo(profile core.Profile) (_ core.Profile, err error) {
	if profile.Tier, err = core.OneOf("modelTier", cmp.Or(n.ModelTier, string(profile.Tier)), core.Tiers); err != nil {
		return profile, err
	}
	profile.Name = core.OneLine(n.Name)
	return profile, core.Require("name", n.Name, core.MaxTitleBytes)
}

// AddAgent gives the calling agent a child, whose process starts with its first task or message.
func (s *Service) AddAgent(ctx context.Context, request NewAgent) (agent *core.Agent, err error) {
	profile, err := s.hire(ctx, request.Role, "")
	if err != nil {
		return nil, err
	}
	if profile, err = request.applyTo(profile); err != nil {
		return nil, err
	}
	err = s.act(ctx, func(_ *store.Tx, state *core.State, parent *core.Agent) error {
		agent, err = state.CreateAgent(parent, profile)
		return err
	})
	return agent, err
}

// DelegateTo gives a task to an idle child of the calling agent.
func (s *Service) DelegateTo(ctx context.Context, agentID string, request Delegation) (assignment *core.Assignment, err error) {
	delegation, err := request.checked()
	if err != nil {
		return nil, err
	}
	err = s.act(ctx, func(_ *store.Tx, state *core.State, parent *core.Agent) error {
		agent, err := state.FindAgent(agentID)
		if err == nil {
			assignment, err = state.DelegateTo(parent, agent, delegation)
		}
		if err != nil {
			return err
		}
		return requireAsAsked(state, assignment, agent.Metadata.Specialist, "")
	})
	return assignment, err
}

// WakeOrCreate has a task worked on with new context: by its agent if it has one, else by a new CRAFTER.
func (s *Service) WakeOrCreate(ctx context.Context, taskID, message string) (agentID string, created bool, err error) {
	if err := core.Require("contextMessage", message, core.MaxTextBytes); err != nil {
		return "", false, err
	}
	profile, cannotHire := s.hire(ctx, string(core.Crafter), "")
	err = s.act(ctx, func(_ *store.Tx, state *core.State, parent *core.Agent) error {
		task, err := state.FindTask(taskID)
		if err != nil {
			return err
		}
		delegation := core.Delegation{TaskID: taskID, WaitMode: core.Immediate, Instructions: message}
		switch holder := state.Agents.Get(task.AssignedTo); {
		case holder != nil && state.LastWorkOn(task).Open():
			err = state.SendMessage(parent, holder.ID, message)
		case holder != nil && holder.ParentID == parent.ID && !state.AssignmentOf(holder).Open():
			_, err = state.DelegateTo(parent, holder, delegation)
		case cannotHire != nil:
			err = cannotHire
		default:
			created = true
			_, err = state.Delegate(parent, profile, delegation)
		}
		agentID = task.AssignedTo
		return err
	})
	return agentID, created, err
}
