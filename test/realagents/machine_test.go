//go:build linux && realagents

package realagents

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// patience bounds one command, so that a stuck run fails with its output.
const patience = 2 * time.Minute

// machine is a user's home, with a repository in it and agents that talk to a scripted model.
type machine struct {
	t          testing.TB
	home, repo string
	env        []string
	model      *model
}

// status is what a command that carries a run prints.
type status struct {
	Run    struct{ Status, Branch string }
	Tasks  []task
	Agents []agent
}

type agent struct {
	Role, Provider, Model string
	Usage                 struct{ CostUSD float64 }
}

func newMachine(t testing.TB, config string, script *team) *machine {
	requireAgents(t)
	home := t.TempDir()
	script.root, script.turns = home, map[string][]*turn{}
	m := &machine{t: t, home: home, repo: filepath.Join(home, "project"), model: startModel(t, script.play)}
	m.env = append(vendorEnv(m.model.url), "HOME="+home, "PATH="+bin, "TMPDIR="+t.TempDir())

	files := vendorFiles(m.model.url)
	files[".routa/config.yaml"] = config
	files[".gitconfig"] = "[user]\nname = Test\nemail = test@example.invalid\n"
	files["project/README.md"] = "# A project\n"
	for name, content := range files {
		path := filepath.Join(home, name)
		must(os.MkdirAll(filepath.Dir(path), 0o700))
		must(os.WriteFile(path, []byte(content), 0o600))
	}
	m.run(0, "git", "init", "--quiet")
	m.run(0, "git", "add", ".")
	m.run(0, "git", "commit", "--quiet", "--message=Start")
	return m
}

func (m *machine) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.t.Context(), patience)
	m.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, filepath.Join(bin, program), args...)
	cmd.Dir, cmd.Env, cmd.Stderr = m.repo, m.env, m.t.Output()
	return cmd
}

// run wants the program to exit with that code, and returns its stdout.
func (m *machine) run(code int, program string, args ...string) string {
	m.t.Helper()
	cmd := m.command(program, args...)
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != code {
		m.t.Fatalf("%s %q: %v; want exit code %d\n%s", program, args, err, code, stdout)
	}
	return string(stdout)
}

// carry runs a command that carries the run to the wanted status.
func (m *machine) carry(code int, want string, args ...string) (got status) {
	m.t.Helper()
	stdout := m.run(code, "routa", append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || got.Run.Status != want {
		m.t.Fatalf("routa %q: %v; want a run that is %s\n%s", args, err, want, stdout)
	}
	m.wantNoProcesses()
	return got
}

// wantBranch checks the run's branch, and that the user's own checkout is untouched.
func (m *machine) wantBranch(branch string, files map[string]string) {
	m.t.Helper()
	if changed := strings.Fields(m.run(0, "git", "diff", "--name-only", "HEAD", branch)); len(changed) != len(files) {
		m.t.Errorf("the branch changes %q", changed)
	}
	for name, want := range files {
		if got := m.run(0, "git", "show", branch+":"+name); got != want {
			m.t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if changes := m.run(0, "git", "status", "--porcelain"); changes != "" {
		m.t.Errorf("the user's checkout has changed:\n%s", changes)
	}
}

// wantNoProcesses polls, since the end of a process that is no child of ours gives no signal.
func (m *machine) wantNoProcesses() {
	m.t.Helper()
	deadline := time.Now().Add(3 * time.Second)
	for left := otherProcesses(); len(left) > 0; left = otherProcesses() {
		if time.Now().After(deadline) {
			m.t.Fatalf("processes are left: %q", left)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// otherProcesses lists all else in this network namespace. So the tests cannot run in parallel.
func otherProcesses() (commands []string) {
	ours, err := os.Readlink("/proc/self/ns/net")
	must(err)
	dirs, err := filepath.Glob("/proc/[0-9]*")
	must(err)
	for _, dir := range dirs {
		if theirs, _ := os.Readlink(dir + "/ns/net"); theirs == ours && filepath.Base(dir) != strconv.Itoa(os.Getpid()) {
			command, _ := os.ReadFile(dir + "/cmdline")
			commands = append(commands, string(bytes.ReplaceAll(command, []byte{0}, []byte{' '})))
		}
	}
	return commands
}
