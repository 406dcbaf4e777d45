package automation

import (
	"os"
	"strings"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestQueuedTasksWaitForAServerAndRunByPriority(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		r.Crafter = func(turn *rig.Turn) { turn.Say("heard " + input(turn)) }
		var tasks []task
		for _, priority := range []string{"low", "normal", "high", "high"} {
			queued := r.Routa(0, "background", "create", priority, "--priority", priority, "--agent-id", "crafter", "--json")
			rig.Contains(t, queued.Stderr, "No server is running", "routa server")
			tasks = append(tasks, taskIn(queued.Stdout))
		}
		r.Routa(0, "background", "cancel", tasks[3].ID)

		s := serve(r, "--workers", "1")
		rig.Equal(t, "the output", s.awaitTask(tasks[0], "COMPLETED").TaskOutput, "heard low")
		var order []string
		for _, turn := range r.Turns("CRAFTER") {
			order = append(order, input(turn))
		}
		rig.Equal(t, "the order", order, "[high normal low]")

		rig.Equal(t, "the warning", r.Routa(0, "background", "retry", tasks[3].ID).Stderr, "")
		s.awaitTask(tasks[3], "COMPLETED")
		page := rig.Decode[struct {
			Tasks      []task
			NextCursor string
		}](r.Routa(0, "background", "list", "--status", "completed", "--limit", "3", "--json").Stdout)
		rig.Equal(t, "the first page", len(page.Tasks), 3)
		rig.Contains(t, r.Routa(0, "background", "list", "--cursor", page.NextCursor).Stdout, tasks[0].ID)
	})
}

func TestAPlanWaitsUnlessItIsApprovedAhead(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "memory"})
	s := serve(r)
	workspace := s.workspace(true)
	waiting := taskIn(s.call(201, "POST", "/background-tasks", rig.Object{"workspaceId": workspace, "prompt": "Build it", "agentId": "puppet"}))
	waiting = taskIn(s.await("/background-tasks/"+waiting.ID, "awaits your approval"))
	rig.Equal(t, "before approval", []any{waiting.Status, len(r.Turns("CRAFTER"))}, "[RUNNING 0]")
	s.call(409, "POST", "/background-tasks/"+waiting.ID+"/retry", nil)

	approved := taskIn(s.call(201, "POST", "/background-tasks", rig.Object{"workspaceId": workspace, "prompt": "Build it", "agentId": "developer", "autoApprove": true}))
	s.call(200, "POST", "/runs/"+waiting.RunID+"/approve", nil)
	s.awaitTask(waiting, "COMPLETED")
	s.awaitTask(approved, "COMPLETED")
	s.call(409, "DELETE", "/background-tasks/"+waiting.ID, nil)

	for field, value := range (rig.Object{"prompt": " ", "agentId": "nobody", "priority": "soon", "maxAttempts": 0}) {
		body := rig.Object{"workspaceId": workspace, "prompt": "Build it"}
		body[field] = value
		rig.Contains(t, s.call(400, "POST", "/background-tasks", body), field)
	}
}

func TestRetriesAreBoundedAndKeepTheRun(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "memory"})
	r.Crafter = func(turn *rig.Turn) {
		if len(r.Turns("CRAFTER")) <= 2 {
			turn.Exit(1)
		}
		turn.Say("at last")
	}
	s := serve(r)
	frail := taskIn(s.call(201, "POST", "/background-tasks", rig.Object{"workspaceId": s.workspace(true), "prompt": "Try", "agentId": "crafter", "maxAttempts": 2}))
	homeless := taskIn(s.call(201, "POST", "/background-tasks", rig.Object{"workspaceId": s.workspace(false), "prompt": "Try", "maxAttempts": 2}))

	s.await("/background-tasks/"+frail.ID, `"retryAt"`)
	frail, homeless = s.awaitTask(frail, "FAILED"), s.awaitTask(homeless, "FAILED")
	rig.Equal(t, "attempts", []int{frail.Attempts, len(r.Turns("CRAFTER")), homeless.Attempts}, "[2 2 2]")
	rig.Contains(t, homeless.ErrorMessage, "no codebase")

	s.call(200, "POST", "/background-tasks/"+frail.ID+"/retry", nil)
	done := s.awaitTask(frail, "COMPLETED")
	rig.Equal(t, "the task", []any{done.Attempts, done.RunID, done.TaskOutput, done.ErrorMessage}, []any{3, frail.RunID, "at last", ""})
}

func TestAnInterruptedTaskIsNotCompleted(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "sqlite", Path: t.TempDir() + "/routa.db"})
	working := make(chan struct{}, 2)
	r.Crafter = func(turn *rig.Turn) {
		turn.Say("All done")
		working <- struct{}{}
		rig.Receive(turn.Agent, turn.Cancelled)
	}
	queued := taskIn(r.Routa(0, "background", "create", "Work", "--agent-id", "crafter", "--json").Stdout)
	killed := serve(r)
	rig.Await(t, working, "the agent")
	killed.Signal(os.Kill)
	killed.Wait(rig.AnyExit)
	rig.Equal(t, "after the crash", taskIn(r.Routa(0, "background", "get", queued.ID, "--json").Stdout).Status, "RUNNING")

	s := serve(r)
	rig.Await(t, working, "the agent, again")
	cancelled := taskIn(s.call(200, "DELETE", "/background-tasks/"+queued.ID, nil))
	s.AwaitOutput(`"msg":"left a run","run":"` + cancelled.RunID + `","status":"CANCELLED"`)
	rig.Equal(t, "attempts", s.awaitTask(queued, "CANCELLED").Attempts, 1)
}

