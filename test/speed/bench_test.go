package speed

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

const (
	agentStart = 2 * time.Second // about that of a real agent
	thinking   = 3 * time.Second // a short turn of a coordinator
)

// bench is the machine on which one measure is taken.
type bench struct {
	*rig.Rig
	name   string
	db     storetest.Database
	random *rand.Rand
}

func newBench(t testing.TB, name, driver string, random *rand.Rand) *bench {
	b := &bench{Rig: rig.NewWith(t, *binary), name: name, random: random}
	b.db = storetest.Database{Driver: driver, Path: b.RoutaHome + "/routa.db"}
	if driver == "postgres" {
		b.db.URL = storetest.Postgres(t)
	}
	b.Env = append(append(b.Env, "ROUTA_TOKEN="+token), b.db.Env()...)
	b.Configure("limits: {turns: 10000}")
	return b
}

func (b *bench) must(err error) {
	if b.Helper(); err != nil {
		b.Fatal(err)
	}
}

// command runs routa to a good end, however long that takes, and returns its stdout.
func (b *bench) command(args ...string) string {
	var stderr strings.Builder
	command := b.Command(args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if b.Helper(); err != nil {
		b.Fatalf("routa %.200q: %v\n%.2000s", args, err, stderr.String())
	}
	return string(stdout)
}

func (b *bench) between(least, most time.Duration) time.Duration {
	return (least + time.Duration(b.random.Int64N(int64(most-least)))).Round(time.Millisecond)
}

// pause stands for an agent's own time.
func pause(a *rig.Agent, d time.Duration) { rig.Receive(a, time.After(scaled(d, d/20))) }

// agentsStartIn makes every agent process take this long to answer its first request.
func (b *bench) agentsStartIn(d time.Duration) {
	b.OnStart = func(a *rig.Agent) {
		a.Intercept = func(request rig.Request) bool {
			if request.Method == "initialize" {
				pause(a, d)
			}
			return false
		}
	}
}

// heldTurn is a turn that the measure plays itself. It lasts until end is called.
type heldTurn struct {
	*rig.Turn
	over chan struct{}
}

func (t heldTurn) end() { close(t.over) }

// turns are those of one role, as they begin.
type turns struct {
	testing.TB
	begun chan heldTurn
}

// hold takes over a role.
func (b *bench) hold(role *func(*rig.Turn)) turns {
	held := turns{b, make(chan heldTurn, 1000)}
	*role = func(t *rig.Turn) {
		turn := heldTurn{t, make(chan struct{})}
		held.begun <- turn
		rig.Receive(t.Agent, turn.over)
	}
	return held
}

func (t turns) next() heldTurn {
	t.Helper()
	return rig.Await(t, t.begun, "a prompt")
}

// plan starts `routa -p` on these tasks, and returns the turn in which the coordinator hears that they are approved.
func (b *bench) plan(leads turns, parallel int, tasks []rig.Task) heldTurn {
	b.StartRun("--parallel", fmt.Sprint(parallel))
	return approved(leads, tasks)
}

func approved(leads turns, tasks []rig.Task) heldTurn {
	first := leads.next()
	first.Save(rig.Spec(tasks...))
	first.end()
	return leads.next()
}

// independent makes tasks that wait for no other. An empty check is the rig's own.
func independent(count int, check string) []rig.Task {
	tasks := make([]rig.Task, count)
	for i := range tasks {
		tasks[i] = rig.Task{Title: fmt.Sprint("task-", i), Check: check}
	}
	return tasks
}

func (t heldTurn) delegate(taskID, waitMode string) {
	t.Call("delegate_task_to_agent", rig.Object{"taskId": taskID, "specialist": "CRAFTER", "waitMode": waitMode})
}

// delegateAll delegates every task, and ends the turn. It returns the time of the first delegation.
func (t heldTurn) delegateAll() time.Time {
	tasks := t.Tasks()
	began := time.Now()
	for _, task := range tasks {
		t.delegate(task.ID, "after_all")
	}
	t.end()
	return began
}

// requireLanded keeps a run that has given up from passing for a fast one.
func (t heldTurn) requireLanded(count int) {
	landed := 0
	for _, task := range t.Tasks() {
		if task.Status == "REVIEW_REQUIRED" {
			landed++
		}
	}
	if landed != count {
		t.Rig.Fatalf("%d tasks have landed, want %d. The coordinator was told:\n%s", landed, count, t.Prompt)
	}
}
