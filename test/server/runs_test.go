package server

import (
	"strings"
	"sync"
	"syscall"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

// It comes first, since it waits out a real lease while the others run.
func TestAFrozenServerLosesItsRunAfterTheLeaseTerm(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "postgres", URL: storetest.Postgres(t)})
	working := holdCrafters(r)
	frozen := serve(r)
	run := frozen.start(true)
	rig.Await(t, working, "the crafter")
	frozen.Signal(syscall.SIGSTOP)

	s := serve(r)
	rig.Equal(t, "hosted, as far as is known", s.view(run).Hosted, true)
	tip := s.await(run, "COMPLETED").Run.Tip

	frozen.Signal(syscall.SIGCONT)
	frozen.AwaitOutput("Another process has taken this run over")
	after := frozen.view(run).Run
	rig.Equal(t, "the run", []string{after.Status, after.Tip}, []string{"COMPLETED", tip})
	rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 2)
}

const hostile = "nul\x00 \x1b[2J<script>'; DROP TABLE runs; -- $1"

// misbehave makes the CRAFTER and its check write what no database likes, and look for the database's URL.
func misbehave(r *rig.Rig) {
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: `printf 'check\0\377'; test -f alpha.txt; test -z "$DATABASE_URL"`})
	r.Crafter = func(t *rig.Turn) {
		if environment := t.Sh("env"); strings.Contains(environment, "postgres://") || strings.Contains(environment, token) {
			r.Errorf("the agent sees a secret:\n%s", environment)
		}
		t.Say(hostile)
		t.Raw("noise \x00\xff\n")
		t.Call("set_agent_name", rig.Object{"name": "Nul\x00 Name"})
		t.Call("create_note", rig.Object{"noteId": "findings", "title": hostile, "content": hostile})
		t.Refused("read_note", rig.Object{"noteId": hostile}, "There is no note")
		t.Refused("get_agent_status", rig.Object{"agentId": hostile}, "no agent")
		t.Sh("echo done > alpha.txt")
		t.Report(true, hostile)
	}
}

func TestAWholeRunOverREST(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		misbehave(r)
		s := serve(r)
		run := s.start(false)
		s.await(run, "AWAITING_APPROVAL")
		rig.Equal(t, "crafter turns before approval", len(r.Turns("CRAFTER")), 0)

		s.steer(run, "approve", nil)
		done := s.await(run, "COMPLETED")
		rig.Contains(t, done.Task("alpha").CompletionSummary, "DROP TABLE runs")
		rig.Equal(t, "the branch's file", r.Sh("git show "+done.Run.Branch+":alpha.txt"), "done")

		s.awaitRest(run, "COMPLETED")
		rig.Contains(t, s.call("GET", "/metrics", nil), `routa_runs{status="COMPLETED"} 1`, `routa_runs{status="PAUSED"} 0`,
			`routa_http_requests_total{code="201",route="POST /api/runs"} 1`, "routa_hosted_runs ", "process_resident_memory_bytes")
		s.Signal(syscall.SIGTERM)
		log := s.Wait(0).Stderr
		for _, unwanted := range []string{token, "postgres://", `"WARN"`, `"ERROR"`} {
			rig.Equal(t, "the log holds "+unwanted, strings.Contains(log, unwanted), false)
		}
	})
}

func TestAWholeRunInTheForeground(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		misbehave(r)
		rig.Contains(t, r.Run(0).Task("alpha").CompletionSummary, "DROP TABLE runs")
	})
}

func TestARunGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	for signal, exitCode := range map[syscall.Signal]int{syscall.SIGTERM: 0, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
				r := newRig(t, db)
				working := holdCrafters(r)
				s := serve(r)
				run := s.start(true)
				crafter := rig.Await(t, working, "the crafter")
				stream := s.request("GET", "/api/events?workspaceId="+run.Run.WorkspaceID, nil)
				defer stream.Body.Close()

				s.Signal(signal)
				rig.Equal(t, "requests cut off", strings.Contains(s.Wait(exitCode).Stderr, "cutting off"), false)
				rig.Await(t, crafter.Gone, "the agent's end")
				rig.Equal(t, "status", r.Status().Run.Status, "RUNNING")
				if signal == syscall.SIGTERM { // the checkpoint alone has to do
					r.Sh("rm -rf " + r.RoutaHome + "/checkouts")
				}

				s = serve(r)
				if signal == syscall.SIGKILL { // before it serves, and not once the lease has run out
					s.AwaitOutput(`"msg":"serving"`)
					startUp, _, _ := strings.Cut(s.Output(), `"msg":"serving"`)
					rig.Contains(t, startUp, "queueing a run that has no host")
				}
				done := s.await(run, "COMPLETED")
				rig.Equal(t, "the interrupted work", r.Sh("git show "+done.Run.Branch+":unsaved.txt"), "half")
				rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 2)
			})
		})
	}
}

func TestAStoppedRunStaysStopped(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "sqlite"})
	working := holdCrafters(r)
	s := serve(r)
	paused, cancelled := s.start(true), s.start(true)
	rig.Await(t, working, "one crafter")
	rig.Await(t, working, "another, at the same time")
	rig.Contains(t, s.call("GET", "/metrics", nil), "routa_hosted_runs 2")
	s.steer(paused, "pause", nil)
	s.Signal(syscall.SIGKILL) // with its jobs unfinished
	s.Wait(-1)
	r.Routa(0, "cancel", cancelled.Run.ID)

	interrupted := r.StartRun()
	rig.Await(t, working, "the foreground run's crafter")
	interrupted.Signal(syscall.SIGINT)
	foreground := interrupted.Wait(130).View

	s = serve(r, "--workers", "1") // so a later run is taken only after the earlier jobs
	s.await(s.start(false), "AWAITING_APPROVAL")
	rig.Equal(t, "statuses", []string{s.view(paused).Run.Status, s.view(cancelled).Run.Status, s.view(foreground).Run.Status}, "[PAUSED CANCELLED PAUSED]")
	rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 3)

	s.steer(paused, "resume", nil)
	s.await(paused, "COMPLETED")
}

func TestTheServerShowsAndSteersAForegroundRun(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		working, heard := make(chan struct{}), make(chan struct{})
		hear := sync.OnceFunc(func() { close(heard) })
		r.Crafter = func(t *rig.Turn) {
			close(working)
			rig.Receive(t.Agent, heard)
			rig.Implement(t)
		}
		r.Coordinator = func(t *rig.Turn) {
			if strings.Contains(t.Prompt, "Mind the commas") {
				hear()
			}
			rig.Coordinate(t)
		}
		s, foreground := serve(r), r.StartRun()
		rig.Await(t, working, "the crafter")

		run := r.Status().View
		shown := s.view(run)
		rig.Equal(t, "the run", []any{shown.Hosted, shown.Run.Status, shown.Task("alpha").Status}, "[true RUNNING IN_PROGRESS]")
		s.steer(run, "messages", rig.Object{"text": "Mind the commas"})
		s.await(run, "COMPLETED")
		foreground.Wait(0)
		rig.Equal(t, "the server hosted it", strings.Contains(s.Output(), "hosting a run"), false)
	})
}

func TestTheServerGivesBackACancelledRunsCheckouts(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "sqlite"})
	working := holdCrafters(r)
	s := serve(r)
	run := s.start(true)
	rig.Await(t, working, "the crafter")
	s.steer(run, "cancel", nil)
	s.awaitRest(run, "CANCELLED")
	rig.Equal(t, "checkouts left", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
	rig.Contains(t, r.Sh("git log --all --format= --name-only"), "unsaved.txt")
}
