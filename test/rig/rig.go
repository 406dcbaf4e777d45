// Package rig tests the built binary as a user would: in a scratch home and repository, with agents
// whose behaviour is a Go function of the test.
package rig

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// Patience bounds every wait, so that a hang fails with a message.
const Patience = 2 * time.Minute

// Rig is one user's machine.
type Rig struct {
	testing.TB
	Dir, Home, RoutaHome, Repo string
	Binary                     string
	Env                        []string

	// Spec is what the default coordinator saves.
	Spec string
	// What each role does in a turn. They start as Coordinate, Implement, Approve and Develop.
	Coordinator, Crafter, Gate, Developer func(*Turn)
	// OnStart may change how a new agent process behaves, before it has read anything.
	OnStart func(*Agent)

	listener net.Listener
	serving  sync.WaitGroup
	mu       sync.Mutex
	agents   []*Agent
	turns    []*Turn
}

// New makes a machine with a repository of one commit, and the provider "puppet".
func New(t testing.TB) *Rig { return NewWith(t, Binary(t, "")) }

// NewWith is New for a binary that was built elsewhere.
func NewWith(t testing.TB, binary string) *Rig {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := &Rig{
		TB: t, Dir: dir, Home: dir + "/home", RoutaHome: dir + "/home/.routa", Repo: dir + "/repo", Binary: binary,
		Spec: Spec(Task{Title: "alpha"}), Coordinator: Coordinate, Crafter: Implement, Gate: Approve, Developer: Develop,
	}
	r.Env = []string{"HOME=" + r.Home, "PATH=" + toolPath(t), "GIT_CONFIG_NOSYSTEM=1", "LANG=C.UTF-8", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
	if r.listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	r.serving.Go(r.acceptAgents)
	t.Cleanup(r.stopAgents)

	r.Write(r.Home+"/.gitconfig", "[user]\nname = Test User\nemail = user@example.com\n[init]\ndefaultBranch = main\n")
	r.Configure("")
	r.Write(r.Repo+"/README.md", "# Sample\n")
	r.Sh("git init -q --template= && git add . && git commit -qm Start")
	return r
}

// AgentCommand is the YAML list that starts a puppet.
func (r *Rig) AgentCommand() string {
	self, err := os.Executable()
	if err != nil {
		r.Fatal(err)
	}
	return fmt.Sprintf("[%q, %q, %q]", self, puppetArgument, r.listener.Addr())
}

// Configure writes config.yaml. It ends in the provider puppet, so more may go on with that provider's keys.
func (r *Rig) Configure(more string) {
	r.Write(r.RoutaHome+"/config.yaml", "provider: puppet\nproviders:\n  puppet:\n    command: "+r.AgentCommand()+"\n"+more+"\n")
}

// Write makes a file, with its folders. One that starts with #! can be run.
func (r *Rig) Write(path, content string) {
	r.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), mode); err != nil {
		r.Fatal(err)
	}
}

// Sh runs a script as the user, in their repository, and returns its trimmed output. It must succeed.
func (r *Rig) Sh(script string) string {
	r.Helper()
	command := exec.Command("/bin/sh", "-ec", script)
	command.Dir, command.Env = r.Repo, r.Env
	output, err := command.CombinedOutput()
	if err != nil {
		r.Errorf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Await waits for a signal, and fails the test if it does not come.
func Await[T any](t testing.TB, signal <-chan T, what string) (value T) {
	t.Helper()
	select {
	case value = <-signal:
	case <-time.After(Patience):
		t.Fatalf("gave up waiting for %s", what)
	}
	return value
}

// Contains fails the test unless text holds every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.4000s", part, text)
		}
	}
}

// Equal fails the test unless two values print alike.
func Equal(t testing.TB, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
