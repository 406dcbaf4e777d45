package service

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"routa/internal/core"
	"routa/internal/store"
)

// Agents lists agents.
func (s *Service) Agents(ctx context.Context, f Filter) (agents []*core.Agent, next string, err error) {
	return page(ctx, s, store.Agents, f, core.AgentStatuses)
}

// CreateAgent adds an agent of the user's, in its parent's run if that has one. In a run its parent
// is by default the lead, and its process starts with its first task or message.
func (s *Service) CreateAgent(ctx context.Context, at Place, parentID string, request NewAgent) (agent *core.Agent, err error) {
	if parentID != "" {
		parent, err := parentIn(ctx, s.store.Reader, at, parentID)
		if err != nil {
			return nil, err
		}
		at.RunID = parent.RunID
	}
	profile, err := s.profileAt(ctx, at, request.Role)
	if err != nil {
		return nil, err
	}
	if profile, err = request.applyTo(profile); err != nil {
		return nil, err
	}
	if at.RunID != "" {
		err = s.addToRun(ctx, at, func(state *core.State) error {
			agent, err = state.AddUserAgent(state.Agents.Get(cmp.Or(parentID, state.Run.LeadID)), profile)
			return err
		})
		return agent, err
	}

	err = s.write(ctx, func(tx *store.Tx) error {
		if err := requireActive(ctx, tx, at.WorkspaceID); err != nil {
			return err
		}
		agent = &core.Agent{
			Record: newRecord(tx, at.WorkspaceID), Name: profile.Name, Role: profile.Role, ModelTier: profile.Tier, Provider: profile.Provider,
			ParentID: parentID, Status: core.AgentPending, Metadata: core.AgentMetadata{Specialist: profile.Specialist},
		}
		if parentID != "" {
			parent, err := parentIn(ctx, tx.Reader, at, parentID) // it may have been deleted since
			if err != nil {
				return err
			}
			agent.Metadata.DelegationDepth = parent.Metadata.DelegationDepth + 1
		}
		data := core.Data{"name": agent.Name, "role": string(agent.Role), "parentId": parentID}
		return errors.Join(store.Agents.Insert(ctx, tx, agent), tx.AppendEvents(ctx, core.Event{Type: core.AgentCreated, WorkspaceID: at.WorkspaceID, AgentID: agent.ID, Data: data}))
	})
	return agent, err
}

// parentIn returns an agent that may have a child at this place.
func parentIn(ctx context.Context, r store.Reader, at Place, id string) (*core.Agent, error) {
	parent, err := store.Agents.Get(ctx, r, id)
	switch {
	case err != nil && core.CodeOf(err) != core.NotFound:
		return nil, err
	case err != nil || parent.WorkspaceID != at.WorkspaceID:
		return nil, core.Errorf(core.Invalid, "parentId: this workspace has no agent %q. List them with: routa agent list", core.Clip(id, 80))
	case at.RunID != "" && parent.RunID != at.RunID:
		return nil, core.Errorf(core.Invalid, "parentId: agent %s is not in run %s. List its agents with: routa agent list --run %[2]s", id, core.Clip(at.RunID, 80))
	}
	return parent, parent.RequireRoomBelow()
}

// profileAt resolves a role or a specialist's id. Only an agent of a run needs its provider installed.
func (s *Service) profileAt(ctx context.Context, at Place, role string) (core.Profile, error) {
	catalog, err := s.CatalogAt(ctx, at)
	if err != nil {
		return core.Profile{}, err
	}
	found, err := catalog.Find(role)
	if err != nil {
		return core.Profile{}, core.Errorf(core.Invalid, "role must be ROUTA, CRAFTER, GATE, DEVELOPER or a specialist's id: %v", err)
	}
	if at.RunID == "" {
		return core.Profile{Specialist: found.ID, Role: found.Role, Tier: found.DefaultModelTier, Provider: found.Provider}, nil
	}
	state, err := s.State(ctx, at.RunID)
	if err != nil {
		return core.Profile{}, err
	}
	staff, err := s.Staff(ctx, &state.Run)
	if err != nil {
		return core.Profile{}, err
	}
	return staff.profile(role, "")
}

// MessageAgent gives the user's words to an agent.
func (s *Service) MessageAgent(ctx context.Context, id, text string, options core.Options) error {
	agent, err := store.Agents.Get(ctx, s.store.Reader, id)
	if err := cmp.Or(err, core.Require("text", text, core.MaxTextBytes)); err != nil {
		return err
	}
	if agent.RunID == "" {
		return core.Errorf(core.Conflict, "Agent %s is in no run, so it has no process to read this. Start a run with: routa -p \"your goal\", and find its agents with: routa agent list --run RUN", id)
	}
	return s.Reply(ctx, agent.RunID, id, text, options)
}

// changeAgent applies the user's change to an agent: with the state of its run, or with nil if it is in none.
func (s *Service) changeAgent(ctx context.Context, id string, change func(*core.State, *core.Agent)) (agent *core.Agent, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		if agent, err = lockInWorkspace(ctx, tx, store.Agents, id); err != nil {
			return err
		}
		if agent.RunID == "" {
			change(nil, agent)
			return store.Agents.Update(ctx, tx, agent)
		}
		_, err = tx.UpdateState(ctx, agent.RunID, 0, func(state *core.State) error {
			agent = state.Agents.Get(id)
			change(state, agent)
			return nil
		})
		return err
	})
	return agent, err
}

// RenameAgent gives an agent the name that the user chose.
func (s *Service) RenameAgent(ctx context.Context, id, name string) (*core.Agent, error) {
	if err := core.Require("name", name, core.MaxTitleBytes); err != nil {
		return nil, err
	}
	return s.changeAgent(ctx, id, func(_ *core.State, agent *core.Agent) { agent.Name = core.OneLine(name) })
}

// CancelAgent is StopAgent for an agent of any run, or of none.
func (s *Service) CancelAgent(ctx context.Context, id string) (*core.Agent, error) {
	return s.changeAgent(ctx, id, func(state *core.State, agent *core.Agent) {
		if state == nil {
			agent.Status = core.AgentCancelled
		} else {
			state.StopAgent(agent)
		}
	})
}

// DeleteAgent removes an agent that is in no run and has no children.
func (s *Service) DeleteAgent(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *store.Tx) error {
		agent, err := lockInWorkspace(ctx, tx, store.Agents, id)
		if err != nil {
			return err
		}
		if agent.RunID != "" {
			return core.Errorf(core.Conflict, "Agent %s is part of the record of run %s. End its work with: routa agent stop %[1]s", id, agent.RunID)
		}
		mentioning, err := store.Agents.List(ctx, tx.Reader, Filter{WorkspaceID: agent.WorkspaceID, Mentions: id})
		if i := slices.IndexFunc(mentioning, func(a *core.Agent) bool { return a.ParentID == id }); i >= 0 {
			return core.Errorf(core.Conflict, "Agent %s has a child. Delete that first with: routa agent delete %s", id, mentioning[i].ID)
		}
		return cmp.Or(err, store.Agents.Delete(ctx, tx, id))
	})
}
