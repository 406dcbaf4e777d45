package rest_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"routa/internal/core"
)

func TestTasksOutsideARun(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace := c.workspace()
		a := c.task(workspace, "a")
		b := c.task(workspace, "b", a, a)
		c.task(c.workspace(), "elsewhere")
		c.expect(c.get("/tasks/"+b), "task.dependencies", "["+a+"]")
		c.expect(c.get("/tasks/ready?workspaceId="+workspace), "tasks.title", "[a]")
		c.refused(400, "PATCH /tasks/"+a, object{"dependencies": []string{b}}, "wait for itself")
		c.refused(409, "DELETE /tasks/"+a, nil, "depends on this one")

		c.expect(c.call(200, "PATCH /tasks/"+a, object{"status": "completed", "title": "A"}), "task.objective", "Do it")
		c.expect(c.get("/notes/"+workspace+"/task-"+a), "note.title", "A")
		c.expect(c.get("/tasks/ready?workspaceId="+workspace), "tasks.title", "[b]")
		c.expect(c.get("/tasks?status=completed"), "tasks.title", "[A]")

		c.call(200, "DELETE /tasks/"+b, nil)
		c.expect(c.get("/notes?workspaceId="+workspace), "notes.title", "[A]")
	})
}

func TestPagesHoldEachRecordOnce(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace := c.workspace()
		first := c.task(workspace, "first")
		for i := range 20 {
			if i%3 == 0 {
				c.task(workspace, fmt.Sprint(i))
			} else {
				c.task(workspace, fmt.Sprint(i), first)
			}
		}
		for path, field := range map[string]string{"/tasks": "tasks.title", "/tasks/ready": "tasks.title", "/notes": "notes.title"} {
			for _, limit := range []int{1, 2, 3, 8, 21} {
				var seen []string
				for cursor := ""; cursor != "<nil>"; {
					page := c.get(fmt.Sprintf("%s?workspaceId=%s&limit=%d&cursor=%s", path, workspace, limit, cursor))
					titles := strings.Fields(strings.Trim(page.at(field), "[]"))
					if cursor = page.at("nextCursor"); len(titles) > limit || cursor != "<nil>" && len(titles) < limit {
						c.Fatalf("%s: %d on a page of %d", path, len(titles), limit)
					}
					seen = append(seen, titles...)
				}
				c.expect(c.get(path), field, fmt.Sprint(seen))
			}
		}
	})
}

func TestTheUserAddsToARun(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, _ := c.project()
		run := c.plannedRun(workspace)
		seen := c.get("/runs/" + run + "/plan")
		c.call(201, "POST /tasks", object{"workspaceId": workspace, "runId": run, "title": "c", "objective": "o", "dependencies": []string{"b"}})
		c.refused(409, "POST /runs/"+run+"/approve", `{"revision":`+seen.at("revision")+`}`, "has changed")
		view := c.call(200, "POST /runs/"+run+"/approve", `{"revision":`+c.get("/runs/"+run+"/plan").at("revision")+`}`)

		c.refused(409, "PATCH /tasks/"+view.at("tasks.0.id"), `{"status":"COMPLETED"}`, "only to CANCELLED")
		c.refused(409, "PATCH /tasks/"+view.at("tasks.0.id"), `{"status":"CANCELLED"}`, "Other tasks wait")
		c.refused(409, "DELETE /tasks/"+view.at("tasks.2.id"), nil, "routa task cancel")
		c.call(200, "PATCH /tasks/"+view.at("tasks.2.id"), `{"status":"CANCELLED"}`)
		c.expect(c.get("/tasks?runId="+run), "tasks.status", "[PENDING PENDING CANCELLED]")

		child := c.call(201, "POST /agents", object{"workspaceId": workspace, "runId": run, "name": "Helper", "role": "crafter"})
		c.expect(child, "agent.parentId", view.at("run.leadId"))
		c.refused(400, "POST /agents", object{"workspaceId": workspace, "parentId": child.at("agent.id"), "name": "n", "role": "gate"}, "only a ROUTA")
		c.call(200, "POST /agents/"+child.at("agent.id")+"/messages", `{"text":"Look around"}`)
		state, err := c.svc.State(c.Context(), run)
		must(c, err)
		if last := state.Inbox.Last(func(*core.Message) bool { return true }); last.AgentID != child.at("agent.id") || last.Text != "Look around" {
			c.Errorf("the last message: %+v", last)
		}
		c.expect(c.call(200, "POST /agents/"+child.at("agent.id")+"/stop", nil), "agent.status", "CANCELLED")
		c.expect(c.call(200, "POST /runs/"+run+"/cancel", nil), "run.status", "CANCELLED")
	})
}

