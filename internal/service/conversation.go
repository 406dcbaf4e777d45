package service

import (
	"context"
	"math"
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

	limit := 16
	if q.LastN == 0 && q.StartTurn == 0 && q.MaxBytes == 0 {
		limit = math.MaxInt
	}
	var events []core.Event
	for before := int64(0); ; before, limit = events[0].ID, limit*2 { // most callers want only the end of a long conversation
		earlier, more, err := s.transcriptEvents(ctx, agent.ID, before, limit)
		if err != nil {
			return nil, false, err
		}
		events = slices.Concat(earlier, events)
		if messages, cut, enough := q.pick(entriesOf(events)); enough || !more {
			slices.Reverse(messages)
			return messages, cut, nil
		}
	}
}

// pick selects messages, newest first. enough says that no earlier entry would be among them.
func (q ConversationQuery) pick(entries []Entry) (messages []core.Utterance, cut, enough bool) {
	messages = []core.Utterance{}
	size := 0
	for _, entry := range slices.Backward(entries) {
		u := entry.Utterance
		switch {
		case u.Turn < q.StartTurn:
			return messages, false, true
		case q.EndTurn > 0 && u.Turn > q.EndTurn, u.Role == core.Tool && !q.ToolCalls, u.Role != core.Assistant && q.OnlyReplies:
			continue
		case u.Role == core.Tool:
			u.Content = strings.TrimSpace(entry.Title + " [" + entry.Status + "]\n" + u.Content)
		}
		if q.MaxBytes > 0 {
			u.Content = core.ClipMiddle(u.Content, q.MaxBytes/2)
			if size += len(u.Content) + 50; size > q.MaxBytes {
				return messages, true, true
			}
		}
		if messages = append(messages, u); len(messages) == q.LastN {
			return messages, false, true
		}
	}
	return messages, false, false
}
