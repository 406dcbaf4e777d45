package orchestrator

import (
	"slices"

	"routa/internal/core"
)

// graph indexes a state for one call of decide, which thus takes time in proportion to the run.
type graph struct {
	*core.State

	assignment map[string]*core.Assignment // each agent's latest
	work       map[string]*core.Assignment // the open one that is to land each task
	dependents map[string][]string
	hasMail    map[string]bool
	hopeless   map[string]bool // by assignment; filled on demand
	chain      map[string]int  // by task; filled on demand
}

func newGraph(s *core.State) *graph {
	g := &graph{
		State: s, assignment: make(map[string]*core.Assignment, len(s.Agents.All)), work: map[string]*core.Assignment{},
		dependents: map[string][]string{}, hasMail: map[string]bool{}, hopeless: map[string]bool{}, chain: map[string]int{},
	}
	for _, a := range s.Assignments.All {
		g.assignment[a.AgentID] = a
		if a.Open() && a.Duty != core.Verify {
			g.work[a.TaskID] = a
		}
	}
	for _, task := range s.Tasks.All {
		for _, id := range task.Dependencies {
			g.dependents[id] = append(g.dependents[id], task.ID)
		}
	}
	for _, message := range s.Inbox.All {
		g.hasMail[message.AgentID] = true
	}
	return g
}

// busy reports whether an agent is in a turn or in checks.
func (g *graph) busy(agent *core.Agent) bool {
	a := g.assignment[agent.ID]
	return agent.InTurn || a != nil && a.Phase == core.Landing
}

func (g *graph) outOfTurns(agent *core.Agent) bool { return agent.TurnsUnheard >= g.Run.Limits.Turns }

func (g *graph) available(agent *core.Agent) bool {
	return !g.busy(agent) && agent.Halted == "" && !g.outOfTurns(agent)
}

// ready reports whether a queued assignment waits for nothing but a slot.
func (g *graph) ready(a *core.Assignment) bool {
	task := g.Tasks.Get(a.TaskID)
	switch {
	case a.Phase != core.Queued:
		return false
	case g.Run.Workflow != nil: // a step is assigned only once it is due
		return true
	case a.Duty != core.Verify:
		return len(g.Unlanded(task)) == 0
	case task != nil:
		return task.HasLanded() && !g.willLand(task.ID)
	}
	for id := range g.work {
		if g.willLand(id) {
			return false
		}
	}
	return true
}

// willLand reports whether someone is at work on a task, or will be without anyone's help.
func (g *graph) willLand(taskID string) bool {
	return g.work[taskID] != nil && !g.stuck(g.work[taskID])
}

// stuck reports whether a queued assignment waits for a task that nobody is going to land first.
func (g *graph) stuck(a *core.Assignment) bool {
	if a.Phase != core.Queued || a.JudgesRun() {
		return false
	}
	if known, ok := g.hopeless[a.ID]; ok {
		return known
	}
	parent := g.assignment[a.ParentID]
	g.hopeless[a.ID] = slices.ContainsFunc(g.awaited(a), func(t *core.Task) bool { return !g.willLand(t.ID) }) ||
		parent != nil && g.waitsFor(a, parent, map[string]bool{}) // which in turn waits for it
	return g.hopeless[a.ID]
}

// awaited lists the tasks that have to land before a queued assignment can start.
func (g *graph) awaited(a *core.Assignment) []*core.Task {
	task := g.Tasks.Get(a.TaskID)
	if a.Duty == core.Verify {
		return slices.DeleteFunc([]*core.Task{task}, (*core.Task).HasLanded)
	}
	return g.Unlanded(task)
}

// waitsFor reports whether one assignment cannot end before another, be it through dependencies or through children.
func (g *graph) waitsFor(a, other *core.Assignment, seen map[string]bool) bool {
	if a == nil || a == other || seen[a.ID] {
		return a == other
	}
	seen[a.ID] = true
	var next []*core.Assignment
	if a.Phase == core.Queued {
		for _, task := range g.awaited(a) {
			next = append(next, g.work[task.ID])
		}
	} else if a.Duty == core.Coordinate {
		next = g.Assignments.Where(func(child *core.Assignment) bool { return child.ParentID == a.AgentID && child.Open() })
	}
	return slices.ContainsFunc(next, func(n *core.Assignment) bool { return g.waitsFor(n, other, seen) })
}

// news lists, by parent, the assignments that it is now due to hear of.
func (g *graph) news() map[string][]*core.Assignment {
	type group struct {
		parentID string
		turn     int
	}
	untold := g.Assignments.Where(func(a *core.Assignment) bool { return !a.Told && a.ParentID != "" })
	unfinished := map[group]bool{}
	for _, a := range untold {
		if a.WaitMode == core.AfterAll && a.Open() && !g.stuck(a) {
			unfinished[group{a.ParentID, a.Group}] = true
		}
	}

	news := map[string][]*core.Assignment{}
	for _, a := range untold {
		parent := g.Agents.Get(a.ParentID)
		closed := !parent.InTurn || parent.Turn != a.Group // until then, the parent may add to the group
		due := !a.Open() || closed && g.stuck(a)
		if a.WaitMode == core.AfterAll {
			due = closed && !unfinished[group{a.ParentID, a.Group}]
		}
		if due {
			news[a.ParentID] = append(news[a.ParentID], a)
		}
	}
	return news
}

// chainBehind is the length of the longest chain of tasks that wait for this one.
func (g *graph) chainBehind(taskID string) int {
	length, known := g.chain[taskID]
	if !known {
		for _, id := range g.dependents[taskID] {
			length = max(length, 1+g.chainBehind(id))
		}
		g.chain[taskID] = length
	}
	return length
}
