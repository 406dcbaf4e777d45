package speed

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"routa/test/rig"
)

// client talks to one address over a connection that it keeps, as real clients do.
type client struct {
	testing.TB
	url    string
	header http.Header
}

// open makes a request that must succeed.
func (c client) open(method, path, body string) io.ReadCloser {
	c.Helper()
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.Fatal(err)
	}
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.Fatal(err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		text, _ := io.ReadAll(response.Body)
		c.Fatalf("%s %s: %s %.500s", method, path, response.Status, text)
	}
	return response.Body
}

func (c client) send(method, path, body string) string {
	c.Helper()
	answer := c.open(method, path, body)
	defer answer.Close()
	text, err := io.ReadAll(answer)
	if err != nil {
		c.Fatal(err)
	}
	return string(text)
}

// rpc makes a JSON-RPC call that must succeed, and returns its result.
func (c client) rpc(method string, params any) string {
	c.Helper()
	text := c.send("POST", "", encode(rig.Object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
	result := rig.Decode[struct{ Result json.RawMessage }](text).Result
	if result == nil || bytes.Contains(result, []byte(`"isError":true`)) {
		c.Fatalf("%s %.200s: %.500s", method, encode(params), text)
	}
	return string(result)
}

func (c client) call(tool string, arguments any) string {
	c.Helper()
	return c.rpc("tools/call", rig.Object{"name": tool, "arguments": arguments})
}

// toolsOf calls Routa's MCP server as an agent.
func (b *bench) toolsOf(a *rig.Agent) client {
	c := client{b, a.Server.URL, http.Header{"Accept": {"application/json, text/event-stream"}}}
	for _, header := range a.Server.Headers {
		c.header.Set(header.Name, header.Value)
	}
	return c
}

func encode(value any) string {
	text, _ := json.Marshal(value) // only plain values come here
	return string(text)
}
