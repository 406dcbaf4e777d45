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

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
)

// ServeAssistant serves the user's own assistant on stdin and stdout, until stdin or ctx ends.
func ServeAssistant(ctx context.Context, svc *service.Service, keeper *orchestrator.Keeper) error {
	server := emptyServer(assistantInstructions)
	for _, t := range (&assistant{svc, keeper}).tools() {
		hints := &sdk.ToolAnnotations{ReadOnlyHint: slices.Contains(readOnlyTools, t.name)}
		server.AddTool(&sdk.Tool{Name: t.name, Description: t.description, InputSchema: t.schema, Annotations: hints},
			func(callCtx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
				callCtx, stop := context.WithCancel(callCtx)
				defer stop()
				defer context.AfterFunc(ctx, stop)() // the server waits for its calls before it ends
				value, err := t.call(withExchange(callCtx, request), request.Params.Arguments)
				if form, ok := value.(planForm); ok {
					return form.request(), nil
				}
				return result(value, err), nil
			})
	}
	if err := server.Run(ctx, &sdk.IOTransport{Reader: wellFormed(os.Stdin, os.Stdout), Writer: os.Stdout, MaxLineLength: core.MaxBodyBytes}); ctx.Err() == nil {
		return err
	}
	return nil
}

// wellFormed passes on the lines that hold JSON, and answers the others. The library would end at
// the first of those, and with it the runs that this process hosts.
func wellFormed(in io.Reader, out io.Writer) io.ReadCloser {
	passed, pass := io.Pipe()
	go func() {
		lines := bufio.NewScanner(in)
		lines.Buffer(nil, core.MaxBodyBytes)
		for lines.Scan() { // a write fails only once the server is ending
			if line := bytes.Trim(lines.Bytes(), " \t\uFEFF"); json.Valid(line) {
				_, _ = fmt.Fprintf(pass, "%s\n", line)
			} else if len(line) > 0 {
				_, _ = fmt.Fprintln(out, `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Each line must be one JSON-RPC message"}}`)
			}
		}
		pass.CloseWithError(lines.Err())
	}()
	return passed
}

// exchange is what a call can get from, and say to, the client itself.
type exchange struct {
	canAsk   bool
	verdict  *verdict
	progress func(line string)
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func withExchange(ctx context.Context, request *sdk.CallToolRequest) context.Context {
	steps := 0.0
	call := &exchange{verdict: verdictOf(request.Params), progress: func(line string) {
		if token := request.Params.GetProgressToken(); token != nil && line != "" {
			steps++
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: steps, Message: line}) // the result says it all
		}
	}}
	if can := request.ClientCapabilities(); can != nil && can.Elicitation != nil {
		call.canAsk = can.Elicitation.Form != nil || can.Elicitation.URL == nil // naming neither means forms
	}
	return context.WithValue(ctx, exchangeKey{}, call)
}

const formKey = "plan"

// request asks in the way of the newest protocol, which the library turns into an elicitation for older clients.
func (f planForm) request() *sdk.CallToolResult {
	return &sdk.CallToolResult{RequestState: strconv.Itoa(f.revision), InputRequests: sdk.InputRequestMap{formKey: &sdk.ElicitParams{
		Message: "Routa asks you to approve this plan.\n\n" + f.text,
		RequestedSchema: object{"type": "object", "properties": object{
			"approve": object{"type": "boolean", "title": "Approve the plan, and start the work", "default": false},
			"change":  object{"type": "string", "title": "Or say what should change"},
		}},
	}}}
}

func verdictOf(params *sdk.CallToolParamsRaw) *verdict {
	answer, answered := params.InputResponses[formKey].(*sdk.ElicitResult)
	if !answered {
		return nil
	}
	revision, _ := strconv.Atoi(params.RequestState)
	if answer.Action != "accept" || revision <= 0 {
		return &verdict{}
	}
	change, _ := answer.Content["change"].(string)
	return &verdict{revision, answer.Content["approve"] == true, change}
}
