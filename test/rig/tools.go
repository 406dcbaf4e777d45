package rig

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"runtime"
	"time"
)

var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// failUnlessKilled fails the test, unless the cause is that the agent is being ended.
func (a *Agent) failUnlessKilled(format string, args ...any) {
	a.rig.Helper()
	select {
	case <-a.Gone:
	case <-time.After(3 * time.Second):
		a.rig.Errorf(format, args...)
		a.conn.Close()
	}
	runtime.Goexit()
}

// MCP makes one request of Routa's MCP server, and decodes the response.
func (a *Agent) MCP(method string, params Object, response any) {
	a.rig.Helper()
	body, _ := json.Marshal(Object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	answer, err := a.exchange(append(body, '\n'))
	if err != nil || json.Unmarshal(answer, response) != nil || !bytes.Contains(answer, []byte(`"jsonrpc"`)) {
		a.failUnlessKilled("%s: %v %s", method, err, answer)
	}
}

func (a *Agent) exchange(body []byte) ([]byte, error) {
	if a.Server.Command != "" {
		bridge := exec.Command(a.Server.Command, a.Server.Args...)
		bridge.Stdin, bridge.Env = bytes.NewReader(body), []string{"GORACE=atexit_sleep_ms=0"}
		for _, variable := range a.Server.Env {
			bridge.Env = append(bridge.Env, variable.Name+"="+variable.Value)
		}
		return bridge.Output()
	}
	request, err := http.NewRequest(http.MethodPost, a.Server.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	for _, header := range a.Server.Headers {
		request.Header.Set(header.Name, header.Value)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func (a *Agent) listTools() {
	var response struct {
		Result struct{ Tools []struct{ Name string } }
	}
	a.MCP("tools/list", Object{}, &response)
	for _, tool := range response.Result.Tools {
		a.Tools = append(a.Tools, tool.Name)
	}
}

// Try calls a tool, and returns its text or its error's.
func (a *Agent) Try(tool string, arguments Object) (text string, ok bool) {
	a.rig.Helper()
	var response struct {
		Error  *struct{ Message string }
		Result struct {
			Content []struct{ Text string }
			IsError bool
		}
	}
	if a.MCP("tools/call", Object{"name": tool, "arguments": arguments}, &response); response.Error != nil {
		return response.Error.Message, false
	}
	return response.Result.Content[0].Text, !response.Result.IsError
}

// Call calls a tool that must succeed, and returns its text.
func (a *Agent) Call(tool string, arguments Object) string {
	a.rig.Helper()
	text, ok := a.Try(tool, arguments)
	if !ok {
		a.failUnlessKilled("%s failed: %s", tool, text)
	}
	return text
}

// Refused calls a tool that must fail with a message that holds every part.
func (a *Agent) Refused(tool string, arguments Object, parts ...string) {
	a.rig.Helper()
	text, ok := a.Try(tool, arguments)
	if ok {
		a.rig.Errorf("%s %.300v was not refused: %.300s", tool, arguments, text)
	}
	Contains(a.rig, text, parts...)
}

// Decode reads JSON that a tool or command returned.
func Decode[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err.Error() + ": " + text)
	}
	return value
}
