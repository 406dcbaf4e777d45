package recovery

import (
	"sync"
	"syscall"
	"testing"
	"time"

	"routa/test/rig"
)

func TestRealTimeouts(t *testing.T) {
	if testing.Short() {
		t.Skip("these sit out real timeouts")
	}
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"an agent never answers initialize": muteAgent,
		"nor does a prepared one":           mutePreparedAgent,
		"an agent ignores mcpServers":       agentWithoutTools,
		"steady work is left alone":         steadyWork,
		"a rate limit is waited out":        rateLimit,
		"a frozen host is fenced":           frozenHost,
	})
}

func muteAgent(t *testing.T) {
	r := rig.New(t)
	r.OnStart = func(a *rig.Agent) {
		a.Mute = true
		a.Stderr("Press a key to accept the terms\n")
	}
	rig.Contains(t, r.Run(1).Stderr, "routa-puppet", "initialize: no answer within 35s", "Press a key", "routa doctor")
	requireNoAgents(r)
}

func mutePreparedAgent(t *testing.T) {
	r := rig.New(t)
	r.OnStart = func(a *rig.Agent) { a.Mute = a != r.Agents()[0] }
	rig.Contains(t, r.Run(3, "--parallel", "1").Stderr, "alpha: BLOCKED", "initialize: no answer within 35s")
	requireNoAgents(r)
}

func agentWithoutTools(t *testing.T) {
	r := rig.New(t)
	r.OnStart = func(a *rig.Agent) { a.IgnoreMCP = true }
	rig.Contains(t, r.Run(1).Stderr, "mcpServers", "No prompt was sent")
	rig.Equal(t, "prompts", len(r.Turns("ROUTA")), 0)
}

func rateLimit(t *testing.T) {
	r := rig.New(t)
	r.Configure("limits: {attempts: 1, rounds: 1, turns: 4, stall: 10s}")
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
	until := sync.OnceValue(func() time.Time { return time.Now().Add(25 * time.Second) })
	r.Crafter = func(t *rig.Turn) {
		if time.Now().Before(until()) {
			t.Fail(-32603, "429 Too Many Requests")
		}
		rig.Implement(t)
	}
	rig.Contains(t, r.Run(0).Stderr, "rate limited")
	if n := len(r.Turns("CRAFTER")); n > 14 {
		t.Errorf("%d prompts: the agents did not wait", n)
	}
}

func frozenHost(t *testing.T) {
	r := rig.New(t)
	hanging, thawed := make(chan *rig.Turn, 2), make(chan struct{})
	r.Crafter = func(t *rig.Turn) {
		t.Sh("echo turn >> draft.txt")
		hanging <- t
		rig.Receive(t.Agent, thawed)
		rig.Implement(t)
	}
	frozen := r.StartRun()
	old := rig.Await(t, hanging, "the crafter")
	for locked := true; locked; { // frozen inside a transaction, it would keep SQLite's lock
		frozen.Signal(syscall.SIGSTOP)
		probe := r.Start("resume")
		select {
		case <-probe.Done:
			rig.Contains(t, probe.Output(), "Another process carries the run")
			locked = false
		case <-time.After(8 * time.Second):
			frozen.Signal(syscall.SIGCONT)
			probe.Wait(0)
		}
	}
	eventually(t, rig.Patience, "the lease runs out", func() bool {
		time.Sleep(time.Second)
		return r.Status().Run.Reason != ""
	})

	next := r.Start("resume", "--json")
	rig.Await(t, hanging, "the second crafter")
	rig.Await(t, old.Gone, "the frozen host's agent to leave the checkout")
	frozen.Signal(syscall.SIGCONT)
	rig.Contains(t, frozen.Wait(1).Stderr, "Another process has taken this run over")
	rig.Equal(t, "status", r.Status().Run.Status, "RUNNING")

	close(thawed)
	rig.Equal(t, "the draft", r.Sh("git show "+next.Wait(0).Run.Tip+":draft.txt"), "turn\nturn")
	rig.Equal(t, "landings", len(events(r, "TASK_LANDED")), 1)
}
