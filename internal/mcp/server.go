// Package mcp is the door through which a run's agents, and the user's own assistant, use Routa.
// This file, plain.go, bridge.go and stdio.go hold all that depends on the MCP library.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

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
			servers[audience{role, hasParent}] = sync.OnceValue(func() http.Handler {
				own := toolsOf(role, hasParent, all())
				return withPlainCalls(own, serverOf(own))
			})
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

func emptyServer(instructions string) *sdk.Server {
	return sdk.NewServer(&sdk.Implementation{Name: "routa", Version: core.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}, // the list never changes
	})
}

func toolsOf(role core.Role, hasParent bool, all []tool) []tool {
	allowed := role.Tools(hasParent)
	return slices.DeleteFunc(slices.Clone(all), func(t tool) bool { return !slices.Contains(allowed, t.name) })
}

func (t tool) described() *sdk.Tool {
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: t.schema}
}

// serve calls the tool for an agent.
func (t tool) serve(ctx context.Context, arguments json.RawMessage) *sdk.CallToolResult {
	value, err := t.call(ctx, arguments)
	if caller, _ := service.CallerOf(ctx); err != nil {
		caller.Refused()
	}
	return result(value, err)
}

func serverOf(tools []tool) http.Handler {
	server := emptyServer("")
	for _, t := range tools {
		server.AddTool(t.described(), func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return t.serve(ctx, request.Params.Arguments), nil
		})
	}
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			response, err := next(ctx, method, request)
			switch caller, _ := service.CallerOf(ctx); {
			case method == "tools/list":
				caller.Listed()
			case method == "tools/call" && err != nil:
				caller.Refused()
			}
			return response, err
		}
	})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: core.MaxBodyBytes})
}

// result is one text block of compact JSON, for an error too.
func result(value any, err error) *sdk.CallToolResult {
	if err != nil {
		value = map[string]string{"error": err.Error()}
	}
	text := compact(value)
	answer := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}, IsError: err != nil}
	if bytes.HasPrefix(text, []byte("[")) { // gemini fails the call unless an array comes with an object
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
	server := &http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: time.Minute}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	return "http://" + listener.Addr().String() + Path, func() {
		server.Close()
		serving.Wait()
	}, nil
}
