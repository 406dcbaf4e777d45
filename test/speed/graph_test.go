package speed

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"routa/test/rig"
)

// node is a task of a graph. It waits only for earlier ones.
type node struct {
	work, check time.Duration
	after       []int
}

type graph []node

// shape chooses what task i of a graph waits for.
type shape func(random *rand.Rand, i, tasks int) []int

// chains run side by side, four tasks long.
func chains(_ *rand.Rand, i, _ int) []int {
	if i%4 == 0 {
		return nil
	}
	return []int{i - 1}
}

// fan has one task before all others, and one after them.
func fan(random *rand.Rand, i, tasks int) []int {
	if i == tasks-1 {
		return random.Perm(i)
	}
	return make([]int, min(i, 1))
}

// waves are four layers, in which a task waits for up to three of the two layers before.
func waves(random *rand.Rand, i, tasks int) (after []int) {
	width := (tasks + 3) / 4
	earlier := i / width * width
	reach := min(earlier, 2*width)
	for _, back := range random.Perm(reach)[:min(reach, 1+random.IntN(3))] {
		after = append(after, earlier-1-back)
	}
	return after
}

// tangle has no layers: a task waits for up to two from the first half of those before it.
func tangle(random *rand.Rand, i, _ int) []int { return random.Perm(i / 2)[:min(i/2, random.IntN(3))] }

func (b *bench) randomGraph(after shape, tasks int) graph {
	g := make(graph, tasks)
	for i := range g {
		g[i] = node{b.between(2*time.Second, 4*time.Second), b.between(200*time.Millisecond, time.Second), after(b.random, i, tasks)}
	}
	return g
}

// schedule plays the graph at no cost but its work and checks, with the longest remaining path first.
// It returns how long that takes, and the most slots that it uses at once.
func (g graph) schedule(slots int) (length time.Duration, widest int) {
	remaining := make([]time.Duration, len(g))
	var waiting []int
	for i, n := range slices.Backward(g) {
		remaining[i] += n.work + n.check
		for _, before := range n.after {
			remaining[before] = max(remaining[before], remaining[i])
		}
		waiting = append(waiting, i)
	}
	slices.SortFunc(waiting, func(i, j int) int { return cmp.Compare(remaining[j], remaining[i]) })

	ends, done := make([]time.Duration, len(g)), make([]bool, len(g))
	for running := []int{}; len(waiting)+len(running) > 0; {
		waiting = slices.DeleteFunc(waiting, func(i int) bool {
			starts := len(running) < slots && !slices.ContainsFunc(g[i].after, func(before int) bool { return !done[before] })
			if starts {
				ends[i], running = length+g[i].work+g[i].check, append(running, i)
			}
			return starts
		})
		widest = max(widest, len(running))
		slices.SortFunc(running, func(i, j int) int { return cmp.Compare(ends[i], ends[j]) })
		length, done[running[0]], running = ends[running[0]], true, running[1:]
	}
	return length, widest
}

// slowCheck passes, after a while, if the task's file is there.
func slowCheck(title string, d time.Duration) string {
	return fmt.Sprintf("sleep %.3f && test -f %s.txt", scaled(d, d/20).Seconds(), title)
}

// graphCase times a graph from its first delegation until the coordinator hears of its last landing.
type graphCase struct {
	shape        shape
	tasks, files int
	slots        int // 0 for as many as the critical path needs
}

func (c graphCase) measure(b *bench) {
	b.fillRepository(c.files)
	g := b.randomGraph(c.shape, scaled(c.tasks, 4))
	tasks, work := independent(len(g), ""), map[string]time.Duration{}
	for i, n := range g {
		tasks[i].Check, work[tasks[i].Title] = slowCheck(tasks[i].Title, n.check), n.work
		for _, before := range n.after {
			tasks[i].After = append(tasks[i].After, tasks[before].Title)
		}
	}
	floor, widest := g.schedule(cmp.Or(c.slots, len(g)))
	slots, floorIs := c.slots, "an ideal longest-path-first schedule"
	if slots == 0 {
		slots, floorIs = widest+2, "the critical path of work and checks" // two spare, since no task ends just on time
	}

	b.agentsStartIn(agentStart)
	b.Crafter = func(t *rig.Turn) {
		pause(t.Agent, work[t.Task.Title]-time.Since(t.Arrived))
		rig.Implement(t)
	}
	leads := b.hold(&b.Coordinator)
	lead := b.plan(leads, slots, tasks)
	pause(lead.Agent, thinking)
	began := lead.delegateAll()
	woken := leads.next()
	woken.requireLanded(len(tasks))
	b.print(row{
		what:   fmt.Sprintf("A graph of %d tasks, %d slots, %d files", len(g), slots, c.files),
		result: wall(woken.Arrived.Sub(began)), floor: wall(scaled(floor, floor/20)), floorIs: floorIs, goal: floors(1.10),
	})
}

func eightTogether(b *bench) {
	b.fillRepository(usualRepository)
	tasks := independent(8, "")
	for i := range tasks {
		tasks[i].Check = slowCheck(tasks[i].Title, 5*time.Second)
	}
	leads, crafters := b.hold(&b.Coordinator), b.hold(&b.Crafter)
	b.plan(leads, len(tasks), tasks).delegateAll()
	var finished []heldTurn
	for range tasks {
		turn := crafters.next()
		rig.Implement(turn.Turn)
		finished = append(finished, turn)
	}
	floor := timed(func() { b.Sh("cd .. && touch task-0.txt && " + tasks[0].Check) })

	began := time.Now()
	for _, turn := range finished {
		turn.end()
	}
	woken := leads.next()
	woken.requireLanded(len(tasks))
	b.print(row{
		what:   "Eight tasks finish together, 5 s checks: all landed",
		result: wall(woken.Arrived.Sub(began)), floor: wall(floor), floorIs: "one check", goal: floors(1.5),
	})
}
