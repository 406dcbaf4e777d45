// Package cluster tests servers and workers as separate processes with separate homes, on real Postgres.
package cluster

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const token = "the-token-of-this-test"

var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: rig.Patience}

// cluster is the user's machine, whose repository is pushed to a bare remote, and a database for more machines.
type cluster struct {
	*rig.Rig
	Remote string
}

func newCluster(t testing.TB, databaseURL string) *cluster {
	c := &cluster{Rig: rig.New(t)}
	c.Remote = c.Dir + "/remote.git"
	c.Env = append(c.Env, "ROUTA_TOKEN="+token, "ROUTA_DB_DRIVER=postgres", "DATABASE_URL="+databaseURL)
	c.Sh("git init -q --bare --template= " + c.Remote + " && git remote add origin " + c.Remote + " && git push -q origin main")
	return c
}

func shared(t *testing.T) *cluster {
	t.Parallel()
	return newCluster(t, storetest.Postgres(t))
}

func (c *cluster) atRemote(command string) string {
	c.Helper()
	return c.Sh("git -C " + c.Remote + " " + command)
}

// machine is a routa process with a home of its own.
type machine struct {
	*rig.Process
	c    *cluster
	Home string
	URL  string // of a server
}

// launch starts routa on a machine that has these providers. A name stands for one home.
func (c *cluster) launch(name string, providers []string, args ...string) *machine {
	c.Helper()
	m := &machine{c: c, Home: c.Dir + "/" + name}
	config := ""
	for _, provider := range providers {
		config += fmt.Sprintf("  %s:\n    command: %s\n", provider, c.AgentCommand())
	}
	if config != "" {
		config = "providers:\n" + config
	}
	c.Write(m.Home+"/.routa/config.yaml", config)
	command := c.Command(append(args, "--json")...)
	command.Dir, command.Env = m.Home, append(slices.Clone(c.Env), "HOME="+m.Home)
	m.Process = c.Launch(command)
	m.AwaitOutput(`"database":"`)
	return m
}

// server starts a server that hosts nothing, and has no agent.
func (c *cluster) server(name string) *machine { return c.hostingServer(name, 0) }

func (c *cluster) hostingServer(name string, workers int, providers ...string) *machine {
	c.Helper()
	m := c.launch(name, providers, "server", "--port", "0", "--workers", fmt.Sprint(workers))
	m.AwaitOutput(`{"database":`)
	if err := json.NewDecoder(strings.NewReader(m.Output())).Decode(m); err != nil {
		c.Fatal(err)
	}
	return m
}

func (c *cluster) worker(name string, capacity int) *machine {
	c.Helper()
	return c.launch(name, []string{"puppet"}, "worker", "--capacity", fmt.Sprint(capacity))
}

func (m *machine) hosts(t *rig.Turn) bool { return strings.HasPrefix(t.Dir, m.Home+"/") }

func (m *machine) stop() {
	m.c.Helper()
	m.Signal(syscall.SIGTERM)
	m.Wait(0)
}

func (m *machine) request(method, path string, body rig.Object) *http.Response {
	m.c.Helper()
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, m.URL+"/api"+path, bytes.NewReader(text))
	if err != nil {
		m.c.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Last-Event-ID", "0")
	response, err := client.Do(request)
	if err != nil {
		m.c.Fatal(err)
	}
	return response
}

func (m *machine) try(method, path string, body rig.Object) (text string, ok bool) {
	m.c.Helper()
	response := m.request(method, path, body)
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return string(data), response.StatusCode < http.StatusBadRequest
}

func (m *machine) call(method, path string, body rig.Object) string {
	m.c.Helper()
	text, ok := m.try(method, path, body)
	if !ok {
		m.c.Fatalf("%s %s: %s", method, path, text)
	}
	return text
}

func (m *machine) refuses(path string, body rig.Object, parts ...string) string {
	m.c.Helper()
	text, ok := m.try("POST", path, body)
	rig.Equal(m.c, "POST "+path+" succeeded", ok, false)
	rig.Contains(m.c, text, parts...)
	return text
}

// workspace makes a workspace with one codebase, and returns its id.
func (m *machine) workspace(codebase rig.Object) string {
	m.c.Helper()
	id := rig.Decode[struct{ Workspace struct{ ID string } }](m.call("POST", "/workspaces", rig.Object{"title": "Sample"})).Workspace.ID
	m.call("POST", "/workspaces/"+id+"/codebases", codebase)
	return id
}

