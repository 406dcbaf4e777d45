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

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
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

// relay returns the lines that answer a message, or nothing for a notification.
func relay(ctx context.Context, client *http.Client, url, token string, line []byte) []byte {
	var message struct {
		ID     json.RawMessage
		Method string
		Params struct {
			Name string
			Meta map[string]any `json:"_meta"`
		}
	}
	if !json.Valid(line) {
		return refusal(nil, jsonrpc.CodeParseError, "Each line must be one JSON-RPC message")
	}
	unusual := json.Unmarshal(line, &message) // a batch, or nothing that the host takes
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(line))
	var answer []byte
	code := jsonrpc.CodeInternalError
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
		answer, code, err = post(client, request)
	}
	switch {
	case message.ID == nil && unusual == nil:
		return nil
	case err != nil:
		return refusal(message.ID, code, err.Error())
	}
	return answer
}

func refusal(id json.RawMessage, code int, message string) []byte {
	return append(compact(object{"jsonrpc": "2.0", "id": id, "error": object{"code": code, "message": message}}), '\n')
}

// post returns the messages of a response as lines, or else the JSON-RPC code for what HTTP says in its own way.
func post(client *http.Client, request *http.Request) (lines []byte, code int, err error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, jsonrpc.CodeInternalError, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, jsonrpc.CodeInternalError, err
	}
	for line := range bytes.Lines(body) { // of JSON, or of an event stream
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("data:")))
		if bytes.HasPrefix(bytes.TrimPrefix(line, []byte("[")), []byte(`{"jsonrpc"`)) {
			lines = append(append(lines, line...), '\n')
		}
	}
	switch {
	case lines != nil || response.StatusCode == http.StatusAccepted:
		return lines, 0, nil
	case bytes.HasPrefix(body, []byte("JSON RPC not handled")):
		code = jsonrpc.CodeMethodNotFound
	case response.StatusCode == http.StatusBadRequest:
		code = jsonrpc.CodeInvalidRequest
	default:
		code = jsonrpc.CodeInternalError
	}
	return nil, code, fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(body))
}
