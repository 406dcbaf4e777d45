package acp

import (
	"cmp"
	"context"
	"regexp"

	"routa/internal/core"
)

// Permission is something that an agent asks to do.
type Permission struct {
	Title, Kind string
	RoutaTool   bool // a call of one of Routa's own MCP tools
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
	asked := Permission{Title: request.ToolCall.Title, Kind: request.ToolCall.Kind}
	if call := t.tools[request.ToolCall.ID]; call != nil {
		asked.Title, asked.Kind = cmp.Or(asked.Title, call.Title), cmp.Or(asked.Kind, call.Kind)
	}
	// A file or a command can be named like a tool, so the kind must agree.
	asked.RoutaTool = routaTool.MatchString(asked.Title) && (request.Meta.MCPTool || asked.Kind == "other" || asked.Kind == "")
	asked.Title = core.Storable(asked.Title)
	return func() any { return s.decide(t.ctx, asked, request) }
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
