package rest_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheUsersTokenOpensARoute(t *testing.T) {
	t.Parallel()
	user := newClient(t)
	workspace, _ := user.project()
	run := user.plannedRun(workspace)
	lease, err := user.svc.Acquire(t.Context(), run)
	must(t, err)
	state, err := lease.State(t.Context())
	must(t, err)
	nobody, stranger, agent := user, user, user
	nobody.token, stranger.token, agent.token = "", user.token+"x", lease.Connect(user.svc.Candidate(state.Lead().Role, false), state.Lead(), nil).Token

	var document struct{ Paths map[string]object }
	must(t, json.Unmarshal([]byte(user.get("/openapi.json")), &document))
	for _, known := range []string{"/api/health", "/api/runs/{id}/approve", "/api/events", "/api/notes/{workspaceId}/{noteId}"} {
		if document.Paths[known] == nil {
			t.Errorf("the document lacks %s", known)
		}
	}
	document.Paths["/api/metrics"], document.Paths["/api/unknown"] = object{"get": nil}, object{"get": nil}
	for path, methods := range document.Paths {
		for method := range methods {
			route := strings.ToUpper(method) + " " + regexp.MustCompile(`{\w+}`).ReplaceAllString(strings.TrimPrefix(path, "/api"), run)
			if path == "/api/health" {
				nobody.expect(nobody.call(200, route, nil), "status", "ok")
				continue
			}
			for _, outsider := range []client{nobody, stranger, agent} {
				outsider.refused(401, route, "{}", "routa token")
			}
		}
	}
	user.expect(user.get("/runs/"+run), "run.status", "AWAITING_APPROVAL")

	const listTools, accept = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, "application/json, text/event-stream"
	user.refused(401, "POST /mcp", listTools, "running agent")
	if tools := agent.call(200, "POST /mcp", listTools, "Accept", accept, "Content-Type", "application/json"); !strings.Contains(tools.at("result.tools.name"), "create_task") {
		t.Errorf("the agent's tools: %.300s", tools)
	}
	if got := user.get("/metrics"); got != "up 1" {
		t.Errorf("metrics: %s", got)
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	for _, host := range []string{"localhost:3210", "LOCALHOST", "[::1]:3210", "routa.example:8443"} {
		c.call(200, "GET /workspaces", nil, "Host", host, "Origin", "http://"+host)
	}
	c.call(200, "GET /workspaces", nil, "Origin", "https://routa.example") // through a proxy
	for _, route := range []string{"GET /health", "GET /workspaces", "POST /mcp"} {
		for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example"} {
			c.refused(403, route, nil, "Host", "Host", host)
		}
		for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1", "https://routa.example:8080"} {
			c.refused(403, route, nil, "Origin", "Origin", origin)
		}
	}
}

func TestRevokedAndFixedTokens(t *testing.T) {
	c := newClient(t)
	tokens, err := c.svc.Tokens(t.Context())
	must(t, err)
	must(t, c.svc.RevokeToken(t.Context(), tokens[0].ID))
	c.refused(401, "GET /workspaces", nil, "token")

	t.Setenv("ROUTA_TOKEN", " fixed\n")
	c.call(200, "GET /workspaces", nil, "Authorization", "bearer fixed")
	c.refused(401, "GET /workspaces", nil, "token", "Authorization", "Basic fixed")
	t.Setenv("ROUTA_TOKEN", " ")
	c.refused(401, "GET /workspaces", nil, "token", "Authorization", "Bearer ")
}
