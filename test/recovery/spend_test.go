package recovery

import (
	"sync/atomic"
	"testing"

	"routa/test/rig"
)

func TestGuarantee8TheUserSetsTheCost(t *testing.T) {
	t.Parallel()
	t.Run("budget", func(t *testing.T) {
		r := newRig(t)
		hangOnce(r, func(t *rig.Turn) {
			writeDraft(t)
			t.Cost(1.5)
		})
		paused := r.Run(3, "--budget", "1")
		rig.Equal(t, "status", paused.Run.Status, "PAUSED")
		rig.Contains(t, paused.Run.Reason, "$1.50", "$1.00", "--budget")
		rig.Contains(t, r.Sh("git log --all --name-only"), "draft.txt")
		requireNoAgents(r)

		r.Routa(3, "resume")
		rig.Equal(t, "turns before the budget is raised", len(r.Turns("CRAFTER")), 1)
		rig.Equal(t, "files", filesAt(r, r.Routa(0, "resume", "--budget", "5", "--json").Run.Tip), "README.md alpha.txt draft.txt")
	})
	t.Run("parallel agents, and no polling", func(t *testing.T) {
		r := newRig(t)
		r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c"}, rig.Task{Title: "d"})
		var working atomic.Int32
		pair := make(chan struct{})
		r.Crafter = func(turn *rig.Turn) {
			if n := working.Add(1); n > 2 {
				t.Errorf("%d agents at once", n)
			}
			select {
			case pair <- struct{}{}:
			case <-pair:
			case <-turn.Gone:
			}
			rig.Implement(turn)
			working.Add(-1)
		}
		r.Run(0, "--parallel", "2")
		rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 4)
	})
	t.Run("attempts", func(t *testing.T) {
		r := newRig(t)
		r.Configure("limits: {attempts: 2}")
		r.Crafter = func(t *rig.Turn) { t.Report(true, "Trust me") }
		rig.Equal(t, "task", r.Run(3).Task("alpha").Status, "NEEDS_FIX")
		rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 2)
	})
}

func TestAPauseRightAfterATurnSavesItsWork(t *testing.T) {
	r := newRig(t)
	r.Spec = rig.Spec(rig.Task{Title: "quick"}, rig.Task{Title: "costly"})
	committing := r.Dir + "/flags/committing"
	r.Configure("sandbox: {writable: [" + r.Dir + "/flags]}")
	r.Write(r.Repo+"/.git/hooks/pre-commit", "#!/bin/sh\ntest -f "+committing+" || { touch "+committing+"; sleep 600; }\n")
	r.Crafter = func(t *rig.Turn) {
		if t.Task.Title == "costly" && t.Number == 1 {
			t.Sh("until test -f " + committing + "; do sleep 0.05; done")
			t.Cost(2)
			untilCancelled(t)
			return
		}
		rig.Implement(t)
	}
	r.Run(3, "--budget", "1")
	r.Sh("rm -r " + r.RoutaHome + "/checkouts")
	rig.Equal(t, "files", filesAt(r, r.Routa(0, "resume", "--budget", "0", "--json").Run.Tip), "README.md costly.txt quick.txt")
	rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 3)
}

func TestAProviderWithoutCostsIsNamedAtTheStart(t *testing.T) {
	r := newRig(t)
	rig.Contains(t, r.Routa(3, "-p", "Build", "--budget", "1").Stdout, "Note:", "puppet", "budget", "Tokens: unknown. Cost: unknown.")
	rig.Equal(t, "cost is null", r.Status().Run.Usage.CostUSD == nil, true)
}

func TestUsageAddsUpByAgentTaskAndRun(t *testing.T) {
	r := newRig(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
	r.Crafter = func(t *rig.Turn) {
		t.Cost(0.25 * float64(t.Number)) // a running total, which the loaded session keeps
		if t.Number == 1 {
			t.Exit(1)
		}
		t.Result["usage"] = rig.Object{"inputTokens": 100, "cachedReadTokens": 20, "outputTokens": 7}
		rig.Implement(t)
	}
	result := r.Run(0)
	figures := func(u rig.Usage) []any {
		if u.CostUSD == nil || u.InputTokens == nil || u.OutputTokens == nil {
			return nil
		}
		return []any{*u.InputTokens, *u.OutputTokens, *u.CostUSD}
	}
	rig.Equal(t, "run", figures(result.Run.Usage), "[240 14 1]")
	rig.Equal(t, "task", figures(result.Task("a").Usage), "[120 7 0.5]")
	for _, agent := range result.Agents {
		rig.Equal(t, agent.Role, figures(agent.Usage), map[string][]any{"CRAFTER": {120, 7, 0.5}}[agent.Role])
	}
	rig.Contains(t, r.Routa(0, "status").Stdout, "120 in, 7 out", "$0.50", "240 in, 14 out", "$1.00 + unknown")
}

func TestCostThatComesAfterATurnCounts(t *testing.T) {
	r := newRig(t)
	r.Coordinator = func(lead *rig.Turn) {
		if rig.Coordinate(lead); lead.Number == 1 {
			lead.Cost(0.25)
		}
	}
	r.Crafter = func(crafter *rig.Turn) {
		for rig.Decode[struct{ Agents []struct{ InTurn bool } }](r.Status().Stdout).Agents[0].InTurn {
			t.Log("the coordinator is still in its turn")
		}
		r.Turns("ROUTA")[0].Cost(0.5)
		rig.Implement(crafter)
	}
	rig.Equal(t, "cost", *r.Run(0).Run.Usage.CostUSD, 0.5)
}

func TestAnAgentThatExitsOnARateLimitIsWaitedFor(t *testing.T) {
	r := newRig(t)
	r.Configure("limits: {attempts: 1, rounds: 1}")
	r.Crafter = func(t *rig.Turn) {
		if t.Number <= 2 {
			t.Stderr("Error: 429 Too Many Requests\n")
			t.Exit(1)
		}
		rig.Implement(t)
	}
	rig.Contains(t, r.Run(0).Stderr, "rate limited")
}
