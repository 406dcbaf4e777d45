// Package recovery shows that a run of the built binary survives broken agents and dead hosts.
package recovery

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"routa/test/rig"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == withoutLandlockArgument {
		panic(execWithoutLandlock(os.Args[2:]))
	}
	rig.Main(m)
}

func newRig(t *testing.T) *rig.Rig {
	t.Parallel()
	return rig.New(t)
}

// together runs subtests at once, however few -parallel allows: they mostly wait.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	for name, test := range tests {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

// hangOnce makes a crafter's first turn do something, signal, and last until it is cancelled.
func hangOnce(r *rig.Rig, first func(*rig.Turn)) <-chan *rig.Turn {
	hanging := make(chan *rig.Turn, 16)
	r.Crafter = func(t *rig.Turn) {
		if t.Number > 1 {
			rig.Implement(t)
			return
		}
		first(t)
		hanging <- t
		untilCancelled(t)
	}
	return hanging
}

func untilCancelled(t *rig.Turn) {
	rig.Receive(t.Agent, t.Cancelled)
	t.Result["stopReason"] = "cancelled"
}

func writeDraft(t *rig.Turn) { t.Sh("echo draft > draft.txt") }

func filesAt(r *rig.Rig, commit string) string {
	return strings.Join(strings.Fields(r.Sh("git ls-tree --name-only "+commit)), " ")
}

func prompts(r *rig.Rig, role string) string {
	var all strings.Builder
	for _, turn := range r.Turns(role) {
		all.WriteString(turn.Prompt)
	}
	return all.String()
}

type event struct {
	Type, AgentID string
	Data          struct{ Text, TaskID string }
}

func events(r *rig.Rig, kind string) []event {
	all := rig.Decode[struct{ Events []event }](r.Routa(0, "logs", "--json").Stdout).Events
	return slices.DeleteFunc(all, func(e event) bool { return e.Type != kind })
}

// eventually polls for what gives no signal, such as the end of another's process.
func eventually(t testing.TB, limit time.Duration, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("not within %s: %s", limit, what)
		}
	}
}

func alive(pid string) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output() // it fails if there is none
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}

func isGone(a *rig.Agent) bool {
	select {
	case <-a.Gone:
		return true
	default:
		return false
	}
}

func liveAgents(r *rig.Rig) int { return len(slices.DeleteFunc(r.Agents(), isGone)) }

func requireNoAgents(r *rig.Rig) {
	r.Helper()
	for _, a := range r.Agents() {
		rig.Await(r, a.Gone, "an agent's process to end")
	}
}

func kill(p *rig.Process) {
	p.Signal(syscall.SIGKILL)
	p.Wait(rig.AnyExit)
}
