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

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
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

// wellFormed passes on the lines that hold a JSON-RPC message, and answers the others. The library
// would end at the first of those, and with it the runs that this process hosts.
func wellFormed(in io.Reader, out io.Writer) io.ReadCloser {
	passed, pass := io.Pipe()
	go func() {
		lines := bufio.NewReader(in)
		for { // a write fails only once the server is ending
			line, err := readLine(lines, core.MaxBodyBytes)
			if line = bytes.Trim(line, " \t\r\n\uFEFF"); len(line) > 0 {
				if refusal := refusalOf(line); refusal != nil {
					_ = json.NewEncoder(out).Encode(refusal)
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

func refusalOf(line []byte) object {
	code := jsonrpc.CodeInvalidRequest
	if _, err := jsonrpc.DecodeMessage(line); !json.Valid(line) {
		code = jsonrpc.CodeParseError
	} else if err == nil && len(line) < core.MaxBodyBytes {
		return nil
	}
	var request struct{ ID any }
	_ = json.Unmarshal(line, &request) // with its id, the client does not wait for ever
	id, _ := jsonrpc.MakeID(request.ID)
	return object{"jsonrpc": "2.0", "id": id.Raw(), "error": object{"code": code, "message": "Each line must be one JSON-RPC 2.0 message, of less than 16 MiB"}}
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
