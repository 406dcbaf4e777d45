// Package server tests `routa server`, as built.
package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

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
	r                    *rig.Rig
	URL, Token, Database string
}

func serve(r *rig.Rig, args ...string) *server {
	r.Helper()
	s := &server{r: r, Token: token, Process: r.Start(append([]string{"server", "--port", "0", "--json"}, args...)...)}
	s.AwaitOutput(`{"database":`)
	if err := json.NewDecoder(strings.NewReader(s.Output())).Decode(s); err != nil {
		r.Fatal(err)
	}
	return s
}

func (s *server) request(method, path string, body rig.Object) *http.Response {
	s.r.Helper()
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, s.URL+path, bytes.NewReader(text))
	if err != nil {
		s.r.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+s.Token)
	request.Header.Set("Last-Event-ID", "0")
	response, err := client.Do(request)
	if err != nil {
		s.r.Fatal(err)
	}
	if response.StatusCode >= http.StatusBadRequest {
		text, _ := io.ReadAll(response.Body)
		s.r.Fatalf("%s %s: %s %s", method, path, response.Status, text)
	}
	return response
}

// call makes a request that must succeed, and returns its body.
func (s *server) call(method, path string, body rig.Object) string {
	s.r.Helper()
	response := s.request(method, path, body)
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

// start starts a run in a new workspace.
func (s *server) start(autoApprove bool) rig.View {
	s.r.Helper()
	id := rig.Decode[struct{ Workspace struct{ ID string } }](s.call("POST", "/api/workspaces", rig.Object{"title": "Sample"})).Workspace.ID
	s.call("POST", "/api/workspaces/"+id+"/codebases", rig.Object{"repoPath": s.r.Repo})
	return rig.Decode[rig.View](s.call("POST", "/api/runs", rig.Object{"workspaceId": id, "prompt": "Build the sample", "autoApprove": autoApprove}))
}

func (s *server) steer(run rig.View, decision string, body rig.Object) {
	s.r.Helper()
	s.call("POST", "/api/runs/"+run.Run.ID+"/"+decision, body)
}

type hostedView struct {
	rig.View
	Hosted bool
}

func (s *server) view(run rig.View) hostedView {
	s.r.Helper()
	return rig.Decode[hostedView](s.call("GET", "/api/runs/"+run.Run.ID, nil))
}

// await follows a run's events until it has had this status, and returns the run.
func (s *server) await(run rig.View, status string) hostedView {
	s.r.Helper()
	response := s.request("GET", "/api/events?workspaceId="+run.Run.WorkspaceID, nil)
	defer response.Body.Close()
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			s.r.Fatalf("the run did not become %s: %v; it is %+v", status, err, s.view(run).Run)
		}
		if strings.Contains(line, `"RUN_STATUS_CHANGED"`) && strings.Contains(line, `"status":"`+status+`"`) {
			return s.view(run)
		}
	}
}

// awaitRest waits until the server's log says that it has left a run with this status.
func (s *server) awaitRest(run rig.View, status string) {
	s.r.Helper()
	s.AwaitOutput(`"msg":"left a run","run":"` + run.Run.ID + `","status":"` + status + `"`)
}

// holdCrafters makes each CRAFTER's first turn write a file and hang. Later turns finish the task.
func holdCrafters(r *rig.Rig) <-chan *rig.Turn {
	working := make(chan *rig.Turn, 10)
	r.Crafter = func(t *rig.Turn) {
		if t.Number > 1 {
			rig.Implement(t)
			return
		}
		t.Sh("echo half > unsaved.txt")
		working <- t
		rig.Receive(t.Agent, t.Cancelled)
		t.Result["stopReason"] = "cancelled"
	}
	return working
}
