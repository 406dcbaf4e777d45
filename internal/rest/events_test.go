package rest_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"routa/internal/core"
	"routa/internal/rest"
)

// follow returns once the headers have come. Its result reads the next event, as an EventSource would give it to onmessage.
func (c client) follow(path string, headers ...string) (next func() answer) {
	c.Helper()
	response := c.open("GET "+path, nil, headers...)
	c.Cleanup(func() { response.Body.Close() })
	if kind := response.Header.Get("Content-Type"); kind != "text/event-stream" {
		c.Fatalf("%s: status %d, %s", path, response.StatusCode, kind)
	}
	lines := bufio.NewReader(response.Body)
	return func() (event answer) {
		c.Helper()
		id := ""
		for {
			line, err := lines.ReadString('\n')
			switch field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); {
			case err != nil:
				return ""
			case line == "\n" && event != "":
				c.expect(event, "id", id)
				return event
			case field == "id":
				id = value
			case field == "data":
				event = answer(value)
			case field != "":
				c.Errorf("an unexpected line: %q", line)
			}
		}
	}
}

func TestEventsResumeByID(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace := c.workspace()
		c.task(workspace, "one")
		c.task(workspace, "two")
		path := "/events?workspaceId=" + workspace
		fresh, whole, resumed := c.follow(path), c.follow(path+"&lastEventId=0"), c.follow(path+"&lastEventId=0", "Last-Event-ID", "1")
		ahead, notes := c.follow(path, "Last-Event-ID", "999"), c.follow("/notes"+path)
		c.task(c.workspace(), "elsewhere")
		c.task(workspace, "three")
		c.call(200, "PUT /notes/"+workspace+"/n", `{"content":"a\n\ndata: b"}`)
		c.call(200, "DELETE /notes/"+workspace+"/n", nil)

		for titles, next := range map[string]func() answer{"three n": fresh, "one two three": whole, "two three": resumed, "three": ahead} {
			for title := range strings.FieldsSeq(titles) {
				c.expect(next(), "data.title", title)
			}
		}
		c.expect(notes(), "type", "NOTE_UPDATED")
		c.expect(notes(), "type", "NOTE_DELETED")
		c.call(200, "DELETE /workspaces/"+workspace, nil)
		if event := notes(); event != "" {
			c.Errorf("the stream of a deleted workspace goes on: %s", event)
		}
	})
}

func TestAQuietStreamIsKeptAliveUntilItsTokenIsRevoked(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	response := c.open("GET /events?workspaceId="+c.workspace(), nil)
	defer response.Body.Close()
	const three = ": keep-alive\n\n: keep-alive\n\n: keep-alive\n\n"
	if got, _ := io.ReadAll(io.LimitReader(response.Body, int64(len(three)))); string(got) != three {
		t.Errorf("got %q", got)
	}
	tokens, err := c.svc.Tokens(t.Context())
	must(t, err)
	must(t, c.svc.RevokeToken(t.Context(), tokens[0].ID))
	_, err = io.ReadAll(response.Body)
	must(t, err)
}

func TestABrowsersStreamLastsAsLongAsItsSession(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	path := "/events?workspaceId=" + c.workspace()
	var checks atomic.Int32
	server := httptest.NewServer(rest.Handler(c.svc, rest.Options{LoggedIn: func(*http.Request) bool { return checks.Add(1) <= 3 }}))
	defer server.Close()
	c.url, c.token = server.URL, ""
	if got := c.get(path); string(got) != strings.Repeat(": keep-alive\n\n", 3) {
		t.Errorf("got %q", got)
	}
}

func TestASlowReaderHoldsUpNobodyAndMissesNothing(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	run := c.plannedRun(workspace)
	slow := c.follow("/events?workspaceId=" + workspace)
	lease, err := c.svc.Acquire(t.Context(), run)
	must(t, err)

	const count = 300 // of 64 KB, which is more than sockets hold
	for i := range count {
		must(t, lease.Append(t.Context(), core.Event{Type: core.AgentOutput, WorkspaceID: workspace, RunID: run, Data: core.Data{"n": i, "text": strings.Repeat("x", 64<<10)}}))
	}
	quick := c.follow("/events?workspaceId=" + workspace)
	c.task(workspace, "last")
	c.expect(quick(), "data.title", "last")

	for i := range count {
		c.expect(slow(), "data.n", fmt.Sprint(i))
	}
	c.expect(slow(), "data.title", "last")
}
