package speed

import (
	"fmt"
	"strings"
	"time"

	"routa/test/rig"
)

// These measures have instant agents and a small repository, which leaves Routa's own share, and git's.

func (b *bench) finish(args ...string) time.Duration { return timed(func() { b.command(args...) }) }

func (b *bench) runTasks(count int) time.Duration {
	b.Spec = rig.Spec(independent(count, "")...)
	return b.finish("-p", "Build the sample", "--yes")
}

func coordinatorTurns(tasks int) func(*bench) {
	return func(b *bench) {
		b.runTasks(scaled(tasks, 2))
		b.print(row{what: fmt.Sprintf("Coordinator turns in a run of %d tasks", tasks), result: amount{float64(len(b.Turns("ROUTA"))), "turns"}, goal: amount{4, "turns"}})
	}
}

// printEach shows the cost of one of many, which stays the same if the whole grows no faster than the job.
func (b *bench) printEach(what string, count int, took time.Duration) {
	b.clone("agent", "coordinator")
	var floor samples
	for range scaled(5, 1) {
		floor = append(floor, timed(func() { b.Sh(landingByHand) }))
	}
	b.print(row{
		what:   fmt.Sprintf("Each of %d %s (%v in all)", count, what, wall(took)),
		result: wall(took / time.Duration(count)), floor: wall(floor.median()), floorIs: "one landing's git commands",
	})
}

func wholeRun(tasks int) func(*bench) {
	return func(b *bench) {
		count := scaled(tasks, 2)
		b.printEach("tasks in a whole run", count, b.runTasks(count))
		b.print(row{what: "routa apply of that run", result: wall(b.finish("apply"))})
	}
}

func writeAndSay(t *rig.Turn) {
	t.Sh("date +%N > " + t.AgentID + ".txt")
	t.Say("Done")
}

func workflowOf(steps int) string {
	var text strings.Builder
	for i := range steps {
		fmt.Fprintf(&text, "- {name: step%d, specialist: crafter}\n", i)
	}
	return "name: Long\nsteps:\n" + text.String()
}

func workflow(steps int) func(*bench) {
	return func(b *bench) {
		count := scaled(steps, 2)
		b.Crafter = writeAndSay
		b.Write(b.Dir+"/workflow.yaml", workflowOf(count))
		b.printEach("steps of a workflow", count, b.finish("workflow", "run", b.Dir+"/workflow.yaml"))
	}
}

func background(tasks int) func(*bench) {
	return func(b *bench) {
		b.Crafter = writeAndSay
		s, count := b.serve(), scaled(tasks, 2)
		workspace := s.workspace(b.Repo)
		events := s.follow("workspaceId=" + workspace)
		b.printEach("background tasks", count, timed(func() {
			for range count {
				s.send("POST", "/api/background-tasks", encode(rig.Object{"workspaceId": workspace, "prompt": "Work", "agentId": "crafter"}))
			}
			b.awaitCompleted(events, count)
		}))
	}
}
