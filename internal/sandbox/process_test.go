package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"routa/internal/sandbox/warden"
)

const hostScriptVariable = "SANDBOX_TEST_HOST_SCRIPT"

// playHost stands in for Routa until it is killed. It hands on the lock that it got as file 3.
func playHost(script string) {
	syscall.CloseOnExec(3)
	box := must(New(Policy{Disabled: Available() != nil, Hold: os.NewFile(3, "hold")}))
	<-must(box.Start(Command{Argv: []string{"sh", "-c", script}, Stdout: os.Stdout})).Done()
	os.Exit(1)
}

// stubbornTree prints three pids: a shell behind a shell, a child that ignores
// SIGTERM, and an orphan that does too, in a session of its own.
func stubbornTree(w *world) string {
	if _, err := exec.LookPath("setsid"); err != nil {
		w.Skip(err)
	}
	w.write("deaf", `trap "" TERM; echo $$; exec sleep 600`)
	w.write("tree", `sh ~/deaf & (setsid sh ~/deaf &); echo $$; wait`)
	return "sh ~/tree; true"
}

func readIdentities(w *world, from io.Reader, count int) (found []Identity) {
	w.Helper()
	for range count {
		var pid int
		_, err := fmt.Fscanln(from, &pid)
		w.check(err)
		found = append(found, identify(pid))
	}
	return found
}

func identify(pid int) Identity {
	return Identity{Machine: Self().Machine, PID: pid, Started: must(warden.Inspect(pid)).Started}
}

func expectDead(w *world, processes []Identity) {
	w.Helper()
	for _, process := range processes {
		if !process.Dead() {
			w.Errorf("process %d is alive", process.PID)
			_ = syscall.Kill(process.PID, syscall.SIGKILL)
		}
	}
}

func pipe(w *world) (*os.File, *os.File) {
	reader, writer, err := os.Pipe()
	w.check(err)
	w.Cleanup(func() { release(reader, writer) })
	return reader, writer
}

func lock(w *world, how int) (*os.File, error) {
	file := must(os.Open(w.path("repo/file")))
	w.Cleanup(func() { release(file) })
	return file, syscall.Flock(int(file.Fd()), how)
}

func TestTheTreeEndsWhenTheHostIsKilled(t *testing.T) {
	w := newWorld(t)
	script := stubbornTree(w)
	namesake := exec.Command("sleep", "600")
	w.check(namesake.Start())
	defer func() { _, _ = namesake.Process.Kill(), namesake.Wait() }()

	hold := must(lock(w, syscall.LOCK_EX))
	host := exec.Command(must(os.Executable()))
	host.Env, host.ExtraFiles = append(os.Environ(), hostScriptVariable+"="+script), []*os.File{hold}
	output := must(host.StdoutPipe())
	w.check(host.Start())
	release(hold)
	tree := readIdentities(w, output, 3)

	w.check(host.Process.Kill())
	_ = host.Wait()
	must(lock(w, syscall.LOCK_EX)) // as a successor waits
	expectDead(w, tree)
	if identify(namesake.Process.Pid).Dead() {
		t.Error("an unrelated process was killed")
	}
}

func TestStopEndsTheTree(t *testing.T) {
	for _, disabled := range []bool{false, true} {
		t.Run(fmt.Sprint("disabled=", disabled), func(t *testing.T) {
			w := newWorld(t)
			w.policy.Disabled = disabled
			command := w.shell(stubbornTree(w))
			output, writer := pipe(w)
			command.Stdout = writer
			process := w.start(w.box(), command)
			tree := readIdentities(w, output, 3)
			process.Stop()
			expectDead(w, tree)
			process.Stop()
			if <-process.Done(); process.ExitCode() != 128+int(syscall.SIGTERM) {
				t.Errorf("exit code %d", process.ExitCode())
			}
		})
	}
}

func TestTheTreeEndsWithItsRoot(t *testing.T) {
	w := newWorld(t)
	stubbornTree(w)
	// Each generation forks, leaves its session and exits.
	w.write("hop", `trap "" TERM; [ $1 -gt 0 ] || exec sleep 30; setsid sh ~/hop $(($1 - 1)) &`)
	command := w.shell(`sh ~/tree & sh ~/hop 2000; read go; exit 7`)
	input, typed := pipe(w)
	output, writer := pipe(w)
	command.Stdin, command.Stdout = input, writer
	process := w.start(w.anyBox(), command)
	release(writer)
	tree := readIdentities(w, output, 3)
	release(typed)
	if <-process.Done(); process.ExitCode() != 7 {
		t.Errorf("exit code %d", process.ExitCode())
	}
	expectDead(w, tree)
	w.check(output.SetReadDeadline(time.Now().Add(10 * time.Second)))
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("a process still holds the output: %v", err)
	}
}

func TestAKilledWardenTakesItsGroupAlong(t *testing.T) {
	w := newWorld(t)
	command := w.shell(`echo $PPID; exec sleep 600`)
	output, writer := pipe(w)
	command.Stdout = writer
	process := w.start(w.anyBox(), command)
	release(writer)
	w.check(syscall.Kill(readIdentities(w, output, 1)[0].PID, syscall.SIGKILL))
	must(io.ReadAll(output))
	if process.ExitCode() != warden.KilledCode {
		t.Errorf("exit code %d", process.ExitCode())
	}
}