func goal(workspace string) rig.Object {
	return rig.Object{"workspaceId": workspace, "prompt": "Build the sample", "autoApprove": true}
}

func (m *machine) start(request rig.Object) rig.View {
	m.c.Helper()
	return rig.Decode[rig.View](m.call("POST", "/runs", request))
}

// startHere starts a run on the user's repository.
func (m *machine) startHere() rig.View {
	m.c.Helper()
	return m.start(goal(m.workspace(rig.Object{"repoPath": m.c.Repo})))
}

func (m *machine) view(run rig.View) rig.View {
	m.c.Helper()
	return rig.Decode[rig.View](m.call("GET", "/runs/"+run.Run.ID, nil))
}

type event struct {
	Type, RunID string
	Data        struct{ Status, Reason, Text, Title string }
}

// follow reads a workspace's events from the first, until enough says so. A stream that breaks is read anew.
func (m *machine) follow(workspace string, enough func([]event) bool) []event {
	m.c.Helper()
	for seen := -1; ; {
		var events []event
		response := m.request("GET", "/events?workspaceId="+workspace, nil)
		lines := bufio.NewScanner(response.Body)
		for lines.Buffer(nil, 1<<20); lines.Scan(); {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				if events = append(events, rig.Decode[event](data)); enough(events) {
					response.Body.Close()
					return events
				}
			}
		}
		response.Body.Close()
		if len(events) == seen {
			break
		}
		seen = len(events)
	}
	m.c.Fatalf("gave up on the events; the runs are %.3000s", m.call("GET", "/runs?workspaceId="+workspace, nil))
	return nil
}

// await waits until a run has had a status. It fails if the run needs a person before that.
func (m *machine) await(run rig.View, status string) rig.View {
	m.c.Helper()
	m.follow(run.Run.WorkspaceID, func(events []event) bool {
		e := events[len(events)-1]
		if e.RunID != run.Run.ID || e.Type != "RUN_STATUS_CHANGED" {
			return false
		}
		if e.Data.Status != status && (e.Data.Status == "PAUSED" || e.Data.Status == "NEEDS_INPUT") {
			m.c.Fatalf("the run is %s: %s", e.Data.Status, e.Data.Reason)
		}
		return e.Data.Status == status
	})
	return m.view(run)
}

// awaitAll waits until this many of a workspace's runs have completed, and returns the events so far.
func (m *machine) awaitAll(workspace string, runs int) []event {
	m.c.Helper()
	completed := 0
	return m.follow(workspace, func(events []event) bool {
		if len(events) == 1 {
			completed = 0
		}
		switch e := events[len(events)-1]; {
		case e.Type != "RUN_STATUS_CHANGED":
		case e.Data.Status == "COMPLETED":
			completed++
		case e.Data.Status == "PAUSED", e.Data.Status == "NEEDS_INPUT":
			m.c.Fatalf("run %s is %s: %s", e.RunID, e.Data.Status, e.Data.Reason)
		}
		return completed == runs
	})
}

// postgres is a database server that one test has to itself.
type postgres struct {
	t        testing.TB
	URL, ctl string
}

func ownPostgres(t testing.TB) *postgres {
	if os.Getenv("ROUTA_TEST_POSTGRES") == "" {
		rig.Missing(t, "ROUTA_TEST_POSTGRES is not set. Run the tests through scripts/with-postgres")
	}
	script := exec.Command("../../scripts/with-postgres", "sh", "-c", `echo "$ROUTA_TEST_POSTGRES $ROUTA_TEST_PG_CTL"; cat`)
	script.Stderr = os.Stderr
	keep, _ := script.StdinPipe() // both fail only after Start
	output, _ := script.StdoutPipe()
	if err := script.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		keep.Close()
		_ = script.Wait() // it has said what went wrong
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("Postgres did not start")
	}
	p := &postgres{t: t}
	p.URL, p.ctl, _ = strings.Cut(line, " ")
	return p
}

func (p *postgres) control(args ...string) {
	p.t.Helper()
	words := append(strings.Fields(p.ctl), args...)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = "/"
	if output, err := command.CombinedOutput(); err != nil {
		p.t.Fatalf("pg_ctl %s: %v\n%s", args, err, output)
	}
}

// hang waits for a turn to be cancelled.
func hang(t *rig.Turn) {
	rig.Receive(t.Agent, t.Cancelled)
	t.Result["stopReason"] = "cancelled"
}
