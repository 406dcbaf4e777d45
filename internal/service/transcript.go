package service

import (
	"context"
	"slices"
	"strings"

	"routa/internal/core"
)

// Entry is a message of a conversation that a reader can follow as it grows.
type Entry struct {
	core.Utterance
	ID, Version   int64  // its first event, and its latest
	Title, Status string // of a tool call, whose Content is its output
}

// Transcript returns about limit entries that precede the one with the id before, or with zero the
// latest, oldest first. more says that there are earlier ones.
func (s *Service) Transcript(ctx context.Context, agentID string, before int64, limit int) (entries []Entry, more bool, err error) {
	events, more, err := s.transcriptEvents(ctx, agentID, before, limit)
	return entriesOf(events), more, err
}

// transcriptEvents reads the events of Transcript's entries. It never parts the pieces of one reply.
func (s *Service) transcriptEvents(ctx context.Context, agentID string, before int64, limit int) (events []core.Event, more bool, err error) {
	f := EventFilter{AgentID: agentID, Types: []core.EventType{core.AgentPrompted, core.AgentOutput, core.AgentToolCall}, Before: before, Newest: true, Limit: 2 * min(limit, eventPage/2)}
	for count, call := 0, ""; !more; {
		page, err := s.store.Events(ctx, f)
		if err != nil {
			return nil, false, err
		}
		for _, event := range page {
			id := event.Data.Text("toolCallId")
			if len(events) == 0 || event.Type != events[len(events)-1].Type || id != call || event.Type == core.AgentPrompted {
				if count++; count > limit {
					more = true
					break
				}
			}
			events, call, f.Before = append(events, event), id, event.ID
		}
		if len(page) < f.Limit {
			break
		}
		f.Limit = eventPage
	}
	slices.Reverse(events)
	return events, more, nil
}

func entriesOf(events []core.Event) (entries []Entry) {
	calls := map[string]int{}
	var reply strings.Builder
	for _, event := range events {
		entry := Entry{ID: event.ID, Version: event.ID, Content: event.Data.Text("text"), Turn: event.Data.Int("turn")}
		index, continues := len(entries)-1, false
		switch event.Type {
		case core.AgentPrompted:
			entry.Role = core.Prompter
			clear(calls)
		case core.AgentOutput:
			if continues = index >= 0 && entries[index].Role == core.Assistant; !continues {
				reply.Reset()
			}
			reply.WriteString(entry.Content)
			entry.Role, entry.Content = core.Assistant, reply.String()
		default:
			entry.Role, entry.Title, entry.Status, entry.Content = core.Tool, event.Data.Text("title"), event.Data.Text("status"), event.Data.Text("output")
			if index, continues = calls[event.Data.Text("toolCallId")]; !continues {
				calls[event.Data.Text("toolCallId")] = len(entries)
			}
		}
		if continues {
			entry.ID = entries[index].ID
			entries[index] = entry
		} else {
			entries = append(entries, entry)
		}
	}
	return entries
}
