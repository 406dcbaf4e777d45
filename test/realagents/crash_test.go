//go:build linux && realagents

package realagents

import (
	"fmt"
	"net"
	"testing"
	"time"
)

const oneTask = `# Spec: Two files

## Goal
One file from before a crash, and one from after.

## Tasks

@@@task
# Write both files
## Verification
- ` + "`cat before.txt after.txt`" + `
@@@

## Acceptance Criteria
- [ ] Both files exist
`

func TestKillAndResume(t *testing.T) {
	for _, v := range vendors {
		t.Run(v.name, func(t *testing.T) { testKillAndResume(t, v.name) })
	}
}

func testKillAndResume(t *testing.T, provider string) {
	script := &team{spec: oneTask}
	m := newMachine(t, "provider: "+provider+"\n", script)

	// The agent's shell command says that it runs by connecting, and then never ends.
	signal, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(err)
	defer signal.Close()
	must(signal.SetDeadline(time.Now().Add(patience)))
	script.implement = func(t *turn, _ string) {
		if len(script.turnsOf("CRAFTER")) > 1 {
			t.write("after.txt", "after")
			return
		}
		t.write("before.txt", "before")
		t.shell(fmt.Sprintf("bash -c 'cat < /dev/tcp/127.0.0.1/%d'", signal.Addr().(*net.TCPAddr).Port))
	}

	host := m.command("routa", "-p", "Write two files", "--yes", "--json")
	must(host.Start())
	exited := make(chan struct{})
	go func() {
		_ = host.Wait() // it is killed
		close(exited)
		signal.Close()
	}()
	shell, err := signal.Accept()
	if err != nil {
		t.Fatalf("the task's command never ran: %v", err)
	}
	defer shell.Close()
	must(host.Process.Kill())
	<-exited
	m.wantNoProcesses()
	m.model.waiting.Clear() // the turn that was cut off gets no result
	leadTurns := len(script.turnsOf("ROUTA"))

	done := m.carry(0, "COMPLETED", "resume")
	m.wantBranch(done.Run.Branch, map[string]string{"before.txt": "before\n", "after.txt": "after\n"})
	if turns := script.turnsOf("CRAFTER"); len(turns) != 2 || !turns[1].continued {
		t.Errorf("the implementor did not continue its session, in %d turns", len(turns))
	}
	// Each turn of the coordinator tries to write.
	if turns := script.turnsOf("ROUTA")[leadTurns:]; len(turns) == 0 || !turns[0].continued {
		t.Errorf("the coordinator did not continue its session, in %d turns", len(turns))
	}
}
