package cluster

import (
	"slices"
	"syscall"
	"testing"

	"routa/test/rig"
)

func TestARunGoesOnFromItsCheckpointOnWhicheverWorker(t *testing.T) {
	c := shared(t)
	working := make(chan string)
	c.Crafter = func(t *rig.Turn) {
		found := t.Sh("cat log.txt 2>/dev/null || true")
		if t.Number == 4 {
			rig.Implement(t)
			return
		}
		t.Sh("echo turn " + string(rune('0'+t.Number)) + " >> log.txt")
		working <- found
		hang(t)
	}
	s, a := c.server("server"), c.worker("a", 1)
	run := s.startHere()
	rig.Await(t, working, "the first turn")
	b := c.worker("b", 1)
	a.stop()
	rig.Equal(t, "what SIGTERM hands over", rig.Await(t, working, "the second turn"), "turn 1")

	b.stop()
	a = c.worker("a", 1)
	rig.Equal(t, "what a worker with an older checkout finds", rig.Await(t, working, "the third turn"), "turn 1\nturn 2")

	a.Signal(syscall.SIGKILL)
	b = c.worker("b", 1)
	done := s.await(run, "COMPLETED")
	rig.Equal(t, "what outlives a kill", c.atRemote("show "+done.Run.Branch+":log.txt"), "turn 1\nturn 2")
	b.AwaitOutput(`"status":"COMPLETED"`)
	rig.Equal(t, "checkouts left", c.Sh("ls "+b.Home+"/.routa/checkouts"), "")

	c.Sh("HOME=" + a.Home + " " + c.Binary + " gc")
	rig.Equal(t, "checkouts left after gc", c.Sh("ls "+a.Home+"/.routa/checkouts"), "")
	rig.Contains(t, c.atRemote("log --all --patch --format="), "+turn 3")
	rig.Equal(t, "the branch after gc", c.atRemote("rev-parse "+done.Run.Branch), done.Run.Tip)
}

func TestAWorkerTakesOnlyWhatItHasProvidersAndRoomFor(t *testing.T) {
	c := shared(t)
	working, finish := make(chan *rig.Turn, 3), make(chan struct{})
	c.Crafter = func(t *rig.Turn) {
		working <- t
		rig.Receive(t.Agent, finish)
		rig.Implement(t)
	}
	s, usual := c.server("server"), c.launch("usual", []string{"puppet"}, "worker", "--workers", "1")
	request := goal(s.workspace(rig.Object{"sourceUrl": c.Remote}))
	request["provider"] = "Rare"
	rare := s.start(request)
	usual.AwaitOutput("leaving runs to other workers")
	rig.Equal(t, "why it waits", s.view(rare).Run.Reason, "It waits for a free worker that has the provider Rare.")

	first := s.start(goal(rare.Run.WorkspaceID))
	rig.Await(t, working, "a run for any provider")
	second := s.start(goal(rare.Run.WorkspaceID))
	other := c.launch("other", []string{"rare"}, "worker", "--capacity", "2")
	for range 2 {
		rig.Equal(t, "the run went to the worker with room", other.hosts(rig.Await(t, working, "another run")), true)
	}
	close(finish)
	var providers []string
	for _, run := range []rig.View{rare, first, second} {
		for _, agent := range s.await(run, "COMPLETED").Agents {
			providers = append(providers, agent.Provider)
		}
	}
	rig.Equal(t, "providers", slices.Compact(providers), "[rare puppet rare]")
}

