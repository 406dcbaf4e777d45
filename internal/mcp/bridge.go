package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// Bridge serves Routa's tools on stdio, for an agent that cannot use HTTP: each line is one request to the host.
func Bridge(ctx context.Context, in io.Reader, out io.Writer, url, token string) error {
	client := &http.Client{Transport: &http.Transport{}} // no proxy: the host is on loopback
	defer client.CloseIdleConnections()
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			if _, err := out.Write(relay(ctx, client, url, token, line)); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// relay returns the line that answers a message, or nothing for a notification.
func relay(ctx context.Context, client *http.Client, url, token string, line []byte) []byte {
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct {
			Name string
			Meta map[string]any `json:"_meta"`
		}
	}
	malformed := json.Unmarshal(line, &message)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(line))
	var answer []byte
	if err == nil {
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		// From this revision of MCP on, HTTP repeats in headers what stdio says only in the message.
		if version, ok := message.Params.Meta["io.modelcontextprotocol/protocolVersion"].(string); ok {
			request.Header.Set("Mcp-Protocol-Version", version)
			request.Header.Set("Mcp-Method", message.Method)
			if message.Params.Name != "" {
				request.Header.Set("Mcp-Name", message.Params.Name)
			}
		}
		answer, err = post(client, request)
	}
	switch {
	case message.ID == nil && malformed == nil:
		return nil
	case err != nil:
		answer = compact(map[string]any{"jsonrpc": "2.0", "id": message.ID, "error": map[string]any{"code": -32603, "message": err.Error()}})
	}
	return append(bytes.TrimSpace(answer), '\n')
}

func post(client *http.Client, request *http.Request) ([]byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && !bytes.HasPrefix(body, []byte(`{"jsonrpc"`)) {
		err = fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(body))
	}
	return body, err
}
