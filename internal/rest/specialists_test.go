package rest_test

import (
	"strings"
	"testing"
)

func TestSpecialistsRankByOrigin(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, repo := c.project()
		gate := "/specialists/GATE?workspaceId=" + workspace
		c.refused(409, "DELETE "+gate, nil, "--enabled=false")
		write(c, c.svc.Home+"/specialists/gate.md", "home")
		c.expect(c.get(gate), "specialist.systemPrompt", "home")
		write(c, repo+"/.routa/specialists/gate.md", "repository")
		c.expect(c.get(gate), "specialist.systemPrompt", "repository")

		c.call(201, "POST /specialists", `{"id":"Gate","systemPrompt":"database"}`)
		c.refused(409, "POST /specialists", `{"id":"gate","systemPrompt":"again"}`, "exists already")
		c.call(200, "PATCH "+gate, `{"enabled":false}`)
		c.expect(c.get(gate), "specialist.systemPrompt", "database")
		c.refused(400, "POST /agents", object{"workspaceId": workspace, "name": "n", "role": "gate"}, "is disabled")

		c.call(200, "DELETE "+gate, nil)
		c.expect(c.get(gate), "specialist.systemPrompt", "repository")
		c.refused(409, "DELETE "+gate, nil, repo+"/.routa/specialists/gate.md")
	})
}

func TestProvidersShowNoSecret(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	providers := c.get("/providers")
	c.expect(providers, "providers.0.envNames", "[API_KEY]")
	c.expect(providers, "providers.0.isDefault", "true")
	if strings.Contains(string(providers), "secret") {
		t.Errorf("a secret shows: %s", providers)
	}
}
