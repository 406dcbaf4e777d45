package docs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"routa/test/rig"
)

// reader is a user who types a page's commands into one shell, from top to bottom.
type reader struct {
	*rig.Rig
	page page
	// instead pairs what the page has to make up, such as a host's name, with what stands for it here.
	instead []string

	shell   *interp.Runner
	mu      sync.Mutex
	output  bytes.Buffer
	url     string // of the server that it has started
	daemons []*rig.Process
}

func newReader(r *rig.Rig, p page) *reader {
	// Whatever a page comes to say, git and routa stay on this machine.
	r.Env = append(r.Env, "GIT_ALLOW_PROTOCOL=file", "GITHUB_API_URL="+noGitHub(r), "BROWSER=true")
	u := &reader{Rig: r, page: p}
	var err error
	u.shell, err = interp.New(interp.Dir(r.Repo), interp.Env(expand.ListEnviron(r.Env...)), interp.StdIO(nil, u, u), interp.Params("-o", "pipefail"),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return u.execute }))
	if err != nil {
		r.Fatal(err)
	}
	return u
}

func (u *reader) Write(data []byte) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.output.Write(data)
}

// enter runs one line to its end.
func (u *reader) enter(line string) (output string, exitCode int) {
	u.Helper()
	for _, program := range []string{"curl", "jq", "pg_dump", "pg_restore"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains(line, program+" ") {
			rig.Missing(u, "%v", err)
		}
	}
	u.output.Reset()
	ctx, cancel := context.WithTimeout(u.Context(), rig.Patience)
	defer cancel()
	for _, statement := range parseShell(u, strings.NewReplacer(u.instead...).Replace(line)).Stmts {
		statement.Background = false // execute leaves a server running, once it is ready
		err := u.shell.Run(ctx, statement)
		if status, exited := errors.AsType[interp.ExitStatus](err); exited {
			return u.output.String(), int(status)
		} else if err != nil {
			u.Fatalf("%s: %v", line, err)
		}
	}
	return u.output.String(), 0
}

// execute starts a program for the shell.
func (u *reader) execute(ctx context.Context, args []string) error {
	shell := interp.HandlerCtx(ctx)
	program := u.Binary
	switch args[0] {
	case "routa":
	case "curl":
		if err := u.aimAtOwnServer(args); err != nil {
			return err
		}
		fallthrough
	case "cat", "cut", "date", "git", "jq", "pg_dump", "pg_restore", "xargs":
		program = args[0]
	default:
		return fmt.Errorf("the test does not run %s. Add it to execute, or the line to notRun", args[0])
	}

	line := strings.Join(args, " ")
	if strings.HasPrefix(line, "routa server") || strings.HasPrefix(line, "routa worker") {
		ctx = u.Context() // it outlives its line
	}
	command := exec.CommandContext(ctx, program, args[1:]...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = shell.Dir, shell.Stdin, shell.Stdout, shell.Stderr
	for name := range shell.Env.Each {
		if variable := shell.Env.Get(name); variable.Exported {
			command.Env = append(command.Env, name+"="+variable.String())
		}
	}
	if database := shell.Env.Get("DATABASE_URL").String(); database != "" && !slices.Contains(u.instead, database) {
		return fmt.Errorf("%s is not the test's own database", database)
	}

	switch {
	case strings.HasPrefix(line, "routa server"):
		u.stopDaemons()
		server, url := serve(u.Rig, command)
		u.daemons, u.url = append(u.daemons, server), url
		fmt.Fprint(u, server.Output())
	case strings.HasPrefix(line, "routa worker"):
		worker := u.Launch(command)
		worker.AwaitOutput("working")
		u.daemons = append(u.daemons, worker)
		fmt.Fprint(u, worker.Output())
	case args[0] == "curl" && slices.Contains(args, "-N"): // it follows a stream until the user has seen enough
		stream := u.Launch(command)
		stream.AwaitOutput("AWAITING_APPROVAL")
		fmt.Fprint(u, stream.Output())
	default:
		if err := command.Run(); command.ProcessState == nil {
			return err
		} else if err != nil {
			return interp.ExitStatus(command.ProcessState.ExitCode())
		}
	}
	return nil
}

// aimAtOwnServer replaces the default address, where a server of someone else's may listen.
func (u *reader) aimAtOwnServer(args []string) error {
	const usual = "http://127.0.0.1:3210"
	i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, usual+"/") })
	if i < 0 || u.url == "" {
		return fmt.Errorf("curl may only call %s, once a server runs", usual)
	}
	args[i] = u.url + strings.TrimPrefix(args[i], usual)
	return nil
}

func (u *reader) stopDaemons() {
	for _, daemon := range u.daemons {
		daemon.Signal(syscall.SIGTERM)
		daemon.Wait(0)
	}
	u.daemons, u.url = nil, ""
}

// serve starts a command line of `routa server` on a free port.
func serve(r *rig.Rig, command *exec.Cmd) (server *rig.Process, url string) {
	command.Args = append(command.Args, "--port", "0")
	server = r.Launch(command)
	server.AwaitOutput("Routa is serving at")
	return server, regexp.MustCompile(`serving at (\S+)`).FindStringSubmatch(server.Output())[1]
}

// lines lists the commands that a page's shell fences hold.
func (p page) lines(t testing.TB) (lines []string) {
	for _, f := range p.fences {
		if f.language == "sh" {
			for _, statement := range parseShell(t, f.text).Stmts {
				lines = append(lines, source(statement))
			}
		}
	}
	return lines
}
