package orchestrator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// decide says what a run should do next. It does no I/O, reads no clock and changes nothing, so
// recovery is no more than calling it on stored state.
func decide(s *core.State) []action {
	g := newGraph(s)
	upkeep := g.upkeep()
	if !s.Run.Status.Working() {
		return upkeep
	}
	if wakes := g.wakes(); len(wakes) > 0 { // first, so that a parent's next turn holds all its news
		return wakes
	}
	if due, _ := g.dueSteps(); len(due) > 0 {
		return due
	}

	work := slices.Concat(g.underWay(), g.begin())
	spends := slices.ContainsFunc(work, func(a action) bool { return a.verb == prompt || a.verb == beginTurn || a.verb == start })
	switch {
	case spends && s.Run.OverBudget():
		return []action{{verb: pause, text: fmt.Sprintf("The reported cost, $%.2f, has reached the budget of $%.2f. The work is kept. Raise it with: routa resume %s --budget USD",
			*s.Run.Usage.CostUSD, s.Run.Limits.Budget, s.Run.ID)}}
	case len(work) == 0 && s.Run.Published == s.Run.Tip:
		work = append(work, g.settle())
	}
	return append(upkeep, work...)
}

// upkeep is what a run does in any status: keep the refs current, and give back what is not needed.
func (g *graph) upkeep() []action {
	var actions []action
	if g.Run.Published != g.Run.Tip {
		actions = append(actions, action{verb: publish})
	}
	for _, agent := range g.Agents.All {
		a := g.assignment[agent.ID]
		needed := agent.InTurn || agent.ID == g.Run.LeadID || g.hasMail[agent.ID] || a != nil && a.Open()
		if agent.HasCheckout && (!needed || g.Run.Status.Finished()) {
			actions = append(actions, action{verb: release, subject: agent.ID})
		}
	}
	return actions
}

func (g *graph) wakes() []action {
	var actions []action
	news := g.news()
	for _, agent := range g.Agents.All {
		if len(news[agent.ID]) > 0 {
			actions = append(actions, action{verb: wake, subject: agent.ID})
		}
	}
	return actions
}

// underWay asks for the turns and landings that have begun.
func (g *graph) underWay() []action {
	var actions []action
	for _, agent := range g.Agents.All {
		if agent.InTurn {
			actions = append(actions, action{verb: prompt, subject: agent.ID, number: agent.Turn})
		} else if g.busy(agent) {
			a := g.assignment[agent.ID]
			actions = append(actions, action{verb: land, subject: agent.ID, number: a.Attempts, text: a.ID})
		}
	}
	return actions
}

// begin hands out the free slots: to agents with mail first, since their work is further along,
// and then to the tasks with the longest chain behind them.
func (g *graph) begin() []action {
	free := g.Run.Limits.Parallel
	for _, agent := range g.Agents.All {
		if agent.Role != core.Routa && g.busy(agent) {
			free--
		}
	}
	var actions []action
	admit := func(agent *core.Agent, step action) {
		switch {
		case agent.Role == core.Routa && g.Run.Published == g.Run.Tip: // what it tells the user is then on the branch
			actions = append(actions, step)
		case agent.Role != core.Routa && free > 0:
			free--
			actions = append(actions, step)
		}
	}

	for _, agent := range g.Agents.All {
		a := g.assignment[agent.ID]
		if g.hasMail[agent.ID] && (a == nil || a.Phase != core.Queued) && g.available(agent) {
			admit(agent, action{verb: beginTurn, subject: agent.ID})
		}
	}
	ready := g.Assignments.Where(func(a *core.Assignment) bool { return g.ready(a) && g.available(g.Agents.Get(a.AgentID)) })
	slices.SortStableFunc(ready, func(a, b *core.Assignment) int { return cmp.Compare(g.chainBehind(b.TaskID), g.chainBehind(a.TaskID)) })
	check := action{verb: checkTip, subject: g.Run.Tip}
	for _, a := range ready {
		if !a.JudgesRun() || g.TipChecked() {
			admit(g.Agents.Get(a.AgentID), action{verb: start, subject: a.ID})
		} else if !slices.Contains(actions, check) { // first, so that the GATE has the receipts
			actions = append(actions, check)
		}
	}
	return actions
}

// settle decides what becomes of a run in which nothing is at work.
func (g *graph) settle() action {
	run, lead := &g.Run, g.Lead()
	switch reason := g.heldUp(); {
	case reason != "" && lead.Status == core.AgentError:
		return action{verb: fail, text: reason}
	case reason != "":
		return action{verb: needUser, text: reason}
	case run.Workflow != nil:
		return g.settleSteps()
	case !run.Approved && len(g.LiveTasks()) == 0:
		return action{verb: needUser, text: cmp.Or(strings.TrimSpace(lead.LastReply), lead.Name+" ended its turn with neither a spec nor a word.")}
	case run.Options.AutoApprove && (!run.Approved || run.Revision != nil && !run.Revision.Weakens()):
		return action{verb: accept}
	case !run.Approved:
		return action{verb: await, text: "The plan awaits your approval."}
	case run.Revision != nil:
		return action{verb: await, text: "A revision of the approved plan awaits your approval."}
	}
	if task := g.nextOwnTask(); task != nil {
		return action{verb: takeTask, subject: task.ID}
	}

	switch missing := g.Missing(); {
	case len(missing) == 0 && !g.TipChecked():
		return action{verb: checkTip, subject: run.Tip}
	case len(missing) == 0:
		return action{verb: complete}
	case !run.Nudged && g.Rejections() < run.Limits.Rounds:
		return action{verb: nudge}
	default:
		reason := fmt.Sprintf("The run cannot complete:\n- %s\n\n%s", strings.Join(missing, "\n- "), lead.LastReply)
		return action{verb: fail, text: strings.TrimSpace(reason)}
	}
}

// heldUp says why an agent that has something to do may not.
func (g *graph) heldUp() string {
	for _, agent := range g.Agents.All {
		a := g.assignment[agent.ID]
		switch {
		case agent.Halted != "":
			return fmt.Sprintf("%s cannot go on. %s", agent.Name, agent.Halted)
		case g.outOfTurns(agent) && (g.hasMail[agent.ID] || a != nil && g.ready(a)):
			return fmt.Sprintf("%s has had %d turns since you last wrote (limits.turns), and has more to do. A reply lets it go on.", agent.Name, agent.TurnsUnheard)
		}
	}
	return ""
}

// nextOwnTask picks a lead DEVELOPER's next task. One that has failed waits for the user's word.
func (g *graph) nextOwnTask() *core.Task {
	if g.Lead().Role != core.Developer {
		return nil
	}
	for _, task := range g.Tasks.All {
		if task.Closed() || len(g.Unlanded(task)) > 0 {
			continue
		}
		if last := g.LastWorkOn(task); last == nil || last.Replies != g.Run.Replies {
			return task
		}
	}
	return nil
}
