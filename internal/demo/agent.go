package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type object = map[string]any

// agent is one ACP session of the script.
type agent struct {
	out   *json.Encoder
	tools *mcp.ClientSession
	steps int
	err   error // the first failure of the turn; after it, nothing more is done
}

type request struct {
	ID     json.RawMessage
	Method string
	Params struct {
		McpServers []struct {
			URL     string
			Headers headers
		}
	}
}

type headers []struct{ Name, Value string }

func (h headers) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for _, header := range h {
		r.Header.Set(header.Name, header.Value)
	}
	return http.DefaultTransport.RoundTrip(r)
}

// Serve is the agent's side of ACP, until in ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	a := &agent{out: json.NewEncoder(out)}
	for requests := json.NewDecoder(in); ; {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if r.ID == nil {
			continue
		}
		response := object{"jsonrpc": "2.0", "id": r.ID}
		if result, err := a.answer(ctx, r); err != nil {
			response["error"] = object{"code": -32603, "message": err.Error()}
		} else {
			response["result"] = result
		}
		if err := a.out.Encode(response); err != nil {
			return err
		}
	}
}

func (a *agent) answer(ctx context.Context, r request) (result object, err error) {
	switch r.Method {
	case "initialize":
		return object{"protocolVersion": 1, "agentCapabilities": object{"mcpCapabilities": object{"http": true}}}, nil
	case "session/new":
		server := r.Params.McpServers[0]
		transport := &mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: &http.Client{Transport: server.Headers}, DisableStandaloneSSE: true}
		if a.tools, err = mcp.NewClient(&mcp.Implementation{Name: Provider}, nil).Connect(ctx, transport, nil); err == nil {
			_, err = a.tools.ListTools(ctx, nil)
		}
		return object{"sessionId": "demo"}, err
	case "session/prompt":
		a.err = nil
		a.play(ctx)
		return object{"stopReason": "end_turn"}, a.err
	}
	return nil, fmt.Errorf("the demo's script does not know %s", r.Method)
}

func (a *agent) update(update object) {
	if a.err == nil {
		a.err = a.out.Encode(object{"jsonrpc": "2.0", "method": "session/update", "params": object{"sessionId": "demo", "update": update}})
	}
}

func (a *agent) say(text string) {
	a.update(object{"sessionUpdate": "agent_message_chunk", "content": object{"type": "text", "text": text}})
}

// step shows as a tool call, slowly enough to be read.
func (a *agent) step(title string, do func() error) {
	const pace = 450 * time.Millisecond
	a.steps++
	id := fmt.Sprint("step-", a.steps)
	a.update(object{"sessionUpdate": "tool_call", "toolCallId": id, "title": title, "status": "in_progress"})
	if a.err == nil {
		time.Sleep(pace)
		a.err = do()
	}
	a.update(object{"sessionUpdate": "tool_call_update", "toolCallId": id, "status": "completed"})
}

// call uses one of Routa's tools, and decodes its result into reply unless that is nil.
func (a *agent) call(ctx context.Context, tool string, arguments object, reply any) {
	if a.err != nil {
		return
	}
	result, err := a.tools.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if a.err = err; err != nil {
		return
	}
	if text := result.Content[0].(*mcp.TextContent).Text; result.IsError {
		a.err = errors.New(text)
	} else if reply != nil {
		a.err = json.Unmarshal([]byte(text), reply)
	}
}
