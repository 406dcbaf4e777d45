package rig

import (
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"net"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// Object is JSON in the making.
type Object = map[string]any

// Agent is one agent process, played by the test. Once the process is gone, a function that uses it ends.
type Agent struct {
	// Set these in Rig.OnStart.
	Mute       bool // never answers initialize
	IgnoreMCP  bool
	StdioMCP   bool // does not take MCP over HTTP
	CannotLoad bool // fails session/load
	// Intercept may answer a request itself, with Answer or Refuse, and then returns true.
	Intercept func(Request) bool
	OnSession func() // called once it has a session

	PID       int
	Started   time.Time
	Dir       string // its checkout
	SessionID string
	Loaded    bool // its session is an earlier one
	Server    MCPServer
	Tools     []string
	Gone      chan struct{} // closed once the process has ended

	rig       *Rig
	conn      net.Conn
	sending   sync.Mutex
	encoder   *gob.Encoder
	running   sync.Mutex
	ran       chan news
	answers   chan json.RawMessage
	cancelled chan struct{}
}

// MCPServer is how the agent was told to reach Routa's tools.
type MCPServer struct {
	Name, URL, Command string
	Args               []string
	Headers, Env       []struct{ Name, Value string }
}

// Request is a message from Routa.
type Request struct {
	ID     json.RawMessage
	Method string
	Result json.RawMessage
	Params struct {
		Cwd, SessionID string
		McpServers     []MCPServer
		Prompt         []struct{ Text string }
	}

	arrived time.Time
}

func (r *Rig) acceptAgents() {
	for {
		conn, err := r.listener.Accept()
		if err != nil {
			return
		}
		a := &Agent{rig: r, conn: conn, encoder: gob.NewEncoder(conn), Gone: make(chan struct{}), ran: make(chan news, 1), answers: make(chan json.RawMessage, 1)}
		r.serving.Go(a.serve)
	}
}

func (r *Rig) stopAgents() {
	r.listener.Close()
	for _, a := range r.Agents() {
		a.conn.Close()
	}
	r.serving.Wait()
}

// Agents lists every agent process so far.
func (r *Rig) Agents() []*Agent {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.agents)
}

func (a *Agent) serve() {
	defer close(a.Gone)
	defer a.conn.Close()
	for decoder := gob.NewDecoder(a.conn); ; {
		var n news
		var request Request
		switch {
		case decoder.Decode(&n) != nil:
			return
		case n.PID != 0:
			a.PID, a.Started = n.PID, n.At
			a.rig.mu.Lock()
			a.rig.agents = append(a.rig.agents, a)
			onStart := a.rig.OnStart
			a.rig.mu.Unlock()
			if onStart != nil {
				onStart(a)
			}
		case n.Ran:
			a.ran <- n
		case json.Unmarshal(n.Line, &request) != nil:
			a.rig.Errorf("routa sent %q", n.Line)
		case request.Method == "":
			a.answers <- request.Result
		case request.Method == "session/cancel" && a.cancelled != nil:
			close(a.cancelled)
			a.cancelled = nil
		case request.ID != nil:
			cancelled := make(chan struct{})
			a.cancelled, request.arrived = cancelled, n.At
			a.rig.serving.Go(func() { a.handle(request, cancelled) })
		}
	}
}

func (a *Agent) handle(request Request, cancelled chan struct{}) {
	switch {
	case a.Mute, a.Intercept != nil && a.Intercept(request):
	case request.Method == "initialize":
		a.Answer(request, Object{"protocolVersion": 1, "agentCapabilities": Object{"loadSession": true, "mcpCapabilities": Object{"http": !a.StdioMCP}}})
	case request.Method == "session/load" && a.CannotLoad:
		a.Refuse(request, -32002, "no such session")
	case request.Method == "session/new", request.Method == "session/load":
		a.Dir, a.Server, a.SessionID, a.Loaded = request.Params.Cwd, request.Params.McpServers[0], request.Params.SessionID, request.Method == "session/load"
		if !a.Loaded {
			a.SessionID = rand.Text()
		}
		if !a.IgnoreMCP {
			a.listTools()
		}
		if a.Answer(request, Object{"sessionId": a.SessionID}); a.OnSession != nil {
			a.OnSession()
		}
	case request.Method == "session/prompt":
		a.takeTurn(request, cancelled)
	default:
		a.Refuse(request, -32601, "method not found")
	}
}

func (a *Agent) order(o order) {
	a.sending.Lock()
	defer a.sending.Unlock()
	_ = a.encoder.Encode(o) // Gone tells
}

// Raw writes bytes to the agent's stdout.
func (a *Agent) Raw(text string) { a.order(order{Stdout: []byte(text)}) }

// Stderr writes to the agent's stderr.
func (a *Agent) Stderr(text string) { a.order(order{Stderr: []byte(text)}) }

func (a *Agent) send(message Object) {
	message["jsonrpc"] = "2.0"
	line, _ := json.Marshal(message)
	a.Raw(string(line) + "\n")
}

// Answer gives a request its result.
func (a *Agent) Answer(request Request, result Object) {
	a.send(Object{"id": request.ID, "result": result})
}

// Refuse gives a request an error.
func (a *Agent) Refuse(request Request, code int, message string) {
	a.send(Object{"id": request.ID, "error": Object{"code": code, "message": message}})
}

// Update sends a session/update.
func (a *Agent) Update(update Object) {
	a.send(Object{"method": "session/update", "params": Object{"sessionId": a.SessionID, "update": update}})
}

// Say sends a piece of the agent's message.
func (a *Agent) Say(text string) {
	a.Update(Object{"sessionUpdate": "agent_message_chunk", "content": Object{"type": "text", "text": text}})
}

// Cost reports the session's running total.
func (a *Agent) Cost(usd float64) {
	a.Update(Object{"sessionUpdate": "usage_update", "used": 1, "size": 100, "cost": Object{"amount": usd, "currency": "USD"}})
}

// Permitted asks for permission to use a tool of this kind.
func (a *Agent) Permitted(kind, title string) bool {
	a.send(Object{"id": "ask", "method": "session/request_permission", "params": Object{
		"sessionId": a.SessionID, "toolCall": Object{"toolCallId": rand.Text(), "kind": kind, "title": title},
		"options": []Object{{"optionId": "go-ahead", "kind": "allow_once", "name": "Yes"}, {"optionId": "do-not", "kind": "reject_once", "name": "No"}},
	}})
	return strings.Contains(string(Receive(a, a.answers)), "go-ahead")
}

// Exit ends the process, and the calling function with it.
func (a *Agent) Exit(code int) {
	a.order(order{Exit: code + 1})
	a.Hang()
}

// Hang does nothing more until the process is gone.
func (a *Agent) Hang() { Receive[any](a, nil) }

// Receive lets an agent wait for a signal, unless its process ends first.
func Receive[T any](a *Agent, signal <-chan T) T {
	select {
	case value := <-signal:
		return value
	case <-a.Gone:
		runtime.Goexit()
		panic("unreachable")
	}
}

// TrySh runs a script as the agent, in its sandbox and checkout. A process that is to stay must close its output.
func (a *Agent) TrySh(script string) (output string, ok bool) {
	a.running.Lock()
	defer a.running.Unlock()
	a.order(order{Script: script})
	n := Receive(a, a.ran)
	return strings.TrimSpace(string(n.Output)), !n.Failed
}

// Sh is TrySh for a script that must succeed.
func (a *Agent) Sh(script string) string {
	a.rig.Helper()
	output, ok := a.TrySh(script)
	if !ok {
		a.failUnlessKilled("the agent's %q failed:\n%s", script, output)
	}
	return output
}
