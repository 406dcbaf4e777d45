package cluster

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"routa/test/rig"
)

// withstandOutages gives the cluster agents that, like real ones, survive a failed call.
func (c *cluster) withstandOutages() {
	report := func(t *rig.Turn) { t.Try("report_to_parent", rig.Object{"success": true, "summary": "Done"}) }
	c.Gate = report
	c.Crafter = func(t *rig.Turn) {
		t.Sh(fmt.Sprintf("echo done > %s.txt", t.Task.Title))
		report(t)
	}
	c.Coordinator = func(t *rig.Turn) {
		tasks := t.Tasks()
		if len(tasks) == 0 {
			t.Try("set_note_content", rig.Object{"noteId": "spec", "content": c.Spec})
			return
		}
		landed := true
		for _, task := range tasks {
			if task.Status == "PENDING" && task.AssignedTo == "" {
				t.Try("delegate_task_to_agent", rig.Object{"taskId": task.ID, "specialist": "CRAFTER", "waitMode": "after_all"})
			}
			landed = landed && task.Status == "REVIEW_REQUIRED"
		}
		if landed && !strings.Contains(t.Call("list_agents", nil), `"GATE"`) {
			t.Try("delegate_task_to_agent", rig.Object{"specialist": "GATE"})
		}
	}
}

// victim is a worker that fails while one of its CRAFTERs has reported, and not yet ended its turn.
type victim struct {
	*machine
	signal   syscall.Signal
	caught   atomic.Pointer[string] // that agent
	ready    chan struct{}
	takenAt  chan time.Time
	signaled time.Time
}

func TestEveryRunCompletesOnceWhileWorkersAndPostgresFail(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out a lease")
	}
	t.Parallel()
	runs, err := strconv.Atoi(cmp.Or(os.Getenv("ROUTA_TEST_RUNS"), "8"))
	if err != nil || runs < 8 {
		t.Fatal("ROUTA_TEST_RUNS must be a number from 8 up")
	}
	database := ownPostgres(t)
	c := newCluster(t, database.URL)
	c.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta"})
	c.withstandOutages()

	servers := []*machine{c.server("server-1"), c.server("server-2")}
	victims := []*victim{{machine: c.worker("killed", 2), signal: syscall.SIGKILL}, {machine: c.worker("frozen", 2), signal: syscall.SIGSTOP}}
	for _, v := range victims {
		v.ready, v.takenAt = make(chan struct{}), make(chan time.Time, 1)
	}
	var turns atomic.Int64
	struck, implement := make(chan struct{}), c.Crafter
	c.Crafter = func(t *rig.Turn) {
		due := turns.Add(1) > int64(runs/2) // a quarter of the way
		for _, v := range victims {
			if caught := v.caught.Load(); caught != nil && *caught == t.AgentID {
				select {
				case v.takenAt <- time.Now():
				default:
				}
			} else if due && v.hosts(t) && v.caught.CompareAndSwap(nil, &t.AgentID) {
				implement(t)
				close(v.ready)
				hang(t)
				return
			}
		}
		if due {
			rig.Receive(t.Agent, struck)
		}
		implement(t)
	}
	c.worker("survivor", 2)

	workspace := servers[0].workspace(rig.Object{"repoPath": c.Repo})
	if err := os.Rename(c.Repo+"/.git", c.Dir+"/out-of-reach"); err != nil { // from here on, nobody has the repository
		t.Fatal(err)
	}
	var started []rig.View
	for i := range runs {
		started = append(started, servers[i%2].start(goal(workspace)))
	}

	for _, v := range victims {
		rig.Await(t, v.ready, "a crafter on "+v.Home)
	}
	for _, v := range victims {
		v.Signal(v.signal)
		v.signaled = time.Now()
	}
	close(struck)
	for i, v := range victims {
		took := rig.Await(t, v.takenAt, "the takeover from "+v.Home).Sub(v.signaled)
		if t.Logf("a worker was %s; its agent went on elsewhere after %.1f s", v.signal, took.Seconds()); took > time.Minute {
			t.Error("that is over a minute")
		}
		if i == 0 {
			database.control("restart", "--mode", "fast")
		}
	}
	victims[1].Signal(syscall.SIGCONT)
	victims[1].AwaitOutput("Another process has taken this run over")

	counts := map[string]int{}
	for _, e := range servers[1].awaitAll(workspace, runs) {
		counts[e.RunID+e.Type+e.Data.Status+e.Data.Title]++
	}
	for i, run := range started {
		id, done := run.Run.ID, servers[i%2].view(run).Run
		rig.Equal(t, id+": status, completions, landings of each task, and work sent back",
			[]any{done.Status, counts[id+"RUN_STATUS_CHANGEDCOMPLETED"], counts[id+"TASK_LANDEDalpha"], counts[id+"TASK_LANDEDbeta"], counts[id+"TASK_SENT_BACKalpha"] + counts[id+"TASK_SENT_BACKbeta"]},
			"[COMPLETED 1 1 1 0]")
		rig.Equal(t, id+": the remote's branch and tip", c.atRemote("rev-parse "+done.Branch+" refs/routa/"+id+"/tip"), done.Tip+"\n"+done.Tip)
		rig.Equal(t, id+": its commits", c.atRemote("log --no-merges --format=%s main.."+done.Branch+" | sort"), "alpha\nbeta")
		rig.Contains(t, servers[1-i%2].call("GET", "/runs/"+id+"/diff", nil), "+++ b/alpha.txt", "+++ b/beta.txt")
	}
	c.atRemote("fsck --no-dangling")
}

