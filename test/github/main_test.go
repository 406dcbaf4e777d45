// Package github tests imports and pull requests on the built binary, against a server on loopback.
package github

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

type imported struct {
	Workspace struct{ ID, Title string }
	Codebases []struct{ RepoPath, Branch, SourceType, SourceURL string }
}

func (h *hub) imported(address string) imported {
	h.Helper()
	return rig.Decode[imported](h.Routa(0, "workspace", "import", address, "--json").Stdout)
}

// refused runs a command that must fail with a message that holds every part, and not the token.
func (h *hub) refused(command string, parts ...string) {
	h.Helper()
	said := h.Routa(1, strings.Fields(command)...).Stderr
	rig.Contains(h, said, parts...)
	if strings.Contains(said, token) || strings.Contains(said, linkSecret) {
		h.Errorf("a secret is in: %s", said)
	}
}

// edit has each CRAFTER run a script beside its task.
func (h *hub) edit(script string) {
	h.Crafter = func(t *rig.Turn) {
		t.Sh(script)
		rig.Implement(t)
	}
}

// followUp has a completed run land one more task, which writes more.txt.
func (h *hub) followUp(runID string) {
	h.Helper()
	steps := []func(*rig.Turn){
		func(t *rig.Turn) {
			t.Call("create_task", rig.Object{"title": "more", "objective": "Write more"})
			t.Delegate("more", "CRAFTER", "immediate")
		},
		func(t *rig.Turn) { t.Delegate("", "GATE", "immediate") },
	}
	h.Crafter, h.Coordinator = rig.Implement, func(t *rig.Turn) {
		if len(steps) > 0 {
			step := steps[0]
			steps = steps[1:]
			step(t)
		}
	}
	h.Routa(0, "reply", runID, "One more thing")
}

type pullRequest struct {
	Action, URL, Branch, Base, Commit string
	Number                            int
}

func (h *hub) propose(args ...string) pullRequest {
	h.Helper()
	return rig.Decode[struct{ PullRequest pullRequest }](h.Routa(0, append([]string{"pr", "--json"}, args...)...).Stdout).PullRequest
}

// serve starts routa server, and returns a way to call it, which must answer with a status.
func (h *hub) serve(args ...string) func(status int, path, body string) string {
	h.Env = append(h.Env, "ROUTA_TOKEN=the-token-of-this-test")
	process := h.Start(append([]string{"server", "--port", "0", "--json"}, args...)...)
	process.AwaitOutput(`{"database":`)
	var server struct{ URL string }
	if err := json.NewDecoder(strings.NewReader(process.Output())).Decode(&server); err != nil {
		h.Fatal(err)
	}
	return func(status int, path, body string) string {
		h.Helper()
		method := http.MethodGet
		if body != "" {
			method = http.MethodPost
		}
		request, _ := http.NewRequest(method, server.URL+path, strings.NewReader(body))
		request.Header.Set("Authorization", "Bearer the-token-of-this-test")
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			h.Fatal(err)
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		if response.StatusCode != status {
			h.Errorf("%s: %s, want %d: %.500s", path, response.Status, status, text)
		}
		return string(text)
	}
}
