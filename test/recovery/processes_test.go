package recovery

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"routa/test/rig"
)

const stubbornChildren = `(trap '' TERM HUP; exec sleep 600) >/dev/null 2>&1 & echo $!
if command -v setsid >/dev/null; then setsid sleep 600 >/dev/null 2>&1 & echo $!; fi`

func TestGuarantee6ItCanBeKilledAtAnyInstant(t *testing.T) {
	r := newRig(t)
	behindShells := `[sh, -c, '"$@"; true', sh, sh, -c, '"$@"; true', sh, ` + r.AgentCommand()[1:]
	r.Write(r.RoutaHome+"/config.yaml", "provider: wrapped\nproviders:\n  wrapped:\n    command: "+behindShells+"\n")
	namesake := r.Launch(exec.Command("sleep", "600"))
	hanging := make(chan []string, 1)
	r.Crafter = func(t *rig.Turn) {
		if t.Number == 1 { // the next one does nothing, so the report has to survive
			rig.Implement(t)
			hanging <- append(strings.Fields(t.Sh(stubbornChildren)), strconv.Itoa(t.PID))
			t.Hang()
		}
	}
	host := r.StartRun()
	pids := rig.Await(t, hanging, "the crafter")
	rig.Equal(t, "alive before", len(slices.DeleteFunc(slices.Clone(pids), alive)), 0)
	kill(host)
	eventually(t, 3*time.Second, "the agent's processes end", func() bool { return !slices.ContainsFunc(pids, alive) })
	rig.Equal(t, "the namesake lives", alive(strconv.Itoa(namesake.Cmd.Process.Pid)), true)

	result := r.Routa(0, "resume", "--json")
	rig.Equal(t, "summary", result.Task("alpha").CompletionSummary, "Wrote alpha")
	rig.Equal(t, "files", filesAt(r, result.Run.Tip), "README.md alpha.txt")
	rig.Equal(t, "landings", len(events(r, "TASK_LANDED")), 1)
	r.Routa(0, "resume")
}

func TestTwentyResumesLeaveNoProcesses(t *testing.T) {
	r := newRig(t)
	r.Configure("limits: {turns: 4, attempts: 1}")
	hanging := make(chan struct{}, 1)
	r.Crafter = func(t *rig.Turn) {
		if t.Number <= 20 {
			hanging <- struct{}{}
			untilCancelled(t)
			return
		}
		rig.Implement(t)
	}
	host := r.StartRun()
	for i := range 20 {
		rig.Await(t, hanging, "the crafter")
		eventually(t, 3*time.Second, "at most a crafter, a coordinator and a prepared verifier", func() bool { return liveAgents(r) <= 3 })
		if i%2 == 0 {
			host.Signal(os.Kill) // and no wait: a dying host counts as dead
		} else {
			host.Signal(os.Interrupt)
			host.Wait(130)
		}
		host = r.Start("resume", "--json")
	}
	rig.Equal(t, "agents", len(host.Wait(0).Agents), 3)
	requireNoAgents(r)
}

func TestTwentyTasksGiveTheirDiskBack(t *testing.T) {
	r := newRig(t)
	r.Sh("echo build/ > .gitignore && git add . && git commit -qm Ignore")
	var tasks []rig.Task
	for i := range 20 {
		tasks = append(tasks, rig.Task{Title: fmt.Sprint("t", i)})
	}
	r.Spec = rig.Spec(tasks...)
	count := func(what string) int {
		return len(strings.Fields(r.Sh("find " + r.Dir + " " + what + " 2>/dev/null || true")))
	}
	r.Crafter = func(t *rig.Turn) {
		t.Sh(`mkdir -p build/` + t.AgentID + ` && cd build/` + t.AgentID + ` && dd if=/dev/zero of=big bs=1000000 seek=49 count=1 && touch "$TMPDIR/big" && chmod 500 .`)
		rig.Implement(t)
	}
	r.Gate = func(turn *rig.Turn) {
		for count("-name big") > 0 || liveAgents(r) > 2 { // given back while the run goes on
			rig.Receive(turn.Agent, time.After(50*time.Millisecond))
		}
		rig.Approve(turn)
	}
	r.Run(0)
	rig.Equal(t, "large files", count("-size +5000k"), 0)
	rig.Equal(t, "checkouts", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
	requireNoAgents(r)
}
