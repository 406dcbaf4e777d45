package flow

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"routa/test/rig"
)

type message struct {
	Role, Content string
	Turn          int
}

func conversation(turn *rig.Turn, arguments rig.Object) []message {
	return rig.Decode[struct{ Messages []message }](turn.Call("read_agent_conversation", arguments)).Messages
}

func TestAgentsAreMadeWokenAndRead(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
	r.OnStart = func(a *rig.Agent) { a.StdioMCP = true }
	var worker string
	r.Crafter = func(turn *rig.Turn) {
		turn.Say("I am ")
		turn.Say("at work")
		turn.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": "1", "title": "Edit a file", "status": "completed"})
		if !strings.Contains(turn.Prompt, "Only a question") {
			turn.Sh("echo $$ > extra-" + turn.Task.Title)
			rig.Contains(t, turn.Call("get_agent_summary", nil), "extra-"+turn.Task.Title) // before any commit
			rig.Contains(t, turn.Call("get_my_task", nil), "Write its file.")
			rig.Implement(turn)
			return
		}
		turn.Call("send_message_to_agent", rig.Object{"toAgentId": turn.ParentID, "message": "Only an answer"})
	}
	r.Coordinator = script(savePlan, func(turn *rig.Turn) {
		worker = rig.Decode[struct{ AgentID string }](turn.Call("create_agent", rig.Object{"name": "Worker", "role": "crafter", "modelTier": "fast"})).AgentID
		turn.Call("delegate_task", rig.Object{"agentId": worker, "taskId": turn.TaskID("a")})
	}, func(turn *rig.Turn) {
		rig.Contains(t, turn.Call("get_agent_summary", rig.Object{"agentId": worker}), `"lastResponse":"I am at work"`, `"filesTouched":["a.txt","extra-a"]`)
		turn.Call("send_message_to_task_agent", rig.Object{"taskId": turn.TaskID("a"), "message": "Only a question"})
	}, func(turn *rig.Turn) {
		rig.Contains(t, turn.Prompt, "Only an answer")
		rig.Equal(t, "the first turn's end", conversation(turn, rig.Object{"agentId": worker, "endTurn": 1, "lastN": 2, "includeToolCalls": true}),
			[]message{{"assistant", "I am at work", 1}, {"tool", "Edit a file [completed]", 1}})
		rig.Contains(t, conversation(turn, rig.Object{"agentId": worker, "startTurn": 2})[0].Content, "Only a question")
		rig.Contains(t, turn.Call("wake_or_create_task_agent", rig.Object{"taskId": turn.TaskID("a"), "contextMessage": "Once more"}), `"action":"woken"`, worker)
	}, func(turn *rig.Turn) {
		rig.Contains(t, turn.Call("wake_or_create_task_agent", rig.Object{"taskId": turn.TaskID("b"), "contextMessage": "Begin"}), `"action":"created"`)
	}, judgeRun)

	r.Run(0)
	rig.Contains(t, r.Turns("CRAFTER")[2].Prompt, "Once more")
}

func TestSubscriptionsOutliveTheHost(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Coordinator = script(func(turn *rig.Turn) {
		turn.Refused("subscribe_to_events", rig.Object{"eventTypes": []string{"NOPE"}}, "NOTE_UPDATED")
		turn.Call("subscribe_to_events", rig.Object{"eventTypes": []string{"note_updated"}, "oneShot": true})
		ended := turn.Call("subscribe_to_events", rig.Object{"eventTypes": []string{"TASK_STATUS_CHANGED"}})
		turn.Call("unsubscribe_from_events", rig.Decode[rig.Object](ended))
		savePlan(turn) // its own event is left out
	}, delegate("CRAFTER", "alpha"), func(turn *rig.Turn) {
		rig.Contains(t, turn.Prompt, "NOTE_UPDATED", "first")
	}, judgeRun)
	r.Crafter = func(turn *rig.Turn) {
		turn.Call("create_note", rig.Object{"title": "first"})
		turn.Call("create_note", rig.Object{"title": "second"})
		rig.Implement(turn)
	}
	r.Coordinator = untilLanded(r.Coordinator)

	r.Routa(3, "-p", "Build it")
	r.Routa(0, "approve")
	events := 0
	for _, turn := range r.Turns("ROUTA") {
		events += strings.Count(turn.Prompt, "Event: ")
	}
	rig.Equal(t, "events delivered", events, 1)
}

// untilLanded lets an event and a report come in one prompt or in two.
func untilLanded(first func(*rig.Turn)) func(*rig.Turn) {
	return func(turn *rig.Turn) {
		if turn.Number <= 3 {
			first(turn)
		}
		if strings.Contains(turn.Prompt, ": landed") {
			judgeRun(turn)
		}
	}
}

