package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"routa/internal/core"
	"routa/internal/service"
)

// posting serves a handler to an agent. The function that it returns gives the meaning of the answer to a body.
func posting(t *testing.T, handler http.Handler) func(body string, headers map[string]string) string {
	svc := &service.Service{}
	token := svc.Candidate(core.Crafter, true).Token
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, _ := svc.AsAgent(r.Context(), token)
		handler.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(server.Close)
	return func(body string, headers map[string]string) string {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, strings.NewReader(body))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		for name, value := range headers {
			request.Header.Set(name, value)
		}
		request.Host = headers["Host"]
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		var meaning any = string(answer)
		_ = json.Unmarshal(answer, &meaning)
		return fmt.Sprint(response.StatusCode, meaning)
	}
}

func TestAPlainCallIsAnsweredAsTheLibraryWould(t *testing.T) {
	type echoed struct {
		Text string `json:"text"`
	}
	own := []tool{
		define("echo", "", func(_ context.Context, in echoed) (any, error) { return in, nil }),
		define("list", "", func(context.Context, paging) (any, error) { return []int{1, 2}, nil }),
		define("fail", "", func(context.Context, paging) (any, error) { return nil, errors.New("no") }),
	}
	var passedOn atomic.Bool
	library := serverOf(own)
	slow := posting(t, library)
	fast := posting(t, withPlainCalls(own, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		passedOn.Store(true)
		library.ServeHTTP(w, r)
	})))

	call := func(id, params string) string {
		return `{"jsonrpc":"2.0",` + id + `"method":"tools/call","params":{` + params + `}}`
	}
	type headers = map[string]string
	const id, echo = `"id":7,`, `"name":"echo","arguments":{"text":"<é\n\u0000>"}`
	const newest = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	for _, c := range []struct {
		plain   bool
		body    string
		headers headers
	}{
		{true, call(id, echo), nil},
		{true, call(`"id":"a",`, `"name":"list"`), headers{"Mcp-Protocol-Version": "2025-06-18"}},
		{true, call(id, `"name":"fail","_meta":{"progressToken":1}`), nil},
		{true, call(id, `"name":"echo","arguments":{"text":1}`), nil},
		{false, call(id, echo+newest), headers{"Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "echo"}},
		{false, call(id, echo+newest), nil},
		{false, call(id, echo), headers{"Mcp-Protocol-Version": "2001-01-01"}},
		{false, call(id, echo), headers{"Content-Type": "text/plain"}},
		{false, call(id, echo), headers{"Host": "example.com"}},
		{false, call("", echo), nil},
		{false, call(`"id":{},`, echo), nil},
		{false, call(id, `"name":"other"`), nil},
		{false, call(id, `"name":"echo","arguments":{"text":"\ud800"}`), nil},
		{false, call(id, `"name":"echo","arguments":{"text":"`+strings.Repeat("a", 100_000)+`"}`), nil},
		{false, "[" + call(id, echo) + "]", nil},
		{false, call(id, echo)[:50], nil},
		{false, `{"jsonrpc":"2.0","id":1,"method":"ping"}`, nil},
	} {
		passedOn.Store(false)
		if got, want := fast(c.body, c.headers), slow(c.body, c.headers); got != want || passedOn.Load() == c.plain {
			t.Errorf("%.200s %v, passed on: %t\n got %.300s\nwant %.300s", c.body, c.headers, passedOn.Load(), got, want)
		}
	}
}