func TestStreams(t *testing.T) {
	w := newWorld(t)
	box := w.anyBox()
	data := bytes.Repeat([]byte("\x00\xff text\n"), 500_000)
	var stdout, stderr bytes.Buffer
	command := w.shell(`cat; printf %s "$0" >&2`)
	command.Argv = append(command.Argv, "\xff")
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(data), &stdout, &stderr
	<-w.start(box, command).Done()
	if !bytes.Equal(stdout.Bytes(), data) || stderr.String() != "\xff" {
		t.Errorf("got %d of %d bytes, and %q", stdout.Len(), len(data), &stderr)
	}

	command.Stdin = iotest.ErrReader(io.ErrUnexpectedEOF)
	if err := box.Run(t.Context(), command); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("broken input gave %v", err)
	}
}

func TestDoneWaitsForOutputButNotForInput(t *testing.T) {
	w := newWorld(t)
	silent, unused := io.Pipe()
	defer unused.Close()
	output, slow := io.Pipe()
	command := w.shell(`head -c 10000 /dev/zero; head -c 5000 /dev/zero`)
	command.Stdin, command.Stdout = silent, slow
	process := w.start(w.anyBox(), command)
	if process.ExitCode() != 0 || isClosed(process.Done()) {
		t.Error("done before the output was read")
	}
	must(io.ReadFull(output, make([]byte, 15000)))
	<-process.Done()
}

func TestAClosedOutputIsSeenWhileTheCommandRuns(t *testing.T) {
	w := newWorld(t)
	command := w.shell(`exec sleep 600 >&-`)
	output, writer := pipe(w)
	command.Stdout = writer
	process := w.start(w.anyBox(), command)
	release(writer)
	if must(io.ReadAll(output)); isClosed(process.Done()) {
		t.Error("the command has ended")
	}
}

func TestStartErrors(t *testing.T) {
	w := newWorld(t)
	box := w.anyBox()
	for _, c := range []struct {
		command             Command
		noProgram, noFolder bool
	}{
		{command: Command{Argv: []string{"no-such-program"}}, noProgram: true},
		{command: Command{Argv: []string{"./no-such-program"}}, noProgram: true},
		{command: Command{Argv: []string{"sh"}, Env: []string{"PATH=" + w.home}}, noProgram: true},
		{command: Command{Argv: []string{"file"}, Dir: w.checkout, Env: []string{"PATH=."}}, noProgram: true},
		{command: Command{Argv: []string{"sh"}, Dir: w.path("gone")}, noFolder: true},
		{command: Command{Argv: []string{"sh"}, Dir: w.path("repo/file")}},
		{command: Command{Argv: []string{"sh", "\x00"}, Stdout: io.Discard}},
		{},
	} {
		_, startErr := box.Start(c.command)
		for _, err := range []error{startErr, box.Run(t.Context(), c.command)} {
			if err == nil || errors.Is(err, exec.ErrNotFound) != c.noProgram || errors.Is(err, os.ErrNotExist) != c.noFolder {
				t.Errorf("%+v: %v", c.command, err)
			}
		}
	}
}

func TestRunEndsItsGroupAndHoldsTheLock(t *testing.T) {
	w := newWorld(t)
	w.policy.Hold = must(lock(w, syscall.LOCK_EX))
	box := w.anyBox()
	_, err := w.run(box, `sleep 600 & exit 3`)
	if failure, ok := errors.AsType[*exec.ExitError](err); !ok || failure.ExitCode() != 3 {
		t.Errorf("got %v", err)
	}

	command := w.shell(`sleep 600 & echo started; wait`)
	output, writer := pipe(w)
	command.Stdout = writer
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- box.Run(ctx, command) }()
	must(bufio.NewReader(output).ReadString('\n'))
	if _, err := lock(w, syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		t.Error("the lock is free")
	}
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	release(w.policy.Hold)
	must(lock(w, syscall.LOCK_EX)) // both sleeps held it
}

func TestEnvironment(t *testing.T) {
	w := newWorld(t)
	for name := range strings.FieldsSeq(string(must(exec.Command("git", "rev-parse", "--local-env-vars").Output())) +
		"SSH_AUTH_SOCK GITHUB_TOKEN GH_TOKEN ROUTA_TOKEN ROUTA_DB_URL MINE") {
		t.Setenv(name, "secret")
	}
	t.Setenv("GIT_CONFIG_COUNT", "0")
	w.policy.HiddenEnv = []string{"MINE"}
	var output bytes.Buffer
	<-w.start(w.anyBox(), Command{Argv: []string{"env"}, Dir: w.checkout, Env: []string{"GH_TOKEN=given"}, Stdout: &output}).Done()
	for _, entry := range []string{"GIT_CONFIG_COUNT=0", "GH_TOKEN=given", "PWD=" + w.checkout, "TMPDIR=" + w.policy.TempDir} {
		if !strings.Contains(output.String(), entry+"\n") {
			t.Errorf("%s is missing", entry)
		}
	}
	if strings.Contains(output.String(), "=secret") || strings.Contains(output.String(), "GOMAXPROCS") {
		t.Errorf("too much got through:\n%s", &output)
	}
}

func TestIdentity(t *testing.T) {
	w := newWorld(t)
	child := exec.Command("cat")
	input := must(child.StdinPipe())
	w.check(child.Start())
	living := identify(child.Process.Pid)
	earlier := living
	earlier.Started--
	elsewhere := Identity{Machine: "another", PID: earlier.PID, Started: earlier.Started}
	if Self().Dead() || living.Dead() || elsewhere.Dead() || (Identity{}).Dead() || !earlier.Dead() {
		t.Errorf("wrong about %+v or %+v", Self(), living)
	}
	w.check(input.Close())
	for deadline := time.Now().Add(10 * time.Second); !living.Dead(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) { // waiting for it would reap it
			t.Fatal("a zombie counts as alive")
		}
	}
	w.check(child.Wait())
	expectDead(w, []Identity{living})
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
