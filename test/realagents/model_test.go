//go:build linux && realagents

package realagents

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

type object = map[string]any

// model is a language model whose every turn is one run of a script.
type model struct {
	t        testing.TB
	url      string
	script   func(*turn) string
	requests atomic.Int64
	calls    atomic.Int64
	waiting  sync.Map // of *turn, by the id of the tool call that it waits on
}

// request is what an agent sent, in any wire format.
type request struct {
	side    bool // it asks for a title or the like
	results []toolResult
}

type toolResult struct{ id, text string }

// reply is the model's answer: a call if it names a tool, else text.
type reply struct {
	text, id, namespace, tool string
	input                     any
	inputTokens, outputTokens int
}

// turn is a script's view of an agent.
type turn struct {
	vendor    *vendor
	continued bool // the conversation has tool results from before this turn
	calls     atomic.Int64
	model     *model
	replies   chan reply
	results   chan string
}

func startModel(t testing.TB, script func(*turn) string) *model {
	m := &model{t: t, script: script}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, v := range vendors {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, v.endpoint) {
			m.requests.Add(1)
			if body, err := io.ReadAll(r.Body); err == nil {
				w.Header().Set("Content-Type", "text/event-stream")
				v.write(w, m.answer(v, body))
			}
			return
		}
	}
	http.NotFound(w, r)
}

var callID = regexp.MustCompile(`scripted\d+`) // agents add to an id

// answer carries on the turn that waits for the request's last tool result, or begins one.
func (m *model) answer(v *vendor, body []byte) reply {
	asked := v.read(body)
	if asked.side {
		return reply{text: "A title"} // free, so that only the script's requests cost
	}
	var current *turn
	if n := len(asked.results); n > 0 {
		if waiting, ok := m.waiting.LoadAndDelete(callID.FindString(asked.results[n-1].id)); ok {
			current = waiting.(*turn)
			current.results <- asked.results[n-1].text
		}
	}
	if current == nil {
		current = &turn{vendor: v, continued: len(asked.results) > 0, model: m, replies: make(chan reply, 1), results: make(chan string, 1)}
		go func() { current.replies <- reply{text: m.script(current)} }()
	}
	select {
	case next := <-current.replies:
		next.inputTokens, next.outputTokens = 1000, 100
		return next
	case <-m.t.Context().Done():
		return reply{text: "The test is over."}
	}
}

// call has the agent use a tool, and returns the result.
func (t *turn) call(call reply) string {
	call.id = fmt.Sprintf("scripted%06d", t.model.calls.Add(1))
	t.calls.Add(1)
	t.model.waiting.Store(call.id, t)
	t.replies <- call
	return await(t, t.results)
}

// await ends the script if the test ends first.
func await[T any](t *turn, from <-chan T) (value T) {
	select {
	case value = <-from:
	case <-t.model.t.Context().Done():
		runtime.Goexit()
	}
	return value
}

func (t *turn) write(path, line string) string { return t.call(t.vendor.writeFile(path, line)) }
func (t *turn) shell(command string) string    { return t.call(t.vendor.shell(command)) }

var refusal = regexp.MustCompile(`\{\\?"error\\?":`)

// routa calls one of Routa's tools and decodes its JSON, which agents wrap in words of their own.
// A refusal fails the test.
func (t *turn) routa(tool string, input object, result any) {
	call := t.vendor.routaTool(tool)
	call.input = input
	text := t.call(call)
	start := max(0, strings.Index(text, "{"))
	if strings.HasPrefix(tool, "list_") {
		start = max(0, strings.Index(text, "["))
	}
	if err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&result); err != nil || refusal.MatchString(text) {
		t.model.t.Errorf("%s: %s answered: %s", t.vendor.name, tool, text)
	}
}