func TestAnyMachineShowsSteersAndAppliesARun(t *testing.T) {
	c := shared(t)
	c.Write(c.Repo+"/.routa/config.yaml", "setup: [touch prepared]\n")
	c.Write(c.Repo+"/.routa/specialists/lead.md", "---\nname: Lead\nrole: ROUTA\n---\nMind the commas.\n")
	c.Sh("git add . && git commit -qm Settings && git push -q origin main && git clone -q " + c.Remote + " ../second")
	c.Crafter = func(t *rig.Turn) {
		t.Sh("test -f prepared && test -z \"$(git remote)\"")
		for _, place := range []string{c.Remote, c.Repo} {
			if _, wrote := t.TrySh("touch " + place + "/planted"); wrote {
				c.Errorf("an agent wrote in %s", place)
			}
		}
		rig.Implement(t)
	}
	first, second, w := c.server("first"), c.server("second"), c.worker("worker", 1)
	request := goal(first.workspace(rig.Object{"repoPath": c.Repo}))
	request["autoApprove"], request["specialist"] = false, "lead"
	run := first.start(request)
	second.await(run, "AWAITING_APPROVAL")
	rig.Contains(t, c.Turns("ROUTA")[0].Prompt, "Mind the commas.")
	w.AwaitOutput(`"status":"AWAITING_APPROVAL"`)
	rig.Equal(t, "checkouts of a run that waits", c.Sh("ls "+w.Home+"/.routa/checkouts"), "")

	second.call("POST", "/runs/"+run.Run.ID+"/approve", nil)
	first.await(run, "COMPLETED")
	rig.Equal(t, "the user's refs", c.Sh("git for-each-ref refs/routa refs/heads/routa"), "")
	rig.Contains(t, c.Routa(0, "diff").Stdout, "+++ b/alpha.txt")
	c.Routa(0, "apply")
	rig.Equal(t, "the applied file", c.Sh("cat alpha.txt"), "done")

	c.Sh("mv .git ../out-of-reach")
	rig.Contains(t, second.call("GET", "/runs/"+run.Run.ID+"/diff", nil), "+++ b/alpha.txt")
	rig.Contains(t, second.call("GET", "/runs/"+run.Run.ID+"/report", nil), "Every file is there")
	second.refuses("/runs/"+run.Run.ID+"/apply", nil, "no clone of "+c.Remote, "routa apply")
	rig.Equal(t, "applied in another clone", c.Sh("cd ../second && "+c.Binary+" apply "+run.Run.ID+" >/dev/null && cat alpha.txt"), "done")
}

func TestWorkQueuedFromARepositoryRunsOnMachinesWithoutIt(t *testing.T) {
	c := shared(t)
	c.Crafter = func(t *rig.Turn) {
		t.Sh("echo done > alpha.txt")
		t.Say("It is done.")
	}
	task := rig.Decode[struct{ Task struct{ WorkspaceID string } }](c.Routa(0, "background", "create", "Write alpha", "--agent-id", "crafter", "--json").Stdout).Task
	c.Sh("mv .git ../out-of-reach")
	c.worker("worker", 1)
	events := c.server("server").awaitAll(task.WorkspaceID, 1)
	rig.Equal(t, "the work", c.atRemote("show refs/routa/"+events[len(events)-1].RunID+"/tip:alpha.txt"), "done")
}

func TestTheUsersCommitsOnTheRemoteBranchStay(t *testing.T) {
	c := shared(t)
	s := c.server("server")
	run := s.startHere()
	c.Sh("git commit -q --allow-empty -m Mine && git push -q origin HEAD:" + run.Run.Branch)
	c.worker("worker", 1)
	done := s.await(run, "COMPLETED")
	rig.Equal(t, "the branch", c.atRemote("log -1 --format=%s "+run.Run.Branch), "Mine")
	rig.Equal(t, "the tip", c.atRemote("rev-parse refs/routa/"+run.Run.ID+"/tip"), done.Run.Tip)
}

func TestAWorkerRefusesWhatMakesNoSense(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rig.Contains(t, r.Routa(2, "worker", "--capacity", "0").Stderr, "--capacity must be between 1 and")
	r.Env = append(r.Env, "ROUTA_DB_DRIVER=memory")
	rig.Contains(t, r.Routa(1, "worker").Stderr, "set DATABASE_URL")
}
