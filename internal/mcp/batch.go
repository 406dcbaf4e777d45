package mcp

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"routa/internal/core"
)

// withBatches answers an array of messages, which MCP 2025-03-26 allows and the library does not.
func withBatches(s *server.MCPServer, single http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := bufio.NewReaderSize(r.Body, 16)
		r.Body = io.NopCloser(body)
		if first, _ := body.Peek(1); string(first) != "[" || r.Method != http.MethodPost {
			single.ServeHTTP(w, r)
			return
		}

		w.Header().Set("Content-Type", "application/json")
		var messages []json.RawMessage
		if json.NewDecoder(io.LimitReader(body, core.MaxBodyBytes)).Decode(&messages) != nil || len(messages) == 0 {
			w.WriteHeader(http.StatusBadRequest)
			_, _ = w.Write(refusal(nil, protocol.INVALID_REQUEST, "A batch must be an array of JSON-RPC messages, of less than 16 MiB"))
			return
		}
		var answers []protocol.JSONRPCMessage
		for _, message := range messages {
			if answer := s.HandleMessage(r.Context(), message); answer != nil {
				answers = append(answers, answer)
			}
		}
		if len(answers) == 0 {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		_, _ = w.Write(compact(answers)) // it fails only if the agent has gone
	})
}
