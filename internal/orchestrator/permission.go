package orchestrator

import (
	"context"
	"slices"

	"routa/internal/acp"
	"routa/internal/core"
)

// rule answers a permission request, or leaves it to the user.
func rule(request acp.Permission, readOnly, confined, supervised bool) (allowed, ask bool) {
	edits := slices.Contains([]string{"edit", "delete", "move"}, request.Kind)
	looks := slices.Contains([]string{"read", "search", "think", "fetch"}, request.Kind)
	switch {
	case request.RoutaTool && !edits:
		return true, false
	case readOnly && (edits || !confined && !looks): // without a sandbox, any command may be an edit
		return false, false
	}
	return !supervised, supervised
}

// askUser puts a request to the user, after any that the agent has open, and waits for the answer.
func (h *host) askUser(ctx context.Context, agentID, title string) bool {
	changed, stop := h.svc.Watch(h.lease.RunID)
	defer stop()
	for id := ""; ; {
		s, err := h.state(ctx)
		if err != nil {
			return false
		}
		switch open := s.Agents.Get(agentID).Permission; {
		case id == "" && open == nil:
			err = h.update(ctx, func(s *core.State) {
				if agent := s.Agents.Get(agentID); agent.Permission == nil && agent.InTurn {
					id = s.Ask(agent, title)
				}
			})
			if err != nil || id == "" && !s.Agents.Get(agentID).InTurn {
				return false
			}
		case id != "" && (open == nil || open.ID != id):
			return false
		case id != "" && open.Allowed != nil:
			return h.update(ctx, func(s *core.State) { s.Agents.Get(agentID).Permission = nil }) == nil && *open.Allowed
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}
