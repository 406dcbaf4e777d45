package mcp

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net"
	"net/http"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// plainVersions are the revisions of MCP in which a call is no more than a tool's name and arguments.
var plainVersions = []string{"", "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"}

type plainCall struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  string         `json:"method"`
	Params  struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
		Meta      struct {
			Version string `json:"io.modelcontextprotocol/protocolVersion"`
		} `json:"_meta"`
	} `json:"params"`
}

// withPlainCalls takes a plain call straight to its tool. That is nearly every request, and the library would
// open a session for each, at twice the cost of all else. The library gets the rest, and so words every refusal.
func withPlainCalls(tools []tool, library http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call, ok := readPlainCall(r)
		i := slices.IndexFunc(tools, func(t tool) bool { return t.name == call.Params.Name })
		if !ok || i < 0 {
			library.ServeHTTP(w, r)
			return
		}
		answer := tools[i].serve(context.WithoutCancel(r.Context()), call.Params.Arguments)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(compact(struct { // it fails only if the agent has gone
			JSONRPC string              `json:"jsonrpc"`
			ID      jsontext.Value      `json:"id"`
			Result  *sdk.CallToolResult `json:"result"`
		}{call.JSONRPC, call.ID, answer}))
	})
}

// readPlainCall leaves the body to be read again.
func readPlainCall(r *http.Request) (call plainCall, ok bool) {
	const longest = 64 << 10 // beyond that, a session's cost hardly shows
	local, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	if r.Method != http.MethodPost || local == nil || r.Host != local.String() || r.ContentLength <= 0 || r.ContentLength > longest ||
		r.Header.Get("Content-Type") != "application/json" || !slices.Contains(plainVersions, r.Header.Get("Mcp-Protocol-Version")) {
		return call, false
	}
	body, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	ok = err == nil && json.Unmarshal(body, &call) == nil && call.JSONRPC == "2.0" && call.Method == "tools/call" && call.Params.Meta.Version == ""
	return call, ok && (call.ID.Kind() == jsontext.KindNumber || call.ID.Kind() == jsontext.KindString)
}
