package mcp

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"routa/internal/core"
	"routa/internal/service"
)

func listening(t *testing.T) (url, token string) {
	svc := &service.Service{}
	url, stop, err := Listen(svc)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return url, svc.Candidate(core.Crafter, false).Token
}

func TestTheBridgeAnswersAsAServerOnStdio(t *testing.T) {
	url, token := listening(t)
	const newest = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	request := func(method, params string) string {
		return `{"jsonrpc":"2.0","id":7,"method":"` + method + `","params":{` + params + `}}`
	}
	for line, want := range map[string]string{
		request("ping", ""): `"id":7,"result"`,
		request("initialize", `"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"a","version":"1"}`): `"protocolVersion":"2024-11-05"`,
		request("server/discover", newest):          `"supportedVersions"`,
		request("tools/list", newest):               `"read_note"`,
		request("tools/list", `"cursor":"x"`):       `-32602`,
		request("tools/call", `"name":"none"`):      `-32602`,
		request("tools/call", `"name":"read_note"`): `"isError":true`,
		request("resources/list", ""):               `"id":7`,
		request("no/such", ""):                      `-32601`,
		request("no/such", newest):                  `-32601`,
		request("subscriptions/listen", `"notifications":{"toolsListChanged":true},`+newest): `"id":7,"result"`,
		"[" + request("ping", "") + "]":                          `"id":7,"result"`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`: "",
		`{broken`: `-32700`,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		var out strings.Builder
		err := Bridge(ctx, strings.NewReader(line+"\r\n"), &out, url, token)
		cancel()
		if err != nil || !strings.Contains(out.String(), want) || want == "" && out.Len() > 0 {
			t.Errorf("%s\n got %.500s, %v\nwant %s", line, out.String(), err, want)
		}
	}
}

func TestAPageCannotCallTheTools(t *testing.T) {
	url, token := listening(t)
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`))
	request.Header = http.Header{
		"Authorization": {"Bearer " + token}, "Origin": {"https://example.com"},
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusForbidden {
		t.Errorf("status %d", response.StatusCode)
	}
}
