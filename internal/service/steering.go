package service

import (
	"cmp"
	"context"

	"routa/internal/core"
)

// Approve approves a run's plan or its revision. A revision other than zero is the one that the user saw.
func (s *Service) Approve(ctx context.Context, runID string, revision int, options core.Options) error {
	return s.carryOn(ctx, runID, options, func(state *core.State) error { return state.Approve(revision) })
}

// Reply gives the user's words to an agent of the run, or with "" to its lead.
func (s *Service) Reply(ctx context.Context, runID, agentID, text string, options core.Options) error {
	return s.carryOn(ctx, runID, options, func(state *core.State) error {
		agent, err := state.FindAgent(cmp.Or(agentID, state.Run.LeadID))
		if err != nil {
			return err
		}
		return state.Reply(agent, text)
	})
}

// Resume lets a run go on.
func (s *Service) Resume(ctx context.Context, runID string, options core.Options) error {
	return s.carryOn(ctx, runID, options, (*core.State).Resume)
}

// carryOn applies a decision after which the run may work again, with the options that the user adds.
func (s *Service) carryOn(ctx context.Context, runID string, options core.Options, decision func(*core.State) error) error {
	if err := options.Check(); err != nil {
		return err
	}
	before, err := s.State(ctx, runID)
	if err != nil {
		return err
	}
	hosted, err := s.Hosted(ctx, runID)
	if err == nil && !hosted && !before.Run.Options.NoSandbox {
		options, err = s.admit(options)
	}
	if err != nil {
		return err
	}
	staff, err := s.Staff(ctx, &before.Run)
	if err != nil {
		return err
	}
	if options.Provider != "" {
		provider, err := staff.providerFor(before.Lead().Role, options.Provider)
		if err != nil {
			return err
		}
		options.Provider = provider.Name
	}
	return s.steer(ctx, runID, func(state *core.State) error {
		state.Choose(options, staff.Config.Limits)
		return decision(state)
	})
}

// Pause stops a run's agents, and keeps its work.
func (s *Service) Pause(ctx context.Context, runID string) error {
	return s.steer(ctx, runID, func(state *core.State) error {
		state.Pause("Paused by the user.")
		return nil
	})
}

// StopAgent ends one agent's work. Stopping one that has stopped is not an error.
func (s *Service) StopAgent(ctx context.Context, runID, agentID string) error {
	return s.steer(ctx, runID, func(state *core.State) error {
		agent, err := state.FindAgent(agentID)
		if err == nil {
			state.StopAgent(agent)
		}
		return err
	})
}

// Answer decides an agent's permission request.
func (s *Service) Answer(ctx context.Context, runID, permissionID string, allow bool) error {
	return s.steer(ctx, runID, func(state *core.State) error { return state.Answer(permissionID, allow) })
}
