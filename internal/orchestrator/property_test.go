package orchestrator

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"routa/internal/core"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func drawPlan(t *rapid.T) core.Plan {
	var plan core.Plan
	for i := range rapid.IntRange(1, 7).Draw(t, "tasks") {
		task := block(fmt.Sprint("t", i), "check")
		for earlier := range i {
			if rapid.IntRange(0, 2).Draw(t, "edge") == 0 {
				task.DependsOn = append(task.DependsOn, fmt.Sprint("t", earlier))
			}
		}
		plan.Tasks = append(plan.Tasks, task)
	}
	return plan
}

// watchedWorld checks the invariants after every transaction.
func watchedWorld(t *rapid.T, lead core.Role, options core.Options) (w *world, wakes map[string]int) {
	limits := core.Limits{
		Parallel: rapid.IntRange(1, 4).Draw(t, "parallel"), Attempts: rapid.IntRange(1, 3).Draw(t, "attempts"),
		Rounds: rapid.IntRange(1, 3).Draw(t, "rounds"), Turns: 25,
	}
	w, wakes = newWorld(lead, limits, options), map[string]int{}
	w.observe = func(before, s *core.State) {
		for _, message := range s.Inbox.All {
			for _, id := range message.Assignments {
				if before.Inbox.Get(message.ID) == nil && !s.Assignments.Get(id).Open() {
					wakes[id]++
				}
			}
		}
		requireInvariants(t, s)
	}
	return w, wakes
}

func requireInvariants(t *rapid.T, s *core.State) {
	g, busy, holders := newGraph(s), 0, map[string]int{}
	for _, agent := range s.Agents.All {
		if g.busy(agent) && agent.Role != core.Routa {
			busy++
		}
		if agent.Metadata.DelegationDepth > core.MaxDepth || agent.Turn > 0 && agent.ID != s.Run.LeadID && !s.Run.Approved {
			t.Fatalf("agent %+v should not be at work", agent)
		}
	}
	if busy > s.Run.Limits.Parallel {
		t.Fatalf("%d agents are at work", busy)
	}
	for _, a := range s.Assignments.All {
		if a.Open() && a.Duty != core.Verify {
			if holders[a.TaskID]++; holders[a.TaskID] > 1 {
				t.Fatalf("task %s has two agents", a.TaskID)
			}
		}
	}
	for _, task := range s.Tasks.All {
		if task.Started && len(s.Unlanded(task)) > 0 {
			t.Fatalf("%s started before its dependencies had landed", task.Title)
		}
		if task.Status == core.TaskCompleted && !task.HasLanded() {
			t.Fatalf("%s is completed, and has not landed", task.Title)
		}
	}
	if s.Run.Status == core.RunCompleted && (len(s.Missing()) > 0 || !s.TipChecked()) {
		t.Fatalf("the run is completed, and misses %q", s.Missing())
	}

	next := upcoming(s, map[core.Role]core.Profile{core.Crafter: profile(core.Crafter), core.Gate: profile(core.Gate)})
	if len(next) > s.Run.Limits.Parallel || len(next) > 0 && (len(s.Tasks.All) == 0 || s.Run.Status.Finished()) {
		t.Fatalf("%d agents are prepared for a %s run of %d tasks", len(next), s.Run.Status, len(s.Tasks.All))
	}

	untouched := s.Clone(s.Now, nil)
	if actions := decide(s); s.Run.Status.Working() && len(actions) == 0 {
		t.Fatal("the run is working, and has nothing to do")
	} else if !slices.Equal(actions, decide(untouched)) || !reflect.DeepEqual(s.Tasks.All, untouched.Tasks.All) {
		t.Fatal("decide is not pure")
	}
}

// Whatever the agents do and in whatever order things end, the run comes to rest and says why, and
// no report is dropped or delivered twice.
func TestAnyRunEndsOrSaysWhatItNeeds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := drawPlan(t)
		lead := rapid.SampledFrom([]core.Role{core.Routa, core.Routa, core.Routa, core.Developer}).Draw(t, "lead")
		w, wakes := watchedWorld(t, lead, core.Options{AutoApprove: rapid.Bool().Draw(t, "yes")})
		if err := w.save(plan); err != nil {
			t.Fatal(err)
		}

		for userTurns, steps := 3, 0; ; steps++ {
			if steps > 20_000 {
				t.Fatal("the run does not end")
			}
			if w.Run.Status.Working() {
				playAnything(t, w, plan, rapid.SampledFrom(w.effects).Draw(t, "effect"))
				continue
			}
			if w.Run.Status != core.RunCompleted && w.Run.Reason == "" {
				t.Fatalf("the run is %s, and does not say why", w.Run.Status)
			}
			if userTurns--; userTurns < 0 {
				break
			}
			if w.do(func(s *core.State) error { return s.Approve(0) }) != nil {
				_ = w.perform("user", "replies", nil)
			}
		}

		for _, a := range w.Assignments.All {
			parentListens := a.ParentID == w.Run.LeadID && a.Result != core.ResultCancelled
			if !a.Open() && parentListens && wakes[a.ID] != 1 || wakes[a.ID] > 1 {
				t.Fatalf("%d wake-ups for %+v", wakes[a.ID], a)
			}
		}
	})
}

