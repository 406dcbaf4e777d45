package recovery

import (
	"os"
	"syscall"
	"testing"

	"routa/test/rig"
)

func TestASignalPausesAndResumeContinuesTheSession(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			r := newRig(t)
			hanging := hangOnce(r, writeDraft)
			host := r.StartRun()
			first := rig.Await(t, hanging, "the crafter")
			host.Signal(signal)
			paused := host.Wait(130)
			rig.Equal(t, "status", paused.Run.Status, "PAUSED")
			rig.Contains(t, paused.Stderr, "routa resume "+paused.Run.ID)
			requireNoAgents(r)

			rig.Equal(t, "files", filesAt(r, r.Routa(0, "resume", "--json").Run.Tip), "README.md alpha.txt draft.txt")
			second := r.Turns("CRAFTER")[1]
			rig.Equal(t, "session", []any{second.Loaded, second.SessionID, second.Dir}, []any{true, first.SessionID, first.Dir})
			rig.Contains(t, second.Prompt, "interrupted")
		})
	}
}

func TestCtrlCEndsACheckAndCostsNoAttempt(t *testing.T) {
	r := newRig(t)
	r.Configure("limits: {attempts: 1}\nsandbox: {writable: [" + r.Dir + "/flags]}")
	flag := r.Dir + "/flags/pid"
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: "test -s " + flag + " || { echo $$ > " + flag + "; sleep 600; }"})
	host := r.StartRun()
	eventually(t, rig.Patience, "the check starts", func() bool { return r.Sh("cat "+flag+" 2>/dev/null || true") != "" })
	host.Signal(os.Interrupt)
	host.Wait(130)
	rig.Equal(t, "the check lives", alive(r.Sh("cat "+flag)), false)
	r.Routa(0, "resume")
	rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 1)
}

func TestASecondProcessSteersTheRun(t *testing.T) {
	r := newRig(t)
	working, heard := make(chan struct{}), make(chan struct{})
	r.Crafter = func(t *rig.Turn) {
		t.Say("Reading the code")
		close(working)
		rig.Receive(t.Agent, heard)
		rig.Implement(t)
	}
	r.Coordinator = func(t *rig.Turn) {
		if rig.Coordinate(t); t.Number == 3 {
			close(heard)
		}
	}
	host := r.StartRun()
	rig.Await(t, working, "the crafter")
	status := r.Status()
	rig.Equal(t, "status", []string{status.Run.Status, status.Run.Reason, status.Task("alpha").Status}, []string{"RUNNING", "", "IN_PROGRESS"})
	logs := r.Start("logs", "-f")
	logs.AwaitOutput("Reading the code")
	rig.Contains(t, r.Routa(0, "resume").Stdout, "Another process carries the run")

	r.Routa(0, "reply", "Prefer tabs")
	host.Wait(0)
	rig.Contains(t, r.Turns("ROUTA")[2].Prompt, "Prefer tabs")
	rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 1)
	rig.Contains(t, logs.Wait(0).Stdout, "Prefer tabs", "landed", "is COMPLETED")
}
