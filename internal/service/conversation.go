package service

import (
	"context"
	"slices"
	"strings"

	"routa/internal/core"
)

// ConversationQuery selects the end of an agent's conversation. Zero is no bound.
type ConversationQuery struct {
	AgentID            string
	LastN              int
	StartTurn, EndTurn int
	ToolCalls          bool
	OnlyReplies        bool
	MaxBytes           int
}

// Conversation returns an agent's messages, oldest first. cut says that MaxBytes left earlier ones out.
func (s *Service) Conversation(ctx context.Context, q ConversationQuery) (messages []core.Utterance, cut bool, err error) {
	if q.LastN < 0 || q.StartTurn < 0 || q.EndTurn < 0 {
		return nil, false, core.Errorf(core.Invalid, "lastN, startTurn and endTurn must not be negative")
	}
	agent, _, err := s.Agent(ctx, q.AgentID)
	if err != nil {
		return nil, false, err
	}

	messages = []core.Utterance{}
	size := 0
	err = s.utterancesBackward(ctx, agent.ID, func(u core.Utterance) bool {
		switch {
		case u.Turn < q.StartTurn:
			return false
		case q.EndTurn > 0 && u.Turn > q.EndTurn, u.Role == core.Tool && !q.ToolCalls, u.Role != core.Assistant && q.OnlyReplies:
			return true
		}
		if q.MaxBytes > 0 {
			u.Content = core.ClipMiddle(u.Content, q.MaxBytes/2)
			if size += len(u.Content) + 50; size > q.MaxBytes {
				cut = true
				return false
			}
		}
		messages = append(messages, u)
		return len(messages) != q.LastN
	})
	slices.Reverse(messages)
	return messages, cut, err
}

// utterancesBackward joins an agent's events into messages, from the newest on, while yield wants more.
func (s *Service) utterancesBackward(ctx context.Context, agentID string, yield func(core.Utterance) bool) error {
	var reply []string // its pieces, last first
	var replyTurn int
	flush := func() bool {
		slices.Reverse(reply)
		content := strings.Join(reply, "")
		reply = nil
		return content == "" || yield(core.Utterance{Role: core.Assistant, Content: content, Turn: replyTurn})
	}

	shown := map[string]bool{} // tool calls, of which the latest event says all
	f := EventFilter{AgentID: agentID, Types: []core.EventType{core.AgentPrompted, core.AgentOutput, core.AgentToolCall}, Newest: true, Limit: 16}
	for {
		events, err := s.store.Events(ctx, f)
		if err != nil {
			return err
		}
		for _, event := range events {
			turn, call := event.Data.Int("turn"), event.Data.Text("toolCallId")
			more := true
			switch {
			case event.Type == core.AgentOutput:
				reply, replyTurn = append(reply, event.Data.Text("text")), turn
			case event.Type == core.AgentPrompted:
				clear(shown)
				more = flush() && yield(core.Utterance{Role: core.Prompter, Content: event.Data.Text("text"), Turn: turn})
			case !shown[call]:
				shown[call] = true
				content := event.Data.Text("title") + " [" + event.Data.Text("status") + "]\n" + event.Data.Text("output")
				more = flush() && yield(core.Utterance{Role: core.Tool, Content: strings.TrimSpace(content), Turn: turn})
			}
			if !more {
				return nil
			}
		}
		if len(events) < f.Limit {
			flush()
			return nil
		}
		f.Before, f.Limit = events[len(events)-1].ID, eventPage
	}
}