func TestAnsweringAPermissionRequest(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	run, id := c.plannedRun(workspace), ""
	c.asHost(run, func(state *core.State) error {
		id = state.Ask(state.Lead(), "Run make")
		return nil
	})
	c.refused(400, "POST /runs/"+run+"/permissions/"+id, `{}`, "allow")
	c.expect(c.call(200, "POST /runs/"+run+"/permissions/"+id, `{"allow":false}`), "agents.0.permission.allowed", "false")
}

func TestAgentsOutsideARunStopAtDepthTwo(t *testing.T) {
	onEachDatabase(t, func(c client) {
		request := object{"workspaceId": c.workspace(), "name": "n", "role": "routa"}
		for range 3 {
			request["parentId"] = c.call(201, "POST /agents", request).at("agent.id")
		}
		c.refused(400, "POST /agents", request, "maximum delegation depth (2) reached")
		agents := c.get("/agents")
		c.expect(agents, "agents.metadata.delegationDepth", "[0 1 2]")

		root, leaf := "/agents/"+agents.at("agents.0.id"), "/agents/"+agents.at("agents.2.id")
		c.expect(c.get(root+"/conversation"), "messages", "[]")
		c.expect(c.get(root+"/summary"), "summary.tasks", "[]")
		c.expect(c.call(200, "PATCH "+root, `{"name":"Lead"}`), "agent.name", "Lead")
		c.refused(409, "DELETE "+root, nil, "has a child")
		c.call(200, "DELETE "+leaf, nil)
		c.refused(404, "GET "+leaf, nil, "routa agent list")
	})
}

func TestAConversationIsReadFromItsEnd(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	run := c.plannedRun(workspace)
	agent := c.get("/runs/" + run).at("run.leadId")
	lease, err := c.svc.Acquire(t.Context(), run)
	must(t, err)
	var events []core.Event
	add := func(kind core.EventType, data core.Data) {
		events = append(events, core.Event{Type: kind, WorkspaceID: workspace, RunID: run, AgentID: agent, Data: data})
	}
	for turn := 1; turn <= 2; turn++ {
		add(core.AgentPrompted, core.Data{"turn": turn, "text": "ask"})
		add(core.AgentOutput, core.Data{"turn": turn, "text": "ans"})
		add(core.AgentOutput, core.Data{"turn": turn, "text": "wer"})
		for call := range 200 {
			for _, status := range []string{"pending", "completed"} {
				add(core.AgentToolCall, core.Data{"turn": turn, "toolCallId": strconv.Itoa(call), "title": strconv.Itoa(call), "status": status})
			}
		}
	}
	must(t, lease.Append(t.Context(), events...))
	for query, want := range map[string]string{
		"": "[ask answer ask answer]", "lastN=3": "[answer ask answer]", "startTurn=2": "[ask answer]", "endTurn=1&lastN=1": "[answer]",
		"lastN=2&includeToolCalls=true": "[198 [completed] 199 [completed]]",
	} {
		c.expect(c.get("/agents/"+agent+"/conversation?"+query), "messages.content", want)
	}
}