func TestSpecialistsChooseThePromptAndProvider(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("  other:\n    command: " + r.AgentCommand() + "\nroles:\n  gate: {provider: other}")
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
	r.Write(r.RoutaHome+"/specialists/careful.yaml", "role: crafter\nsystemPrompt: From the home folder\n")
	r.Write(r.RoutaHome+"/specialists/off.md", "---\nenabled: false\n---\nNever used\n")
	r.Write(r.Repo+"/.routa/specialists/broken.md", "---\nrole: BOSS\n---\nText\n")
	r.Coordinator = script(savePlan, func(turn *rig.Turn) {
		listed := turn.Call("list_specialists", nil)
		rig.Equal(t, "listed: careful, off", []bool{strings.Contains(listed, `"careful"`), strings.Contains(listed, `"off"`)}, []bool{true, false})
		turn.Refused("delegate_task_to_agent", rig.Object{"taskId": turn.TaskID("a"), "specialist": "off"}, "disabled")
		turn.Delegate("a", "Careful", "immediate")
	}, func(turn *rig.Turn) {
		r.Write(r.Repo+"/.routa/specialists/careful.md", "---\nrole: CRAFTER\nprovider: other\n---\nFrom the repository\n")
		turn.Delegate("b", "careful", "immediate")
	}, judgeRun)

	done := r.Run(0)
	rig.Contains(t, done.Stderr, "broken.md")
	rig.Contains(t, r.Turns("CRAFTER")[0].Prompt, "From the home folder")
	rig.Contains(t, r.Turns("CRAFTER")[1].Prompt, "From the repository")
	for i, provider := range []string{"puppet", "puppet", "other", "other"} {
		rig.Equal(t, "provider of a "+done.Agents[i].Role, done.Agents[i].Provider, provider)
	}
}

func TestToolCallsAreCheckedAndBounded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	listSize := func(turn *rig.Turn) int {
		var response struct{ Result json.RawMessage }
		turn.MCP("tools/list", rig.Object{}, &response)
		return len(response.Result)
	}
	r.Coordinator = func(turn *rig.Turn) {
		if turn.Number == 1 {
			turn.Refused("set_note_content", rig.Object{"noteId": "spec", "content": "@@@task\n# One\n@@@\n\n@@@task\n# Two\n"}, "line 5")
			turn.Refused("set_note_content", rig.Object{"noteId": "spec"}, "content is required")
			turn.Refused("create_task", rig.Object{"title": "x", "objective": "y", "dependencies": "z"}, "dependencies must match")
			turn.Refused("create_task", rig.Object{"title": "x", "objective": "y", "dependsOn": []string{"z"}}, "no argument", "dependencies")
			turn.Refused("create_task", rig.Object{"title": "x", "objective": "y", "dependencies": []string{"z"}}, "list_tasks")
			turn.Refused("create_note", rig.Object{"title": "Large", "content": strings.Repeat("x", 4<<20+1)}, "the limit is")
			turn.Refused("read_note", rig.Object{"noteId": "absent"}, "list_notes")
			turn.Refused("delegate_task_to_agent", rig.Object{"specialist": "GATE", "waitMode": "later"}, "after_all")
			rig.Equal(t, "tasks after refusals", turn.Call("list_tasks", nil), "[]")
			rig.Equal(t, "a coordinator's tool list is within 10 KB", listSize(turn) <= 10_000, true)
		}
		rig.Coordinate(turn)
	}
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "an implementor's tool list is within 6 KB", listSize(turn) <= 6_000, true)
		long, read := strings.Repeat("größer ", 30_000), ""
		turn.Call("create_note", rig.Object{"noteId": "long", "title": "Long", "content": long})
		for offset, pages := 0, 0; pages == 0 || offset > 0; pages++ {
			page := rig.Decode[struct {
				Content    string
				NextOffset int
			}](turn.Call("read_note", rig.Object{"noteId": "long", "offset": offset}))
			read, offset = read+page.Content, page.NextOffset
			rig.Equal(t, "a page is bounded", len(page.Content) < 100_000, true)
		}
		rig.Equal(t, "the pages make the note", read == long, true)

		response, err := http.Post(turn.Server.URL, "application/json", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
		if err != nil {
			t.Error(err)
		} else {
			response.Body.Close()
			rig.Equal(t, "status without a token", response.StatusCode, 401)
		}
		rig.Implement(turn)
	}
	r.Run(0)
}
