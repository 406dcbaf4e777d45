package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
)

// ServeAssistant serves the user's own assistant on stdin and stdout, until stdin or ctx ends.
func ServeAssistant(ctx context.Context, svc *service.Service, keeper *orchestrator.Keeper) error {
	s := emptyServer(server.WithInstructions(assistantInstructions))
	for _, t := range (&assistant{svc, keeper}).tools() {
		described := t.described()
		described.Annotations.ReadOnlyHint = new(slices.Contains(readOnlyTools, t.name))
		s.AddTool(described, func(ctx context.Context, request protocol.CallToolRequest) (*protocol.CallToolResult, error) {
			value, err := t.call(withExchange(ctx, s, request.Params), request.Params.RawArguments)
			if form, ok := value.(planForm); ok {
				return form.request(), nil
			}
			return result(value, err), nil
		})
	}
	stdio := server.NewStdioServer(s)
	server.WithWorkerPoolSize(100)(stdio) // a call that waits for a run holds one
	if err := stdio.Listen(ctx, wellFormed(os.Stdin, os.Stdout), os.Stdout); ctx.Err() == nil {
		return err
	}
	return nil
}

// wellFormed passes on the lines that hold a JSON object of a bounded size, and answers the others.
func wellFormed(in io.Reader, out io.Writer) io.Reader {
	passed, pass := io.Pipe()
	go func() {
		lines := bufio.NewReader(in)
		for { // a write fails only once the server is ending
			line, err := readLine(lines, core.MaxBodyBytes)
			if line = bytes.Trim(line, " \t\r\n\uFEFF"); len(line) > 0 {
				if code := flawOf(line); code != 0 {
					_, _ = out.Write(refusal(nil, code, "Each line must be one JSON-RPC 2.0 message, of less than 16 MiB"))
				} else {
					_, _ = fmt.Fprintf(pass, "%s\n", line)
				}
			}
			if err != nil {
				pass.CloseWithError(err)
				return
			}
		}
	}()
	return passed
}

// readLine drops what a line has beyond the limit.
func readLine(r *bufio.Reader, limit int) (line []byte, err error) {
	for more := true; more && err == nil; {
		var piece []byte
		piece, more, err = r.ReadLine()
		line = append(line, piece[:min(len(piece), limit-len(line))]...)
	}
	return line, err
}

// flawOf returns the JSON-RPC code for what is wrong with a line, or 0.
func flawOf(line []byte) int {
	var message struct{ ID protocol.RequestId }
	switch {
	case !json.Valid(line):
		return protocol.PARSE_ERROR
	case len(line) >= core.MaxBodyBytes || json.Unmarshal(line, &message) != nil:
		return protocol.INVALID_REQUEST
	}
	return 0
}

// exchange is what a call can get from, and say to, the client itself.
type exchange struct {
	canAsk   bool
	verdict  *verdict
	progress func(line string)
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func withExchange(ctx context.Context, s *server.MCPServer, params protocol.CallToolParams) context.Context {
	steps := 0
	call := &exchange{verdict: verdictOf(params), progress: func(line string) {
		if params.Meta != nil && params.Meta.ProgressToken != nil && line != "" {
			steps++
			progress := object{"progressToken": params.Meta.ProgressToken, "progress": steps, "message": line}
			_ = s.SendNotificationToClient(ctx, string(protocol.MethodNotificationProgress), progress) // the result says it all
		}
	}}
	if client, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		can := client.GetClientCapabilities().Elicitation
		call.canAsk = can != nil && (can.Form != nil || can.URL == nil) // naming neither means forms
	}
	return context.WithValue(ctx, exchangeKey{}, call)
}

const formKey = "plan"

// request asks in the way of the newest protocol, which the library turns into an elicitation for older clients.
func (f planForm) request() *protocol.CallToolResult {
	return server.NewInputRequestBuilder(strconv.Itoa(f.revision)).Elicit(formKey, protocol.ElicitationParams{
		Message: "Routa asks you to approve this plan.\n\n" + f.text,
		RequestedSchema: object{"type": "object", "properties": object{
			"approve": object{"type": "boolean", "title": "Approve the plan, and start the work", "default": false},
			"change":  object{"type": "string", "title": "Or say what should change"},
		}},
	}).ToolResult()
}

func verdictOf(params protocol.CallToolParams) *verdict {
	answer := server.ElicitationResponse(params.InputResponses, formKey)
	if answer == nil {
		return nil
	}
	revision, _ := strconv.Atoi(params.RequestState)
	if answer.Action != protocol.ElicitationResponseActionAccept || revision <= 0 {
		return &verdict{}
	}
	content, _ := answer.Content.(object)
	change, _ := content["change"].(string)
	return &verdict{revision, content["approve"] == true, change}
}
