package mcp

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"routa/internal/core"
)

// withPlainPosts hands a plain post straight to the server. The library's transport would make a session
// and a stream for each, and it takes no batches, which MCP 2025-03-26 allows. It gets all other requests.
func withPlainPosts(s *server.MCPServer, transport http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isPlainPost(r) {
			transport.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, core.MaxBodyBytes))
		messages, isBatch := []json.RawMessage{body}, bytes.HasPrefix(bytes.TrimSpace(body), []byte("["))
		if err != nil || isBatch && (json.Unmarshal(bytes.Clone(body), &messages) != nil || len(messages) == 0) {
			w.WriteHeader(http.StatusBadRequest)
			_, _ = w.Write(refusal(nil, protocol.INVALID_REQUEST, "The body must be a JSON-RPC message or an array of them, of less than 16 MiB"))
			return
		}

		var answers []protocol.JSONRPCMessage
		for _, message := range messages {
			if answer := s.HandleMessage(r.Context(), message); answer != nil {
				answers = append(answers, answer)
			}
		}
		switch { // a write fails only if the agent has gone
		case len(answers) == 0:
			w.WriteHeader(http.StatusAccepted)
		case isBatch:
			_, _ = w.Write(compact(answers))
		default:
			_, _ = w.Write(compact(answers[0]))
		}
	})
}

// isPlainPost reports whether a request posts JSON to this very address, in a revision of MCP whose headers say no more.
func isPlainPost(r *http.Request) bool {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	version := r.Header.Get("Mcp-Protocol-Version")
	return r.Method == http.MethodPost && r.Header.Get("Content-Type") == "application/json" && local != nil && r.Host == local.String() &&
		(version == "" || protocol.IsValidProtocolVersion(version) && !protocol.IsModernProtocol(version))
}
