package rest_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"routa/internal/core"
)

func TestABadRequestNamesItsFieldAndChangesNothing(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, repo := c.project()
		run, task, other := c.plannedRun(workspace), c.task(workspace, "own"), c.workspace()
		foreignTask := c.task(other, "foreign")
		foreignAgent := c.call(201, "POST /agents", object{"workspaceId": other, "name": "n", "role": "ROUTA"}).at("agent.id")
		in := func(pairs ...any) object {
			body := object{"workspaceId": workspace}
			for i := 0; i < len(pairs); i += 2 {
				body[pairs[i].(string)] = pairs[i+1]
			}
			return body
		}
		everything := func() (all answer) {
			for _, path := range []string{"/workspaces", "/workspaces/" + workspace, "/runs", "/tasks", "/agents", "/notes", "/specialists"} {
				all += c.get(path)
			}
			return all + answer(c.git(repo, "for-each-ref"))
		}
		before, codebases := everything(), "POST /workspaces/"+workspace+"/codebases"

		for _, bad := range []struct {
			status int
			route  string
			body   any
			names  string
		}{
			{400, "POST /workspaces", nil, "body"},
			{400, "POST /workspaces", `{"title":`, "body"},
			{400, "POST /workspaces", `null`, "body"},
			{400, "POST /workspaces", `[]`, "body"},
			{400, "POST /workspaces", `{}`, "title"},
			{400, "POST /workspaces", `{"title":" "}`, "title"},
			{400, "POST /workspaces", `{"title":7}`, "title"},
			{400, "POST /workspaces", object{"title": strings.Repeat("x", core.MaxTitleBytes+1)}, "title"},
			{400, "PATCH /workspaces/" + workspace, `{"title":"new","status":"gone"}`, "status"},
			{400, codebases, object{"repoPath": c.TempDir()}, "repoPath"},
			{400, codebases, object{"repoPath": "."}, "repoPath"},
			{400, codebases, object{"repoPath": repo + "\x00"}, "repoPath"},
			{400, codebases, object{"repoPath": repo, "branch": "--all"}, "branch"},
			{409, codebases, object{"repoPath": repo + "/"}, "repoPath"},
			{400, "POST /runs", in(), "prompt"},
			{400, "POST /runs", in("prompt", "p", "autoAprove", true), "autoAprove"},
			{400, "POST /runs", in("prompt", "p", "provider", "none"), "provider"},
			{400, "POST /runs", in("prompt", "p", "workspaceId", other), "workspaceId"},
			{400, "POST /runs", in("prompt", "p", "workspaceId", ""), "workspaceId"},
			{404, "POST /runs", in("prompt", "p", "codebaseId", "none"), "codebaseId"},
			{409, "POST /runs/" + run + "/approve", `{"revision":99}`, "revision"},
			{400, "POST /runs/" + run + "/messages", `{"text":""}`, "text"},
			{404, "POST /runs/" + run + "/permissions/none", `{"allow":true}`, "permission"},
			{409, "POST /runs/" + run + "/apply", nil, "not verified"},
			{404, "GET /runs/none/receipts", nil, "run"},
			{400, "POST /tasks", in("title", "t"), "objective"},
			{400, "POST /tasks", in("title", "t", "objective", "o", "acceptanceCriteria", "one"), "acceptanceCriteria"},
			{400, "POST /tasks", in("title", "t", "objective", "o", "dependencies", []string{foreignTask}), "dependencies"},
			{400, "POST /tasks", in("title", "t", "objective", "o", "runId", run, "dependencies", []string{task}), "dependencies"},
			{400, "POST /tasks", in("title", "t", "objective", "o", "runId", run, "workspaceId", other), "runId"},
			{404, "POST /tasks", in("title", "t", "objective", "o", "workspaceId", "none\x00"), "workspaceId"},
			{400, "PATCH /tasks/" + task, object{"title": "new", "dependencies": []string{task}}, "dependencies"},
			{400, "POST /agents", in("name", "n", "role", "WIZARD"), "role"},
			{400, "POST /agents", in("name", " ", "role", "GATE"), "name"},
			{400, "POST /agents", in("name", "n", "role", "GATE", "modelTier", "HUGE"), "modelTier"},
			{400, "POST /agents", in("name", "n", "role", "GATE", "parentId", foreignAgent), "parentId"},
			{409, "POST /agents", in("name", "n", "role", "GATE", "runId", run), "runId"},
			{409, "POST /agents/" + foreignAgent + "/messages", `{"text":"Hello"}`, "in no run"},
			{400, "POST /notes", in("content", "c"), "title"},
			{400, "POST /notes", in("title", "t", "noteId", "a/b"), "noteId"},
			{400, "POST /notes", in("title", "t", "type", "poem"), "type"},
			{400, "POST /notes", in("title", "t", "runId", run, "workspaceId", other), "runId"},
			{404, "POST /notes", in("title", "t", "runId", "none"), "runId"},
			{400, "PUT /notes/" + workspace + "/spec", object{"content": "@@@task\n# open"}, "line 1"},
			{409, "DELETE /notes/" + workspace + "/spec", nil, "needs the note"},
			{400, "POST /specialists", `{"id":"x"}`, "systemPrompt"},
			{400, "POST /specialists", `{"id":"x","systemPrompt":"p","role":"BOSS"}`, "role"},
			{400, "GET /tasks?status=DONE", nil, "status"},
			{400, "GET /tasks?limit=0", nil, "limit"},
			{400, "GET /agents?limit=many", nil, "limit"},
			{400, "GET /runs?cursor=x", nil, "cursor"},
			{400, "GET /notes?cursor=x", nil, "cursor"},
			{404, "GET /tasks/%00%ff", nil, "task"},
			{400, "GET /events", nil, "workspaceId"},
			{404, "GET /events?workspaceId=none", nil, "workspaceId"},
			{400, "GET /events?workspaceId=" + other + "&runId=" + run, nil, "runId"},
			{400, "GET /events?workspaceId=" + other + "&lastEventId=-1", nil, "Last-Event-ID"},
			{404, "GET /nothing", nil, "/api/openapi.json"},
			{405, "PUT /runs", nil, "GET, POST"},
		} {
			c.refused(bad.status, bad.route, bad.body, bad.names)
		}
		if everything() != before {
			c.Error("a refused request changed something")
		}
	})
}

