// Package mcp is the door through which a run's agents, and the user's own assistant, use Routa.
// This file, plain.go, bridge.go and stdio.go hold all that depends on the MCP library.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"routa/internal/core"
	"routa/internal/jsonout"
	"routa/internal/service"
)

// Path is where the server answers.
const Path = "/api/mcp"

// Handler serves each agent the tools of its role. An agent's bearer token says who it is.
func Handler(svc *service.Service) http.Handler {
	type audience struct {
		role      core.Role
		hasParent bool
	}
	servers := map[audience]func() http.Handler{}
	all := sync.OnceValue(func() []tool { return tools(svc) })
	for _, role := range core.Roles {
		for _, hasParent := range []bool{false, true} {
			servers[audience{role, hasParent}] = sync.OnceValue(func() http.Handler { return serverOf(toolsOf(role, hasParent, all())) })
		}
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, err := svc.AsAgent(r.Context(), service.BearerToken(r.Header.Get("Authorization")))
		if err != nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusUnauthorized)
			_, _ = w.Write([]byte(`{"error":"This needs the bearer token that Routa gave a running agent"}`))
			return
		}
		caller, _ := service.CallerOf(ctx)
		servers[audience{caller.Role, caller.HasParent}]().ServeHTTP(w, r.WithContext(ctx))
	})
}

func emptyServer(options ...server.ServerOption) *server.MCPServer {
	const listChanges = false
	return server.NewMCPServer("routa", core.Version, append(options, server.WithToolCapabilities(listChanges))...)
}

func toolsOf(role core.Role, hasParent bool, all []tool) []tool {
	allowed := role.Tools(hasParent)
	return slices.DeleteFunc(slices.Clone(all), func(t tool) bool { return !slices.Contains(allowed, t.name) })
}

func (t tool) described() protocol.Tool {
	return protocol.NewToolWithRawSchema(t.name, t.description, compact(t.schema))
}

func serverOf(tools []tool) http.Handler {
	caller := func(ctx context.Context) *service.Caller {
		caller, _ := service.CallerOf(ctx)
		return caller
	}
	var hooks server.Hooks
	hooks.AddAfterListTools(func(ctx context.Context, _ any, _ *protocol.ListToolsRequest, _ *protocol.ListToolsResult) {
		caller(ctx).Listed()
	})
	hooks.AddOnError(func(ctx context.Context, _ any, method protocol.MCPMethod, _ any, _ error) {
		if method == protocol.MethodToolsCall {
			caller(ctx).Refused()
		}
	})
	s := emptyServer(server.WithHooks(&hooks))
	for _, t := range tools {
		s.AddTool(t.described(), func(ctx context.Context, request protocol.CallToolRequest) (*protocol.CallToolResult, error) {
			// Without sessions, the library would let one agent cancel another's request of the same id.
			value, err := t.call(context.WithoutCancel(ctx), request.Params.RawArguments)
			if err != nil {
				caller(ctx).Refused()
			}
			return result(value, err), nil
		})
	}
	return withPlainPosts(s, server.NewStreamableHTTPServer(s, server.WithStateLess(true), server.WithDisableStreaming(true),
		server.WithMaxRequestBodyBytes(core.MaxBodyBytes), server.WithStreamableHTTPLogger(slog.New(slog.DiscardHandler))))
}

// result is one text block of compact JSON, for an error too.
func result(value any, err error) *protocol.CallToolResult {
	if err != nil {
		value = map[string]string{"error": err.Error()}
	}
	text := compact(value)
	answer := protocol.NewToolResultText(string(text))
	if answer.IsError = err != nil; bytes.HasPrefix(text, []byte("[")) { // gemini fails the call unless an array comes with an object
		answer.StructuredContent = object{"items": json.RawMessage(text)}
	}
	return answer
}

func compact(value any) []byte {
	text, _ := jsonout.Marshal(value) // results hold only plain values
	return text
}

// Listen serves Handler on a free loopback port until stop is called.
func Listen(svc *service.Service) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, errors.Join(errors.New("cannot open a loopback port for the agents' tools"), err)
	}
	mux := http.NewServeMux()
	mux.Handle(Path, Handler(svc))
	host := &http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: time.Minute}
	var serving sync.WaitGroup
	serving.Go(func() { _ = host.Serve(listener) })
	return "http://" + listener.Addr().String() + Path, func() {
		host.Close()
		serving.Wait()
	}, nil
}