func TestARunOutlastsALongOutageOfPostgres(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out a host's patience")
	}
	t.Parallel()
	database := ownPostgres(t)
	c := newCluster(t, database.URL)
	c.withstandOutages()
	working, away, implement := make(chan *rig.Turn, 1), make(chan struct{}), c.Crafter
	c.Crafter = func(t *rig.Turn) {
		if t.Number > 1 {
			implement(t)
			return
		}
		t.Sh("echo half > unsaved.txt")
		working <- t
		rig.Receive(t.Agent, away)
		t.Say("Nobody can store this.")
		hang(t)
	}
	s, w := c.server("server"), c.worker("worker", 1)
	run := s.startHere()
	rig.Await(t, working, "the crafter")
	database.control("stop", "--mode", "immediate")
	close(away)
	w.AwaitOutput("cannot carry the run")
	database.control("restart")
	rig.Equal(t, "the interrupted work", c.atRemote("show "+s.await(run, "COMPLETED").Run.Branch+":unsaved.txt"), "half")
}

func TestARunOutlastsAnOutageOfItsRemote(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out a host's patience")
	}
	c := shared(t)
	takeAway := sync.OnceFunc(func() { c.Sh("mv " + c.Remote + " " + c.Dir + "/away") })
	c.Crafter = func(t *rig.Turn) {
		takeAway()
		if t.Number == 1 {
			rig.Implement(t)
		}
	}
	s, w := c.server("server"), c.worker("worker", 1)
	run := s.startHere()
	w.AwaitOutput("cannot carry the run")
	waiting := s.view(run).Run
	rig.Contains(t, waiting.Status+waiting.Reason, "RUNNING", "Cannot reach the remote "+c.Remote)
	s.refuses("/runs", goal(run.Run.WorkspaceID), "Cannot reach the remote")

	c.Sh("mv " + c.Dir + "/away " + c.Remote)
	rig.Equal(t, "the work", c.atRemote("show "+s.await(run, "COMPLETED").Run.Branch+":alpha.txt"), "done")
}

func TestARemoteThatRefusesPausesTheRunAndLosesNothing(t *testing.T) {
	c := shared(t)
	hook := c.Remote + "/hooks/pre-receive"
	c.Write(hook, "#!/bin/sh\nif grep -q /saved/; then echo Over quota; exit 1; fi\n")
	c.Crafter = func(t *rig.Turn) {
		if t.Number == 1 {
			rig.Implement(t)
		}
	}
	s, w := c.server("server"), c.worker("worker", 1)
	run := s.startHere()
	rig.Contains(t, s.await(run, "PAUSED").Run.Reason, "does not take the run's refs", "Over quota")
	w.AwaitOutput(`"status":"PAUSED"`)

	c.Sh("rm " + hook)
	s.call("POST", "/runs/"+run.Run.ID+"/resume", nil)
	w.AwaitOutput(`"status":"COMPLETED"`)
	rig.Equal(t, "the work", c.atRemote("show "+run.Run.Branch+":alpha.txt"), "done")
}