func TestScheduleCommands(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	create := []string{"schedule", "create", "--name", "Weekly", "--prompt", "Update", "--timezone", "Asia/Tokyo", "--cron"}
	rig.Contains(t, r.Routa(1, append(create, "0 9 * *")...).Stderr, "cronExpr")
	made := r.Routa(0, append(create, "0 9 * * 7")...)
	rig.Equal(t, "Sundays at nine", []int{strings.Count(made.Stdout, "Sun "), strings.Count(made.Stdout, "09:00 +09:00")}, "[3 3]")
	rig.Contains(t, made.Stderr, "No server is running")

	id := strings.Fields(made.Stdout)[1]
	rig.Contains(t, r.Routa(0, "schedule", "disable", id, "--json").Stdout, `"nextRunAt":null`)
	rig.Contains(t, r.Routa(0, "schedule", "list").Stdout, "disabled")
	fired := taskIn(r.Routa(0, "schedule", "run", id, "--json").Stdout)
	rig.Contains(t, r.Routa(1, "schedule", "run", id).Stderr, "never overlaps", "routa background cancel "+fired.ID)
	rig.Contains(t, r.Routa(0, "schedule", "history", id).Stdout, fired.ID)
	r.Routa(0, "schedule", "delete", id)
	r.Routa(1, "schedule", "get", id)
}

func TestAWorkerCarriesWhatAServerWithNoWorkersQueues(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "postgres", URL: storetest.Postgres(t)})
	r.Sh("git clone -q --bare . ../origin.git && git remote add origin ../origin.git && git fetch -q")
	r.Crafter = writeAndSay
	r.Gate = func(turn *rig.Turn) { turn.Say(turn.Sh("cat implement.txt")) }
	s := serve(r, "--workers", "0")
	queued := taskIn(r.Routa(0, "workflow", "trigger", "implement-review", "-p", "Add CSV export", "--json").Stdout)
	rig.Equal(t, "with no worker", taskIn(s.await("/background-tasks/"+queued.ID, `"attempts":1`)).Status, "PENDING")

	r.Start("worker")
	done := s.awaitTask(queued, "COMPLETED")
	rig.Equal(t, "the output", done.TaskOutput, "done")
	rig.Equal(t, "at the remote", r.Sh("git -C ../origin.git show refs/routa/"+done.RunID+"/tip:implement.txt"), "done")
}

func TestAWorkerWithNoServerLeavesNoTaskWaitingInSilence(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		r.Crafter = writeAndSay
		worker := r.Start("worker", "--json")
		worker.AwaitOutput(`"capacity"`)
		r.Routa(0, "workflow", "list") // by which time the worker leads the queue
		queue := func() string { return r.Routa(0, "background", "create", "Work", "--agent-id", "crafter").Stderr }
		if db.Driver == "postgres" {
			rig.Contains(t, queue(), "No server is running")
			serve(r, "--workers", "0")
			rig.Equal(t, "the warning beside a server", queue(), "")
		} else {
			queue()
		}
		worker.AwaitOutput(`"status":"COMPLETED"`)
	})
}

func TestAServerTakesBackATaskWhoseTerminalDied(t *testing.T) {
	t.Parallel()
	r := newRig(t, storetest.Database{Driver: "sqlite", Path: t.TempDir() + "/routa.db"})
	working := make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		if len(r.Turns("CRAFTER")) == 1 {
			close(working)
			turn.Hang()
		}
		rig.Implement(turn)
	}
	queued := taskIn(r.Routa(0, "background", "create", "Work", "--json").Stdout)
	s := serve(r)
	s.AwaitOutput(`"status":"AWAITING_APPROVAL"`)
	s.Signal(os.Interrupt)
	s.Wait(rig.AnyExit)

	terminal := r.Start("approve")
	rig.Await(t, working, "the agent")
	terminal.Signal(os.Kill)
	terminal.Wait(rig.AnyExit)
	rig.Contains(t, taskIn(r.Routa(0, "background", "get", queued.ID, "--json").Stdout).WaitsFor, "routa resume")
	serve(r).awaitTask(queued, "COMPLETED")
}

func TestAScheduleSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	file := r.RoutaHome + "/workflows/nightly.yaml"
	r.Write(file, "name: Nightly\nsteps:\n  - {name: write, specialist: crafter}\n")
	type schedule struct{ ID, WorkspaceID, Timezone, Problem string }
	read := func(args ...string) schedule {
		return rig.Decode[struct{ Schedule schedule }](r.Routa(0, append([]string{"schedule", "--json"}, args...)...).Stdout).Schedule
	}
	made := read("create", "--name", "Nightly", "--cron", "@daily", "--workflow", "nightly", "--timezone", "america/new york")
	rig.Equal(t, "at first", []string{made.Timezone, read("get", made.ID).Problem}, []string{"America/New_York", ""})

	r.Sh("rm " + file)
	rig.Contains(t, r.Routa(0, "schedule", "list").Stdout, "cannot run")
	rig.Contains(t, read("get", made.ID).Problem, "workflowId", "nightly")
	r.Routa(0, "workspace", "archive", made.WorkspaceID)
	rig.Contains(t, r.Routa(0, "schedule", "get", made.ID).Stdout, "is archived")
}

func TestAnUnfinishedWorkflowIsNotCalledUnverified(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter = func(*rig.Turn) {}
	r.Write(r.Dir+"/mute.yaml", "name: Mute\nsteps:\n  - {name: write, specialist: crafter, input: Write}\n")
	r.Routa(1, "workflow", "run", r.Dir+"/mute.yaml")
	rig.Contains(t, r.Routa(1, "apply").Stderr, "its steps have not all finished", "--force")
}
