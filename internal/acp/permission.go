package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"routa/internal/core"
)

// Permission is something that an agent asks to do.
type Permission struct {
	Title     string // whole, with the command or input that it is about
	Kind      string
	RoutaTool bool // a call of one of Routa's own MCP tools
}

type permissionRequest struct {
	ToolCall toolUpdate `json:"toolCall"`
	Options  []struct {
		ID   string `json:"optionId"`
		Kind string `json:"kind"`
	} `json:"options"`
	Meta struct {
		MCPTool bool `json:"is_mcp_tool_approval"` // codex, which calls such a request "execute"
	} `json:"_meta"`
}

// routaTool matches the titles that agents give to a call of Routa's tools.
var routaTool = regexp.MustCompile(`^((mcp[_.]+)?routa(: |[_./]+)\w+|\w+ \(routa MCP Server\))$`)

// permission reads a request in the light of the turn, and returns the function that decides it.
func (s *Session) permission(request *permissionRequest) func() any {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.turn
	if t == nil {
		return func() any { return request.outcome() }
	}
	about, announced := &request.ToolCall, cmp.Or(t.tools[request.ToolCall.ID], &toolState{})
	asked := Permission{Title: cmp.Or(about.Title, announced.wholeTitle), Kind: cmp.Or(about.Kind, announced.Kind)}
	// A file or a command can be named like a tool, so the kind must agree.
	asked.RoutaTool = routaTool.MatchString(asked.Title) && (request.Meta.MCPTool || asked.Kind == "other" || asked.Kind == "")
	inputs := []json.RawMessage{about.RawInput, announced.rawInput, about.Content, announced.content} // gemini gives only content
	return func() any {
		asked.Title = core.Storable(withInput(asked.Title, inputs))
		return s.decide(t.ctx, asked, request)
	}
}

// withInput adds the first input that says anything, since agents shorten their titles.
func withInput(title string, inputs []json.RawMessage) string {
	for _, raw := range inputs {
		var input any
		_ = json.Unmarshal(raw, &input) // a missing one says nothing
		if lines := fields("input", input); len(lines) > 0 {
			return strings.TrimSpace(title + "\n" + strings.Join(lines, "\n"))
		}
	}
	return title
}

// fields words a JSON value as lines of "name: value", with text as it is.
func fields(name string, value any) (lines []string) {
	switch value := value.(type) {
	case nil:
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			lines = append(lines, fields(key, value[key])...)
		}
	case []any:
		for i, item := range value {
			lines = append(lines, fields(fmt.Sprintf("%s[%d]", name, i), item)...)
		}
	default:
		lines = []string{fmt.Sprintf("%s: %v", name, value)}
	}
	return lines
}

func (s *Session) decide(ctx context.Context, asked Permission, request *permissionRequest) object {
	allowed := s.options.Permit != nil && s.options.Permit(ctx, asked)
	switch {
	case ctx.Err() != nil:
		return request.outcome()
	case allowed:
		return request.outcome("allow_once", "allow_always")
	}
	return request.outcome("reject_once", "reject_always")
}

// outcome selects the option of the first kind that is offered, or cancels. Ids differ between agents.
func (r *permissionRequest) outcome(kinds ...string) object {
	for _, kind := range kinds {
		for _, option := range r.Options {
			if option.Kind == kind {
				return object{"outcome": object{"outcome": "selected", "optionId": option.ID}}
			}
		}
	}
	return object{"outcome": object{"outcome": "cancelled"}}
}
