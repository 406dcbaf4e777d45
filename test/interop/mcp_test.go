package interop

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestTheOfficialMCPClientListsAndCallsTools(t *testing.T) {
	t.Parallel()
	c := installed(t)
	for _, transport := range []string{"http", "stdio"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			agent := liveAgent(t, func(a *rig.Agent) { a.StdioMCP = transport == "stdio" })
			rig.Equal(t, "it was given a command", agent.Server.Command != "", transport == "stdio")
			server, _ := json.Marshal(agent.Server)

			type result struct {
				Text         string
				Blocks, Code int
				IsError      bool
			}
			saw := rig.Decode[struct {
				Server                                  string
				Tools, Errors                           []string
				Created, Read, Agents, Refused, Unknown result
			}](c.script(t, "mcp-client.js", string(server)))

			rig.Equal(t, "server", saw.Server, "routa")
			rig.Equal(t, "tools", saw.Tools, agent.Tools)
			rig.Equal(t, "errors", saw.Errors, "[]")
			rig.Equal(t, "create_note", saw.Created, result{Text: `{"noteId":"greeting"}`, Blocks: 1})
			rig.Contains(t, saw.Read.Text, "Grüß dich 😀")
			rig.Equal(t, "list_agents", rig.Decode[[]rig.AgentView](saw.Agents.Text)[0].ID, agent.AgentID)
			rig.Equal(t, "a missing note is an error", saw.Refused.IsError, true)
			rig.Equal(t, "an unknown tool's code", saw.Unknown.Code, -32602)
		})
	}
}

// The other scenarios need what Routa does not offer: resources, prompts, logging, completion,
// sampling, elicitation, sessions, or results other than text.
var scenarios = []string{"server-initialize", "ping", "tools-list", "tools-call-simple-text", "tools-call-error", "dns-rebinding-protection"}

// standIns puts tools of Routa in the place of those that the scenarios call by name. read_note fails without its argument.
var standIns = strings.NewReplacer(`"test_simple_text"`, `"get_agent_status"`, `"test_error_handling"`, `"read_note"`)

func TestMCPConformance(t *testing.T) {
	t.Parallel()
	c := installed(t)
	agent := liveAgent(t, nil)
	tools, err := url.Parse(agent.Server.URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Transport: &http.Transport{}, Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL = tools // Host and Origin stay as they came
		for _, header := range agent.Server.Headers {
			r.Out.Header.Set(header.Name, header.Value)
		}
		if r.In.Method == http.MethodPost {
			original, _ := io.ReadAll(r.In.Body)
			body := []byte(standIns.Replace(string(original)))
			r.Out.Body, r.Out.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		}
	}})
	t.Cleanup(proxy.Close)

	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			report := c.node(t, "node_modules/.bin/conformance", "server", "--url", proxy.URL, "--scenario", scenario)
			rig.Contains(t, report, "SUCCESS", "0 failed, 0 warnings")
		})
	}
}
