package speed

import (
	"fmt"
	"os"
	"time"
)

const librariesAlone = "our libraries alone"

// startToHealthy starts on a database that has been served before.
func startToHealthy(b *bench) {
	b.serve().stop()
	var took, floor samples
	for range scaled(11, 1) {
		var s server
		took = append(took, timed(func() { s = b.serve(); s.send("GET", "/api/health", "") }))
		s.stop()
		floor = append(floor, timed(func() { s = b.serveFloor(); s.send("GET", "/api/health", "") }))
		s.Signal(os.Kill)
	}
	b.print(row{what: "Start to healthy", result: wall(took.median()), floor: wall(floor.median()), floorIs: librariesAlone, goal: wall(50 * time.Millisecond)})
}

func idle(b *bench) {
	s, floor, spell := b.serve(), b.serveFloor(), scaled(4*time.Second, breather/5)
	host := pidOf(s.Process)
	rest := func(when string) {
		time.Sleep(spell / 4)
		before := host.cpu()
		took := timed(func() { time.Sleep(spell) })
		b.print(row{what: "Idle server, " + when, result: ofACore(100 * (host.cpu() - before).Seconds() / took.Seconds()), goal: ofACore(2)})
		b.print(row{
			what:   "Idle server, " + when + ": resident",
			result: megabytes(host.memory("Rss")), floor: megabytes(pidOf(floor.Process).memory("Rss")), floorIs: librariesAlone, goal: megabytes(35e6),
		})
		b.print(row{what: "The same, without the pages of the binary", result: megabytes(host.memory("Anonymous"))})
	}
	s.send("GET", "/api/health", "")
	floor.send("GET", "/api/health", "")
	rest("fresh")
	workspace := s.workspace(b.Repo)
	events := s.follow("workspaceId=" + workspace)
	s.startRun(workspace, 1)
	b.awaitCompleted(events, 1)
	rest("after a run")
}

func fiftyAgents(b *bench) {
	b.fillRepository(300)
	leads, crafters, s := b.hold(&b.Coordinator), b.hold(&b.Crafter), b.serve()
	tasks := independent(scaled(50, 2), "")
	s.startRun(s.workspace(b.Repo), len(tasks))
	approved(leads, tasks).delegateAll()
	for range tasks {
		crafters.next().Say(b.prose(2000))
	}
	time.Sleep(breather)
	memory, _ := pidOf(s.Process).footprint()
	b.print(row{what: fmt.Sprintf("%d live agents: Routa's processes, shared pages once", len(tasks)), result: megabytes(memory), goal: megabytes(120e6)})
}

func installSize(b *bench) {
	size := func(path string) amount {
		info, err := os.Stat(path)
		b.must(err)
		return megabytes(int(info.Size()))
	}
	b.print(row{what: "Install, stripped", result: size(*binary), floor: size(*floorBinary), floorIs: librariesAlone + ", with most of their code dropped", goal: megabytes(40e6)})
}
