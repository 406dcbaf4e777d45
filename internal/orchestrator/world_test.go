package orchestrator

import (
	"fmt"
	"slices"
	"time"

	"routa/internal/core"
)

// world is a run with no I/O: the test plays the user, the agents and the effects.
type world struct {
	*core.State
	effects []action
	serial  int
	observe func(before, after *core.State)
}

func newWorld(lead core.Role, limits core.Limits, options core.Options) *world {
	w := &world{State: &core.State{Run: core.Run{Record: core.Record{ID: "run"}, Base: "base", Limits: limits, Options: options}}}
	w.must(func(s *core.State) { s.Open(profile(lead), false) })
	return w
}

func profile(role core.Role) core.Profile { return core.Profile{Name: string(role), Role: role} }

func (w *world) newID() string {
	w.serial++
	return fmt.Sprint("id", w.serial)
}

// do is a transaction, followed by the host's steps. Publishing and releasing succeed at once.
func (w *world) do(change func(*core.State) error) error {
	s := w.Clone(time.Unix(int64(w.serial), 0), w.newID)
	if err := change(s); err != nil {
		return err
	}
	for {
		effects, err := advance(s)
		if err != nil {
			panic(err)
		}
		i := slices.IndexFunc(effects, func(a action) bool { return a.verb == publish || a.verb == release })
		switch {
		case i < 0:
			if w.observe != nil {
				w.observe(w.State, s)
			}
			w.State, w.effects = s, effects
			return nil
		case effects[i].verb == publish:
			s.Publish(s.Run.Tip, "")
		default:
			s.Agents.Get(effects[i].subject).HasCheckout = false
		}
	}
}

func (w *world) must(change func(*core.State)) {
	_ = w.do(func(s *core.State) error {
		change(s)
		return nil
	})
}

func (w *world) as(agentID string, change func(*core.State, *core.Agent) error) error {
	return w.do(func(s *core.State) error { return change(s, s.Agents.Get(agentID)) })
}

func (w *world) save(plan core.Plan) error {
	return w.do(func(s *core.State) error {
		_, err := s.SavePlan("text", plan)
		return err
	})
}

func (w *world) delegate(parentID, taskID string, role core.Role, mode core.WaitMode) error {
	return w.as(parentID, func(s *core.State, parent *core.Agent) error {
		_, err := s.Delegate(parent, profile(role), core.Delegation{TaskID: taskID, WaitMode: mode})
		return err
	})
}

func (w *world) create(byID, title string, dependencies ...string) error {
	return w.as(byID, func(s *core.State, by *core.Agent) error {
		_, err := s.CreateTask(by, block(title, "check").TaskText, dependencies)
		return err
	})
}

func (w *world) cancel(byID, taskID string) error {
	return w.as(byID, func(s *core.State, by *core.Agent) error {
		_, err := s.CancelTask(by, taskID, "not needed")
		return err
	})
}

func (w *world) report(agentID string, success bool) error {
	return w.as(agentID, func(s *core.State, agent *core.Agent) error {
		_, err := s.Submit(agent, "", core.Report{Summary: "summary", Success: success})
		return err
	})
}

func (w *world) end(agentID string, end core.TurnEnd) {
	w.must(func(s *core.State) {
		end.Turn = s.Agents.Get(agentID).Turn
		s.EndTurn(s.Agents.Get(agentID), end)
	})
}

func (w *world) landing(agentID string, outcome func(*core.State, *core.Assignment)) {
	w.must(func(s *core.State) { outcome(s, s.AssignmentOf(s.Agents.Get(agentID))) })
}

func lands(s *core.State, a *core.Assignment) {
	s.Land(a, core.Checked{Commit: s.NewID(), Onto: s.Run.Tip})
}

func failsItsCheck(s *core.State, a *core.Assignment) { s.SendBack(a, "a check failed", nil) }

func (w *world) checkTip(passes bool) {
	w.must(func(s *core.State) {
		s.Run.TipCheck = &core.TipCheck{Commit: s.Run.Tip, Commands: s.TipCommands()}
		if !passes {
			s.Run.TipCheck.Failures = []core.Failure{{Command: "check"}}
		}
	})
}

func block(title, check string, dependsOn ...string) core.TaskPlan {
	return core.TaskPlan{Title: title, Checks: []string{check}, DependsOn: dependsOn}
}