func TestBodies(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	made := c.call(201, "POST /workspaces", "\uFEFF{\"title\": \" <b>A</b> \"}\r\n", "Content-Type", "application/x-www-form-urlencoded")
	c.expect(made, "workspace.title", "<b>A</b>")
	c.expect(made, "$schema", "<nil>")

	endless := io.MultiReader(strings.NewReader(strings.Repeat(" ", core.MaxBodyBytes+1))) // of no stated length
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.url+"/api/workspaces", endless)
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(answer(text).at("error"), "the limit is") {
		t.Errorf("status %d: %s", response.StatusCode, text)
	}
}

func TestNoListIsNull(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	bare := c.call(201, "POST /runs", object{"workspaceId": workspace, "prompt": "p"}).at("run.id")
	paths := []string{"/workspaces", "/runs", "/tasks", "/tasks/ready", "/agents", "/notes", "/specialists", "/providers"}
	for _, run := range []string{bare, c.plannedRun(workspace)} {
		for _, part := range []string{"", "/plan", "/receipts", "/diff", "/report"} {
			paths = append(paths, "/runs/"+run+part)
		}
	}
	unknownUsage := regexp.MustCompile(`"usage":{[^}]*}`)
	for _, path := range paths {
		if body := unknownUsage.ReplaceAllString(string(c.get(path)), ""); strings.Contains(body, ":null") {
			t.Errorf("%s: %s", path, body)
		}
	}
}
