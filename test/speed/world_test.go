package speed

import (
	"fmt"
	"strings"

	"routa/test/rig"
)

// size says how much a world holds.
type size struct {
	Files, Tasks, Runs, TasksOfRun, Messages, DiffLines, NoteBytes int
}

var (
	small = size{Files: 30, Tasks: 10, Runs: 2, TasksOfRun: 10, Messages: 10, DiffLines: 50, NoteBytes: 2_000}
	large = size{Files: usualRepository, Tasks: 10_000, Runs: 100, TasksOfRun: 900, Messages: 10_000, DiffLines: 5_000, NoteBytes: 1_000_000}
)

// world is a server in use. In its one hosted run a task has landed, and the coordinator and a second
// implementor are in a turn. It has no room for more, so whatever else is started only queues.
type world struct {
	*bench
	server        server
	lead, crafter client
	names         *strings.Replacer
}

func newWorld(b *bench, n size) *world {
	b.fillRepository(n.Files)
	leads, crafters, s := b.hold(&b.Coordinator), b.hold(&b.Crafter), b.serve("--workers", "1")
	workspace, tasks := s.workspace(b.Repo), independent(n.TasksOfRun, "")
	run := s.startRun(workspace, 1)
	lead := approved(leads, tasks)
	lead.Delegate("task-0", "CRAFTER", "immediate")
	lead.end()

	first := crafters.next()
	for i := range n.Messages / 2 {
		useTool(first.Agent, i)
		first.Say(b.prose(60))
	}
	first.Sh(fmt.Sprintf(`seq %d | sed 's/.*/if total := sum(items[&], "net"); total > limit {/' > large.go`, n.DiffLines))
	rig.Implement(first.Turn)
	first.end()
	lead = leads.next()
	lead.requireLanded(1)
	lead.Delegate("task-1", "CRAFTER", "immediate")
	second, note := crafters.next(), b.prose(n.NoteBytes)
	lead.Call("create_note", rig.Object{"noteId": "n", "title": "Note", "content": note})
	lead.Call("create_note", rig.Object{"noteId": "blocks", "title": "Blocks", "content": rig.Spec(rig.Task{Title: "more"})})

	for range n.Runs - 1 {
		s.startRun(workspace, 1)
	}
	task := b.addTasks(s, workspace, n.Tasks)
	s.send("PUT", "/api/notes/"+workspace+"/the-last-write", `{"content":"Done"}`)
	b.Write(b.Dir+"/spec.md", rig.Spec(tasks...))
	b.Write(b.Dir+"/workflow.yaml", workflowOf(min(n.TasksOfRun, 200)))
	return &world{b, s, b.toolsOf(lead.Agent), b.toolsOf(second.Agent), strings.NewReplacer(
		"$WS", workspace, "$RUN", run, "$TASK", task, "$LANDED", first.Task.ID, "$AGENT", first.AgentID, "$BUSY", second.AgentID,
		"$SPEC", encode(rig.Spec(tasks...)), "$NOTE", strings.Trim(encode(note), `"`), "$OTHER", encode(b.prose(n.NoteBytes)),
	)}
}
