package acp

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"routa/internal/core"
)

// Update is news from a turn. One with no field set only shows that the agent is alive.
type Update struct {
	Text       string    // a piece of the agent's message
	NewMessage bool      // Text does not go on from the piece before
	Tool       *ToolCall // one whose title or status has changed
}

// ToolCall is all that an agent has said so far of one use of a tool.
type ToolCall struct {
	ID, Title, Kind, Status string
	Paths                   []string
	Output                  string // clipped, and set only once it has finished
}

const maxOutputBytes = 2000

type sessionUpdate struct {
	toolUpdate
	Type      string        `json:"sessionUpdate"`
	MessageID string        `json:"messageId"`
	Options   configOptions `json:"configOptions"`
	Cost      struct {
		Amount   *float64 `json:"amount"`
		Currency string   `json:"currency"`
	} `json:"cost"`
	Meta struct {
		Codex struct {
			ThreadStatus struct {
				Type string `json:"type"`
			} `json:"threadStatus"`
		} `json:"codex"`
	} `json:"_meta"`
}

type toolUpdate struct {
	ID        string `json:"toolCallId"`
	Title     string `json:"title"`
	Kind      string `json:"kind"`
	Status    string `json:"status"`
	Locations []struct {
		Path string `json:"path"`
	} `json:"locations"`
	Content   json.RawMessage `json:"content"` // a block in a message, a list in a tool call
	RawInput  json.RawMessage `json:"rawInput"`
	RawOutput json.RawMessage `json:"rawOutput"`
}

type contentBlock struct {
	Text string `json:"text"`
}

// toolState keeps a call's latest output undecoded, since only the last one is read.
type toolState struct {
	ToolCall
	wholeTitle                   string
	rawInput, content, rawOutput json.RawMessage
}

// OnCost has the session's running total, in US dollars, reported from now on. An agent may give it after its turn.
func (s *Session) OnCost(report func(total float64)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onCost = report
}

// update hands news to the turn. Outside a turn, all but cost is dropped.
func (s *Session) update(u *sessionUpdate) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if total := u.Cost.Amount; u.Type == "usage_update" && total != nil && *total >= 0 && s.onCost != nil && strings.EqualFold(cmp.Or(u.Cost.Currency, "USD"), "USD") {
		s.onCost(*total)
	}
	t := s.turn
	if t == nil {
		return
	}
	var news Update
	switch u.Type {
	case "agent_message_chunk":
		news = t.chunk(u)
	case "tool_call", "tool_call_update":
		news.Tool = t.mergeTool(&u.toolUpdate)
	case "config_option_update":
		if model, ok := u.Options.find("model"); ok && model.Current != "" {
			s.Model = model.Current
		}
	case "session_info_update":
		t.failed = t.failed || u.Meta.Codex.ThreadStatus.Type == "systemError"
	case "usage_update", "agent_thought_chunk", "user_message_chunk", "plan", "available_commands_update", "current_mode_update":
	default:
		s.log("an unknown update: " + u.Type)
	}
	if news.Text != "" || news.Tool != nil {
		t.lastWork = time.Now()
	}
	if t.on != nil {
		t.on(news)
	}
}

func (t *turn) chunk(u *sessionUpdate) Update {
	var block contentBlock
	if _ = decode(u.Content, &block); block.Text == "" { // such as an image
		return Update{}
	}
	isNew := t.messageID != "" && u.MessageID != "" && u.MessageID != t.messageID
	t.lastText, t.messageID = block.Text, cmp.Or(u.MessageID, t.messageID)
	return Update{Text: block.Text, NewMessage: isNew}
}

// mergeTool returns the call if its title or status has changed.
func (t *turn) mergeTool(u *toolUpdate) *ToolCall {
	call := t.tools[u.ID]
	if call == nil {
		call = &toolState{ID: u.ID}
		t.tools[u.ID] = call
	}
	before := call.ToolCall
	call.Title = cmp.Or(core.Clip(u.Title, core.MaxTitleBytes), call.Title)
	call.wholeTitle = cmp.Or(u.Title, call.wholeTitle)
	call.Kind = cmp.Or(u.Kind, call.Kind)
	call.Status = cmp.Or(u.Status, call.Status, "pending")
	if len(u.Locations) > 0 {
		call.Paths = nil
		for _, location := range u.Locations {
			call.Paths = append(call.Paths, location.Path)
		}
	}
	if u.RawInput != nil {
		call.rawInput = u.RawInput
	}
	if u.Content != nil {
		call.content = u.Content
	}
	if u.RawOutput != nil {
		call.rawOutput = u.RawOutput
	}
	if call.Title == before.Title && call.Status == before.Status {
		return nil
	}
	if call.Status == "completed" || call.Status == "failed" {
		call.Output = cmp.Or(core.ClipMiddle(call.output(), maxOutputBytes), call.Output)
		call.wholeTitle, call.rawInput, call.content, call.rawOutput = "", nil, nil, nil
	}
	return new(call.ToolCall)
}

// output is the call's text content, else its raw output.
func (c *toolState) output() string {
	var items []struct {
		Content contentBlock `json:"content"`
	}
	_ = decode(c.content, &items) // no content is no text
	var texts []string
	for _, item := range items {
		if item.Content.Text != "" {
			texts = append(texts, item.Content.Text)
		}
	}
	if len(texts) > 0 {
		return strings.Join(texts, "\n")
	}
	var text string
	if json.Unmarshal(c.rawOutput, &text) == nil {
		return text
	}
	return string(c.rawOutput)
}
