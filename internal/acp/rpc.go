package acp

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

type object = map[string]any

// rpc is the sending side of JSON-RPC. No caller waits on the pipe itself, so an agent
// that stops reading cannot hang one.
type rpc struct {
	life    context.Context // ends, with the reason, once the agent is gone
	outbox  chan object
	lastID  atomic.Int64
	pending sync.Map // of chan *message, by id
}

type rpcError struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *rpcError) Error() string { return strings.TrimSpace(e.Message + " " + string(e.Data)) }

const (
	codeAuthRequired   = -32000
	codeNotFound       = -32002
	codeInvalidRequest = -32600
	codeMethodNotFound = -32601
	codeInvalidParams  = -32602
	codeInternal       = -32603
	codeParseError     = -32700
)

// write empties the outbox until the agent is gone.
func (c *rpc) write(w io.Writer) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for {
		select {
		case m := <-c.outbox:
			m["jsonrpc"] = "2.0"
			_ = encoder.Encode(m) // the agent's exit says more than a broken pipe
		case <-c.life.Done():
			return
		}
	}
}

// send gives up when ctx ends or the agent is gone.
func (c *rpc) send(ctx context.Context, m object) {
	select {
	case c.outbox <- m:
	case <-ctx.Done():
	case <-c.life.Done():
	}
}

// request sends a request, and returns the channel of its response.
func (c *rpc) request(ctx context.Context, method string, params object) <-chan *message {
	id, response := c.lastID.Add(1), make(chan *message, 1)
	c.pending.Store(strconv.FormatInt(id, 10), response)
	c.send(ctx, object{"id": id, "method": method, "params": params})
	return response
}

// await decodes a response into result, which may be nil.
func (c *rpc) await(ctx context.Context, response <-chan *message, result any) error {
	var m *message
	select {
	case m = <-response:
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.life.Done():
		if len(response) == 0 {
			return context.Cause(c.life)
		}
		m = <-response // it answered, then exited
	}
	if m.Error != nil {
		return m.Error
	}
	if result == nil || m.Result == nil {
		return nil
	}
	return decode(m.Result, result)
}

func (c *rpc) call(ctx context.Context, method string, params object, result any) error {
	return c.await(ctx, c.request(ctx, method, params), result)
}

// deliver hands a response to its caller, and reports whether there was one.
func (c *rpc) deliver(m *message) bool {
	response, ok := c.pending.LoadAndDelete(strings.Trim(string(m.ID), `"`))
	if ok {
		response.(chan *message) <- m
	}
	return ok
}
