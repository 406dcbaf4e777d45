package orchestrator

import (
	"slices"

	"routa/internal/core"
)

// upcoming describes the agents that a run will most likely start next, as many as may be prepared.
// usual says whom a coordinator gets who names only a role. Like decide, it is pure.
func upcoming(s *core.State, usual map[core.Role]core.Profile) []core.Profile {
	if !s.Run.Status.Working() && s.Run.Status != core.RunAwaitingApproval || s.Run.Workflow == nil && s.Lead().Role != core.Routa {
		return nil
	}
	g := newGraph(s)
	var soon, later []core.Profile
	expect := func(profile core.Profile, imminent bool) {
		switch profile.Name = ""; {
		case profile.Role == "" || profile.Role == core.Routa: // a coordinator keeps a checkout of its own
		case imminent:
			soon = append(soon, profile)
		default:
			later = append(later, profile)
		}
	}

	for _, a := range g.Assignments.All {
		if agent := g.Agents.Get(a.AgentID); a.Phase == core.Queued && agent.Turn == 0 && !g.stuck(a) {
			expect(agent.Profile(), g.imminent(a.TaskID))
		}
	}
	for _, task := range g.Tasks.All {
		switch step := g.StepOf(task); {
		case task.Status != core.TaskPending || task.AssignedTo != "":
		case step != nil:
			expect(step.Profile(), g.imminent(task.ID))
		default:
			expect(usual[core.Crafter], g.imminent(task.ID))
		}
	}
	// A verifier is not needed soon, and an agent's start would take twice as long beside its own.
	starting := g.Agents.Last(func(a *core.Agent) bool { return a.InTurn && a.Session.ID == "" }) != nil
	if len(soon)+len(later) == 0 && !starting && !judging(s) && g.Run.Approved && g.Run.Workflow == nil && g.Run.VerifiedTip != g.Run.Tip {
		expect(usual[core.Gate], true)
	}
	all := slices.Concat(soon, later)
	return all[:min(len(all), g.Run.Limits.Parallel)]
}

// judging reports whether a GATE is at work on the whole run.
func judging(s *core.State) bool {
	return s.Assignments.Last(func(a *core.Assignment) bool { return a.JudgesRun() && a.Phase != core.Queued && a.Open() }) != nil
}

// imminent reports whether a task waits for none that has yet to start.
func (g *graph) imminent(taskID string) bool {
	task := g.Tasks.Get(taskID)
	if task == nil {
		return false
	}
	for _, id := range task.Dependencies {
		if !g.Tasks.Get(id).Started {
			return false
		}
	}
	return true
}
