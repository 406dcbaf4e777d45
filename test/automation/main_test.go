// Package automation tests background tasks, schedules and workflows on the built binary.
package automation

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const token = "the-token-of-this-test"

var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: rig.Patience}

func newRig(t testing.TB, db storetest.Database) *rig.Rig {
	r := rig.New(t)
	r.Env = append(append(r.Env, "ROUTA_TOKEN="+token), db.Env()...)
	return r
}

type server struct {
	*rig.Process
	r   *rig.Rig
	URL string
}

func serve(r *rig.Rig, args ...string) *server {
	r.Helper()
	s := &server{r: r, Process: r.Start(append([]string{"server", "--port", "0", "--json"}, args...)...)}
	s.AwaitOutput(`{"database":`)
	if err := json.NewDecoder(strings.NewReader(s.Output())).Decode(s); err != nil {
		r.Fatal(err)
	}
	return s
}

// call makes a request under /api that must get this status, and returns its body.
func (s *server) call(status int, method, path string, body rig.Object) string {
	s.r.Helper()
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	request, _ := http.NewRequest(method, s.URL+"/api"+path, bytes.NewReader(text))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		s.r.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ = io.ReadAll(response.Body); response.StatusCode != status {
		s.r.Fatalf("%s %s: %s %s", method, path, response.Status, text)
	}
	return string(text)
}

// workspace makes one, with the rig's repository if it is to have a codebase.
func (s *server) workspace(withCodebase bool) string {
	s.r.Helper()
	id := rig.Decode[struct{ Workspace struct{ ID string } }](s.call(201, "POST", "/workspaces", rig.Object{"title": "Sample"})).Workspace.ID
	if withCodebase {
		s.call(201, "POST", "/workspaces/"+id+"/codebases", rig.Object{"repoPath": s.r.Repo})
	}
	return id
}

// await asks for a record until it holds a text, as a client would: a task has no events of its own.
func (s *server) await(path, text string) string {
	s.r.Helper()
	for deadline, tick := time.After(rig.Patience), time.Tick(25*time.Millisecond); ; {
		body := s.call(200, "GET", path, nil)
		if strings.Contains(body, text) {
			return body
		}
		select {
		case <-tick:
		case <-deadline:
			s.r.Fatalf("%s never held %s: %s", path, text, body)
		}
	}
}

type task struct {
	ID, RunID, Status, Title, TaskOutput, ErrorMessage, WaitsFor string
	Attempts                                                     int
}

func taskIn(body string) task { return rig.Decode[struct{ Task task }](body).Task }

func (s *server) awaitTask(t task, status string) task {
	s.r.Helper()
	return taskIn(s.await("/background-tasks/"+t.ID, `"status":"`+status+`"`))
}

type workflowRun struct {
	ID, WorkflowID, Status, ErrorMessage, Branch string
	TotalSteps, CompletedSteps                   int
	StepOutputs                                  map[string]string
	Steps                                        []struct{ Name, Status string }
}

func workflowRunIn(body string) workflowRun {
	return rig.Decode[struct{ WorkflowRun workflowRun }](body).WorkflowRun
}

// input is what a turn's step was given.
func input(t *rig.Turn) string {
	_, after, _ := strings.Cut(t.Prompt, "# Your step: "+t.Task.Title+"\n\n")
	return strings.TrimSpace(after)
}

// writeAndSay does a step: it writes a file named after it, and says so.
func writeAndSay(t *rig.Turn) {
	t.Sh("echo done > './" + t.Task.Title + ".txt'")
	t.Say("did " + t.Task.Title)
}
