package speed

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"routa/test/rig"
)

// chunks has an agent write all its lines at once, and waits until an SSE client has the last.
func chunks(b *bench) {
	type update struct {
		Method string
		Params struct {
			Update struct{ Content struct{ Text string } }
		}
	}
	leads, s := b.hold(&b.Coordinator), b.serve()
	workspace, host := s.workspace(b.Repo), pidOf(s.Process)
	events := s.follow("workspaceId=" + workspace)
	s.startRun(workspace, 1)
	agent, count := leads.next(), scaled(20_000, 100)

	var took, used, floor samples
	for range scaled(5, 1) {
		var lines strings.Builder
		unread := 0
		for range count {
			text := b.prose(10 + b.random.IntN(30))
			unread += len(text)
			fmt.Fprintf(&lines, `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":%q,"update":`+
				`{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":%q}}}}`+"\n", agent.SessionID, text)
		}
		floor = append(floor, timed(func() {
			for line := range strings.Lines(lines.String()) {
				rig.Decode[update](line)
			}
		}))
		before := host.cpu()
		took = append(took, timed(func() {
			for agent.Raw(lines.String()); unread > 0; {
				if e := rig.Await(b, events, "the agent's words"); e.Type == "AGENT_OUTPUT" {
					unread -= len(e.Data.Text)
				}
			}
		}))
		used = append(used, host.cpu()-before)
	}
	r := row{
		what:   fmt.Sprintf("%d chunks from an agent to a client, stored", count),
		result: wall(took.median()), floor: wall(floor.median()), floorIs: "decoding the same lines", goal: wall(200 * time.Millisecond),
	}
	b.print(r)
	r.result, r.goal = cpu(used.median()), cpu(250*time.Millisecond)
	b.print(r)
}

func readingANote(b *bench) {
	leads, content := b.hold(&b.Coordinator), b.prose(2000)
	host := b.StartRun()
	tools := b.toolsOf(leads.next().Agent)
	tools.call("create_note", rig.Object{"noteId": "n", "title": "Note", "content": content})
	rig.Contains(b, tools.call("read_note", rig.Object{"noteId": "n"}), content[:5])
	floor := b.serveFloor()
	floor.header = tools.header

	var used, least samples
	for range scaled(5, 1) {
		used = append(used, pidOf(host).cpuOfEach(func() { tools.call("read_note", rig.Object{"noteId": "n"}) }))
		least = append(least, pidOf(floor.Process).cpuOfEach(func() { floor.call("echo", rig.Object{"content": content}) }))
	}
	b.print(row{
		what:   "Reading a 2 KB note over MCP",
		result: cpu(used.median()), floor: cpu(least.median()), floorIs: "an echo tool on the same library", goal: cpu(250 * time.Microsecond),
	})
}

func (p pid) cpuOfEach(call func()) time.Duration {
	calls, before := scaled(300, 3), p.cpu()
	for range calls {
		call()
	}
	return (p.cpu() - before) / time.Duration(calls)
}

func toolLists(b *bench) {
	sizes := make(chan row, 100)
	for _, role := range []*func(*rig.Turn){&b.Coordinator, &b.Crafter, &b.Gate, &b.Developer} {
		play := *role
		*role = func(t *rig.Turn) {
			if t.Number == 1 {
				var response struct{ Result json.RawMessage }
				t.MCP("tools/list", rig.Object{}, &response)
				goal := 6_000
				if t.Role == "ROUTA" {
					goal = 10_000
				}
				sizes <- row{what: "The tool list of a " + t.Role, result: kilobytes(len(response.Result)), goal: kilobytes(goal)}
			}
			play(t)
		}
	}
	b.Run(0)
	b.Run(0, "--specialist", "developer")
	for len(sizes) > 0 {
		b.print(<-sizes)
	}
}

// addTasks adds tasks that are in no run. Every second one depends on the one before, and the last of those is returned.
func (b *bench) addTasks(s server, workspace string, count int) (id string) {
	for i := range count {
		task := rig.Object{
			"workspaceId": workspace, "title": fmt.Sprint("Part ", i), "objective": b.prose(50 + b.random.IntN(200)), "scope": "src/export",
			"acceptanceCriteria": []string{b.prose(25), b.prose(25)}, "verificationCommands": []string{"make test"},
		}
		if i%2 == 1 {
			task["dependencies"] = []string{id}
		}
		if created := s.send("POST", "/api/tasks", encode(task)); i%2 == 0 {
			id = idIn(created)
		}
	}
	return id
}

// listing reads tasks with a command while there are few, and over REST when there are many.
func listing(b *bench) {
	s, db := b.serve(), b.openDatabase()
	workspace, few, many, rounds := s.workspace(b.Repo), 20, scaled(10_000, 30), scaled(15, 1)
	b.addTasks(s, workspace, few)
	took, floor := inTurns(rounds, func() { b.command("task", "list") }, func() { b.command("--version") })
	b.print(row{what: fmt.Sprintf("routa task list, of %d", few), result: took, floor: floor, floorIs: "routa --version", goal: wall(20 * time.Millisecond)})

	b.addTasks(s, workspace, many-few)
	query := func(limit int) string {
		rows, err := db.Query("SELECT data FROM tasks WHERE workspace_id = $1 ORDER BY position LIMIT $2", workspace, limit)
		b.must(err)
		defer rows.Close()
		tasks := make([]string, limit)
		for i := 0; rows.Next(); i++ {
			b.must(rows.Scan(&tasks[i]))
		}
		b.must(rows.Err())
		return "[" + strings.Join(tasks, ",") + "]"
	}
	for _, list := range []struct {
		count int
		limit string
		goal  time.Duration
	}{{many, "", 100 * time.Millisecond}, {100, "&limit=100", 5 * time.Millisecond}} {
		took, floor = inTurns(rounds, func() { s.send(http.MethodGet, "/api/tasks?workspaceId="+workspace+list.limit, "") }, func() { query(list.count) })
		b.print(row{
			what:   fmt.Sprintf("Listing %d of %d tasks over REST", list.count, many),
			result: took, floor: floor, floorIs: "the query, and joining its rows' JSON", goal: wall(list.goal),
		})
	}
}

// eventDelay times a write until an SSE client hears of it, from the server itself and from another process.
func eventDelay(b *bench) {
	s := b.serve()
	workspace := s.workspace(b.Repo)
	events := s.follow("workspaceId=" + workspace)
	for _, door := range []struct {
		name  string
		write func(text string)
	}{
		{"REST", func(text string) { s.send("PUT", "/api/notes/"+workspace+"/n", encode(rig.Object{"content": text})) }},
		{"CLI", func(text string) { b.command("note", "put", "n", text) }},
	} {
		var heard, written samples
		for range scaled(15, 1) {
			text, began := b.prose(100), time.Now()
			door.write(text)
			written = append(written, time.Since(began))
			for rig.Await(b, events, "the event").Type != "NOTE_UPDATED" {
			}
			heard = append(heard, time.Since(began))
		}
		b.print(row{what: "A write by " + door.name + " to its event over SSE", result: wall(heard.median()), floor: wall(written.median()), floorIs: "the write"})
	}
}
