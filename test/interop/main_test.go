// Package interop tests the built binary with other projects' official clients.
package interop

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// clients is the folder in which scripts/install-interop has put what package.json names.
type clients string

func installed(t *testing.T) clients {
	t.Helper()
	home, _ := os.UserHomeDir()
	dir := cmp.Or(os.Getenv("ROUTA_TEST_INTEROP"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), home+"/.cache"), "routa-test-interop"))
	wanted, err := os.ReadFile("package.json")
	if err != nil {
		t.Fatal(err)
	}
	if present, _ := os.ReadFile(dir + "/installed"); !bytes.Equal(present, wanted) {
		rig.Missing(t, "the clients in package.json are not installed. Run scripts/install-interop")
	}
	return clients(dir)
}

// node runs Node with an empty environment, and returns its stdout. It must succeed.
func (c clients) node(t *testing.T, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	command := exec.CommandContext(ctx, string(c)+"/bin/node", args...)
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stderr = string(c), []string{"HOME=" + t.TempDir()}, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("node: %v\n%.4000s\n%.4000s", err, stdout, &stderr)
	}
	return string(stdout)
}

// script runs a module of this folder where its imports are found.
func (c clients) script(t *testing.T, name string, args ...string) string {
	t.Helper()
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return c.node(t, append([]string{"--input-type=module", "--eval", string(source), "--"}, args...)...)
}

// liveAgent returns a coordinator that stays in its first turn until the test ends.
func liveAgent(t *testing.T, onStart func(*rig.Agent)) *rig.Turn {
	r, turns := rig.New(t), make(chan *rig.Turn, 1)
	r.OnStart = onStart
	r.Coordinator = func(turn *rig.Turn) {
		turns <- turn
		turn.Hang()
	}
	r.StartRun()
	return rig.Await(t, turns, "the coordinator's turn")
}
