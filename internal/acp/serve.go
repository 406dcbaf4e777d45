package acp

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"routa/internal/core"
)

// ErrNoSuchMethod answers a request that the agent does not know.
var ErrNoSuchMethod error = &rpcError{Code: codeMethodNotFound, Message: "Method not found"}

// ErrTurnCancelled says that the user has stopped the turn. An answer may say so before session/cancel does.
var ErrTurnCancelled = errors.New("the user cancelled the turn")

// Client is the other side when Routa itself is the agent.
type Client struct {
	rpc     rpc
	end     context.CancelFunc
	written chan struct{}
	gone    <-chan struct{}
}

// Request is a request or a notification from a Client.
type Request struct {
	Method string
	Params json.RawMessage
	id     json.RawMessage
}

// Connect starts writing to a client. Once ctx has ended, nothing waits for it any more.
func Connect(ctx context.Context, w io.Writer) *Client {
	life, end := context.WithCancel(ctx)
	c := &Client{rpc: rpc{life: life, outbox: make(chan object)}, end: end, written: make(chan struct{}), gone: ctx.Done()}
	go func() {
		defer close(c.written)
		c.rpc.write(w)
	}()
	return c
}

// Close waits until all that was sent is written.
func (c *Client) Close() {
	c.end()
	select {
	case <-c.written:
	case <-c.gone:
	}
}

// Listen hands on the client's requests in order, until r ends.
func (c *Client) Listen(r io.Reader, handle func(Request)) error {
	err := readMessages(r, func(m *message) {
		if m.Method == "" {
			c.rpc.deliver(m) // if nobody waits for it, the question was withdrawn
			return
		}
		request := Request{id: m.ID}
		_ = decode(m.line, &request) // it has been decoded once
		handle(request)
	}, func(line string) {
		refusal := &rpcError{Code: codeParseError, Message: "Each line must be one JSON-RPC message"}
		if json.Valid([]byte(line)) {
			refusal.Code = codeInvalidRequest
		}
		c.Respond(Request{id: json.RawMessage("null")}, nil, refusal)
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Respond answers a request, and does nothing for a notification.
func (c *Client) Respond(to Request, result any, err error) {
	switch {
	case to.id == nil:
	case err == nil:
		c.rpc.send(c.rpc.life, object{"id": to.id, "result": result})
	default:
		c.rpc.send(c.rpc.life, object{"id": to.id, "error": rpcErrorOf(err)})
	}
}

func rpcErrorOf(err error) *rpcError {
	if own, ok := errors.AsType[*rpcError](err); ok {
		return own
	}
	code := codeInvalidRequest
	switch core.CodeOf(err) {
	case core.Invalid:
		code = codeInvalidParams
	case core.NotFound:
		code = codeNotFound
	case core.Internal:
		code = codeInternal
	}
	return &rpcError{Code: code, Message: err.Error()}
}

// Update tells the client of a session's progress.
func (c *Client) Update(sessionID string, update map[string]any) {
	c.rpc.send(c.rpc.life, object{"method": "session/update", "params": object{"sessionId": sessionID, "update": update}})
}

// Ask puts a tool call to the user, with a label for yes and one for no. Only choosing the first is a yes.
func (c *Client) Ask(ctx context.Context, sessionID string, toolCall map[string]any, yes, no string) (allowed bool, err error) {
	var answer struct {
		Outcome struct{ Outcome, OptionID string }
	}
	err = c.rpc.call(ctx, "session/request_permission", object{"sessionId": sessionID, "toolCall": toolCall, "options": []object{
		{"optionId": "allow", "kind": "allow_once", "name": yes},
		{"optionId": "reject", "kind": "reject_once", "name": no},
	}}, &answer)
	if err == nil && answer.Outcome.Outcome == "cancelled" {
		return false, ErrTurnCancelled
	}
	return err == nil && answer.Outcome.Outcome == "selected" && answer.Outcome.OptionID == "allow", err
}
