//go:build linux && realagents

package realagents

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// binVariable tells the isolated process where its only programs are.
const binVariable = "ROUTA_TEST_BIN"

var (
	bin         = os.Getenv(binVariable)
	unavailable error // why the tests cannot run
)

// TestMain runs the tests in a copy of itself that has no network and no environment.
func TestMain(m *testing.M) {
	flag.Parse()
	if bin != "" {
		must(raiseLoopback())
		os.Exit(m.Run())
	}
	code, err := runIsolated()
	if unavailable = err; err != nil {
		code = m.Run()
	}
	os.Exit(code)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func requireAgents(t testing.TB) {
	t.Helper()
	if unavailable != nil && os.Getenv("ROUTA_TEST_REQUIRE") == "1" {
		t.Fatal(unavailable)
	} else if unavailable != nil {
		t.Skip(unavailable)
	}
}

func runIsolated() (int, error) {
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	agents := cmp.Or(os.Getenv("ROUTA_TEST_AGENTS"), filepath.Join(cache, "routa-test-agents"))
	if _, err := os.Stat(filepath.Join(agents, "installed")); err != nil {
		return 0, fmt.Errorf("the real agents are not in %s; run scripts/install-agents", agents)
	}
	scratch, err := os.MkdirTemp("", "routa-realagents-")
	must(err)
	defer os.RemoveAll(scratch)
	fillBin(filepath.Join(scratch, "bin"), agents)

	self, err := os.Executable()
	must(err)
	child := exec.Command(self, os.Args[1:]...)
	child.Env = []string{binVariable + "=" + filepath.Join(scratch, "bin"), "TMPDIR=" + scratch}
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	child.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		child.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		child.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		child.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	if err := child.Start(); err != nil {
		return 0, fmt.Errorf("cannot make a network namespace: %w", err)
	}
	if child.Wait() != nil {
		return 1, nil
	}
	return 0, nil
}

// fillBin makes the whole PATH of the tests: routa, the pinned agents and a few common tools.
func fillBin(dir, agents string) {
	must(os.Mkdir(dir, 0o755))
	build := exec.Command("go", "build", "-o", dir, "routa/cmd/routa")
	build.Stderr = os.Stderr
	must(build.Run())
	for _, name := range []string{"node", "claude-agent-acp", "codex-acp", "gemini", "opencode"} {
		must(os.Symlink(filepath.Join(agents, "bin", name), filepath.Join(dir, name)))
	}
	for _, name := range []string{"git", "sh", "bash", "env", "cat", "grep", "ls", "rm", "mkdir", "uname"} {
		path, err := exec.LookPath(name)
		must(err)
		must(os.Symlink(path, filepath.Join(dir, name)))
	}
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
