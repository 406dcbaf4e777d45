package rig

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Process is a routa command, which may still be running.
type Process struct {
	Cmd  *exec.Cmd
	Done chan struct{}

	rig            *Rig
	mu             sync.Mutex
	stdout, stderr bytes.Buffer
	wrote          chan struct{}
}

type stream struct {
	p    *Process
	text *bytes.Buffer
}

func (s stream) Write(data []byte) (int, error) {
	s.p.mu.Lock()
	defer s.p.mu.Unlock()
	select {
	case s.p.wrote <- struct{}{}:
	default:
	}
	return s.text.Write(data)
}

// Command prepares a routa command in the repository, for Launch.
func (r *Rig) Command(args ...string) *exec.Cmd {
	command := exec.Command(r.Binary, args...)
	command.Dir, command.Env = r.Repo, r.Env
	return command
}

// Launch starts a command. It is killed when the test ends.
func (r *Rig) Launch(command *exec.Cmd) *Process {
	r.Helper()
	p := &Process{Cmd: command, Done: make(chan struct{}), rig: r, wrote: make(chan struct{}, 1)}
	command.Stdout, command.Stderr, command.WaitDelay = stream{p, &p.stdout}, stream{p, &p.stderr}, 5*time.Second
	r.mu.Lock() // agents take it too, and so see what the test has set on the Rig
	err := command.Start()
	r.mu.Unlock()
	if err != nil {
		r.Fatal(err)
	}
	go func() {
		_ = command.Wait() // Result has the exit code
		close(p.Done)
	}()
	r.Cleanup(func() {
		p.Signal(os.Kill)
		<-p.Done
		if r.Failed() {
			r.Logf("%.200q printed:\n%.6000s", command.Args[1:], p.Output())
		}
	})
	return p
}

// Start starts routa in the background.
func (r *Rig) Start(args ...string) *Process { return r.Launch(r.Command(args...)) }

// Routa runs routa to its end, which must come with this exit code.
func (r *Rig) Routa(exitCode int, args ...string) Result {
	r.Helper()
	return r.Start(args...).Wait(exitCode)
}

// Run takes the usual goal as far as it goes without the user, which must end with this exit code.
func (r *Rig) Run(exitCode int, args ...string) Result {
	r.Helper()
	return r.StartRun(args...).Wait(exitCode)
}

// StartRun is Run in the background.
func (r *Rig) StartRun(args ...string) *Process {
	return r.Start(append([]string{"-p", "Build the sample", "--yes", "--json"}, args...)...)
}

// Status is `routa status --json`.
func (r *Rig) Status() Result {
	r.Helper()
	return r.Routa(0, "status", "--json")
}

// Signal signals the process, if it is still there.
func (p *Process) Signal(signal os.Signal) { _ = p.Cmd.Process.Signal(signal) }

// Output is all that the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stdout.String() + p.stderr.String()
}

// AwaitOutput waits until the process has printed a text.
func (p *Process) AwaitOutput(text string) {
	p.rig.Helper()
	for deadline := time.After(Patience); !strings.Contains(p.Output(), text); {
		select {
		case <-p.wrote:
		case <-deadline:
			p.rig.Fatalf("routa has not printed %q", text)
		case <-p.Done:
			if !strings.Contains(p.Output(), text) {
				p.rig.Fatalf("routa ended without printing %q", text)
			}
		}
	}
}

// AnyExit makes Wait accept every exit code. That of a killed process is -1.
const AnyExit = -2

// Wait waits for the process to end with this exit code.
func (p *Process) Wait(exitCode int) Result {
	p.rig.Helper()
	Await(p.rig, p.Done, "routa to end")
	result := Result{ExitCode: p.Cmd.ProcessState.ExitCode(), Stdout: p.stdout.String(), Stderr: p.stderr.String()}
	_ = json.Unmarshal(p.stdout.Bytes(), &result.View) // only some commands print one
	if exitCode != AnyExit && result.ExitCode != exitCode {
		p.rig.Fatalf("%.200q: exit code %d, want %d", p.Cmd.Args[1:], result.ExitCode, exitCode)
	}
	return result
}

// Result is how a command ended.
type Result struct {
	ExitCode       int
	Stdout, Stderr string
	View
}

// View is what a command that carries a run prints with --json.
type View struct {
	Run struct {
		ID, WorkspaceID, Status, Reason, Branch, Base, Tip string
		Usage                                              Usage
	}
	Tasks  []TaskView
	Agents []AgentView
}

// Usage is what was spent; nil is unknown.
type Usage struct {
	InputTokens, OutputTokens *int64
	CostUSD                   *float64
}

// TaskView is a task as commands and tools show it.
type TaskView struct {
	ID, Title, Status, Reason, AssignedTo, CompletionSummary, VerificationVerdict, ParentTaskID string
	Dependencies, VerificationCommands                                                          []string
	Usage                                                                                       Usage
}

// AgentView is an agent as commands and tools show it.
type AgentView struct {
	ID, Name, Role, Status, ParentID, Provider, Model string
	Usage                                             Usage
}

// Task finds a task by its title.
func (v View) Task(title string) TaskView {
	for _, task := range v.Tasks {
		if task.Title == title {
			return task
		}
	}
	return TaskView{}
}