func playAnything(t *rapid.T, w *world, plan core.Plan, effect action) {
	chance := func(percent int) bool { return rapid.IntRange(0, 99).Draw(t, "chance") >= 100-percent }
	switch agent := w.Agents.Get(effect.subject); {
	case chance(3):
		w.must((*core.State).Interrupt)
	case effect.verb == checkTip:
		w.checkTip(!chance(20))
	case chance(2):
		w.must(func(s *core.State) { s.StopAgent(s.Agents.Get(agent.ID)) })
	case effect.verb == land && chance(25):
		w.landing(agent.ID, failsItsCheck)
	case effect.verb == land:
		w.landing(agent.ID, lands)
	case chance(5):
		w.end(agent.ID, core.TurnEnd{Fault: "It crashed."})
	case agent.Role.Plans() && chance(60):
		planAnything(t, w, plan, agent)
	case chance(4):
		to := rapid.SampledFrom(w.Agents.All).Draw(t, "to")
		_ = w.as(agent.ID, func(s *core.State, from *core.Agent) error { return s.SendMessage(from, to.ID, "words") })
	default:
		if chance(85) {
			_ = w.report(agent.ID, !chance(15))
		}
		w.end(agent.ID, core.TurnEnd{Reply: "words"})
	}
}

// planAnything makes one call of a coordinator's, which may well be refused.
func planAnything(t *rapid.T, w *world, plan core.Plan, agent *core.Agent) {
	task := rapid.SampledFrom(w.Tasks.All).Draw(t, "task")
	mode := rapid.SampledFrom([]core.WaitMode{core.AfterAll, core.Immediate}).Draw(t, "mode")
	switch rapid.IntRange(0, 11).Draw(t, "call") {
	case 0, 1, 2:
		for _, task := range w.Tasks.All {
			if !task.HasLanded() {
				_ = w.delegate(agent.ID, task.ID, core.Crafter, mode)
			}
		}
	case 3, 4:
		_ = w.delegate(agent.ID, task.ID, core.Crafter, mode)
	case 5, 6:
		_ = w.delegate(agent.ID, "", core.Gate, mode)
	case 7:
		_ = w.delegate(agent.ID, task.ID, core.Gate, mode)
	case 8:
		_ = w.delegate(agent.ID, task.ID, core.Routa, mode)
	case 9:
		if len(w.Tasks.All) < 12 {
			_ = w.create(agent.ID, w.newID(), task.ID)
		}
	case 10:
		_ = w.cancel(agent.ID, task.ID)
	default:
		if agent.ID == w.Run.LeadID {
			plan.Tasks = slices.Clone(plan.Tasks)
			plan.Tasks[0].Checks = []string{rapid.SampledFrom([]string{"check", "another"}).Draw(t, "check")}
			_ = w.save(plan)
		}
	}
}

// With agents that do their job, any graph in any order costs the coordinator four turns.
func TestAGoodRunTakesFourCoordinatorTurns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := drawPlan(t)
		w, _ := watchedWorld(t, core.Routa, core.Options{AutoApprove: true})
		for w.Run.Status.Working() {
			var err error
			effect := rapid.SampledFrom(w.effects).Draw(t, "effect")
			switch agent := w.Agents.Get(effect.subject); {
			case effect.verb == checkTip:
				w.checkTip(true)
			case effect.verb == land:
				w.landing(agent.ID, lands)
			case agent.Role != core.Routa:
				err = w.perform(w.name(agent), "reports", []string{"success"})
			case len(w.Tasks.All) == 0:
				err = w.save(plan)
			case agent.Turn == 2 && len(w.Assignments.All) < len(plan.Tasks): // one by one, while the first are at work
				err = w.delegate(agent.ID, rapid.SampledFrom(w.Tasks.Where(func(t *core.Task) bool { return t.AssignedTo == "" })).Draw(t, "task").ID, core.Crafter, core.AfterAll)
			case agent.Turn == 3 && len(w.Assignments.All) == len(plan.Tasks):
				err = w.delegate(agent.ID, "", core.Gate, core.Immediate)
			default:
				w.end(agent.ID, core.TurnEnd{})
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if w.Run.Status != core.RunCompleted || w.Lead().Turn != 4 {
			t.Fatalf("the run is %s after %d turns: %s", w.Run.Status, w.Lead().Turn, w.Run.Reason)
		}
	})
}
