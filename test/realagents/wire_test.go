//go:build linux && realagents

package realagents

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func marshal(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// parse skips fields of another shape, such as a content that is a string.
func parse[T any](body []byte) (value T) {
	_ = json.Unmarshal(body, &value)
	return value
}

// textOf reads a string, or a list of text blocks.
func textOf(content json.RawMessage) string {
	var text strings.Builder
	text.WriteString(parse[string](content))
	for _, block := range parse[[]struct{ Text string }](content) {
		text.WriteString(block.Text)
	}
	return text.String()
}

func sendEvent(w io.Writer, kind string, event object) {
	event["type"] = kind
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, marshal(event))
}

func readAnthropic(body []byte) request {
	sent := parse[struct {
		Tools    []struct{}
		Messages []struct {
			Content []struct {
				ID      string `json:"tool_use_id"`
				Content json.RawMessage
			}
		}
	}](body)
	asked := request{side: len(sent.Tools) == 0}
	for _, message := range sent.Messages {
		for _, block := range message.Content {
			if block.ID != "" {
				asked.results = append(asked.results, toolResult{block.ID, textOf(block.Content)})
			}
		}
	}
	return asked
}

func writeAnthropic(w io.Writer, r reply) {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": r.text}, "end_turn"
	if r.tool != "" {
		block = object{"type": "tool_use", "id": r.id, "name": r.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": marshal(r.input)}, "tool_use"
	}
	sendEvent(w, "message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "claude-sonnet-4-5", "content": []object{},
		"usage": object{"input_tokens": r.inputTokens, "output_tokens": 0},
	}})
	sendEvent(w, "content_block_start", object{"index": 0, "content_block": block})
	sendEvent(w, "content_block_delta", object{"index": 0, "delta": delta})
	sendEvent(w, "content_block_stop", object{"index": 0})
	sendEvent(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": r.outputTokens}})
	sendEvent(w, "message_stop", object{})
}

func readResponses(body []byte) request {
	sent := parse[struct {
		Tools []struct{}
		Text  struct{ Format *struct{} }
		Input []struct {
			ID     string `json:"call_id"`
			Output json.RawMessage
		}
	}](body)
	asked := request{side: len(sent.Tools) == 0 || sent.Text.Format != nil}
	for _, item := range sent.Input {
		if item.Output != nil {
			asked.results = append(asked.results, toolResult{item.ID, textOf(item.Output)})
		}
	}
	return asked
}

func writeResponses(w io.Writer, r reply) {
	item := object{"type": "message", "id": "msg_" + rand.Text(), "role": "assistant", "content": []object{}}
	sendEvent(w, "response.created", object{"response": object{"id": "resp"}})
	switch input := r.input.(type) {
	case nil:
		sendEvent(w, "response.output_item.added", object{"item": item})
		sendEvent(w, "response.output_text.delta", object{"delta": r.text})
		item["content"] = []object{{"type": "output_text", "text": r.text}}
	case string:
		item = object{"type": "custom_tool_call", "call_id": r.id, "name": r.tool, "input": input}
	default:
		item = object{"type": "function_call", "call_id": r.id, "name": r.tool, "arguments": marshal(input)}
		if r.namespace != "" {
			item["namespace"] = r.namespace
		}
	}
	sendEvent(w, "response.output_item.done", object{"item": item})
	sendEvent(w, "response.completed", object{"response": object{"id": "resp", "usage": object{
		"input_tokens": r.inputTokens, "output_tokens": r.outputTokens, "total_tokens": r.inputTokens + r.outputTokens,
	}}})
}

func readGemini(body []byte) request {
	sent := parse[struct {
		Tools    []struct{}
		Contents []struct {
			Parts []struct {
				FunctionResponse *struct {
					ID       string
					Response struct{ Output, Error string }
				}
			}
		}
	}](body)
	asked := request{side: len(sent.Tools) == 0}
	for _, content := range sent.Contents {
		for _, part := range content.Parts {
			if r := part.FunctionResponse; r != nil {
				asked.results = append(asked.results, toolResult{r.ID, r.Response.Output + r.Response.Error})
			}
		}
	}
	return asked
}

func writeGemini(w io.Writer, r reply) {
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"id": r.id, "name": r.tool, "args": r.input}}
	}
	fmt.Fprintf(w, "data: %s\n\n", marshal(object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": r.inputTokens, "candidatesTokenCount": r.outputTokens, "totalTokenCount": r.inputTokens + r.outputTokens},
	}))
}

func readChat(body []byte) request {
	sent := parse[struct {
		Tools    []struct{}
		Messages []struct {
			ID      string `json:"tool_call_id"`
			Content json.RawMessage
		}
	}](body)
	asked := request{side: len(sent.Tools) == 0}
	for _, message := range sent.Messages {
		if message.ID != "" {
			asked.results = append(asked.results, toolResult{message.ID, textOf(message.Content)})
		}
	}
	return asked
}

func writeChat(w io.Writer, r reply) {
	delta, stop := object{"role": "assistant", "content": r.text}, "stop"
	if r.tool != "" {
		call := object{"index": 0, "id": r.id, "type": "function", "function": object{"name": r.tool, "arguments": marshal(r.input)}}
		delta, stop = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", marshal(object{
		"id": "chat", "choices": []object{{"index": 0, "delta": delta, "finish_reason": stop}},
		"usage": object{"prompt_tokens": r.inputTokens, "completion_tokens": r.outputTokens},
	}))
}
