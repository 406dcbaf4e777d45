package rest_test

import (
	"fmt"
	"slices"
	"testing"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/store"
)

func TestTheEndOfAConversationIsThatOfTheWhole(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace := c.workspace()
		agent := c.call(201, "POST /agents", object{"workspaceId": workspace, "name": "Talker", "role": "CRAFTER"}).at("agent.id")
		var events []core.Event
		for i := range 120 {
			add := func(kind core.EventType, data core.Data) {
				data["turn"] = 1 + i/40
				events = append(events, core.Event{Type: kind, WorkspaceID: workspace, AgentID: agent, Data: data})
			}
			if i%40 == 0 {
				add(core.AgentPrompted, core.Data{"text": "Go on"})
			}
			for _, status := range []string{"pending", "completed"} {
				add(core.AgentToolCall, core.Data{"toolCallId": fmt.Sprint(i), "title": "make", "status": status})
			}
			for piece := range 1 + i%4 {
				add(core.AgentOutput, core.Data{"text": fmt.Sprint(i, piece)})
			}
		}
		db, _ := c.svc.Storage()
		must(c, db.Write(c.Context(), func(tx *store.Tx) error { return tx.AppendEvents(c.Context(), events...) }))
		read := func(q service.ConversationQuery) []core.Utterance {
			q.AgentID, q.ToolCalls = agent, true
			messages, _, err := c.svc.Conversation(c.Context(), q)
			must(c, err)
			return messages
		}

		whole := read(service.ConversationQuery{})
		if len(whole) != 243 {
			c.Fatalf("the whole has %d messages", len(whole))
		}
		for q, want := range map[service.ConversationQuery][]core.Utterance{
			{LastN: 16}: whole[227:], {LastN: 17}: whole[226:], {LastN: 113}: whole[130:], {LastN: 1000}: whole,
			{StartTurn: 2}: whole[81:], {EndTurn: 1, LastN: 3}: whole[78:81], {MaxBytes: 1 << 20}: whole,
		} {
			if got := read(q); !slices.Equal(got, want) {
				c.Errorf("%+v gives %d messages, which are not the %d wanted", q, len(got), len(want))
			}
		}
	})
}
