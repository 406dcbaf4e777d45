package speed

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"routa/test/rig"
)

// soak keeps some fifty agents coming and going on one server, and watches what it holds.
func soak(b *bench, length time.Duration) {
	runs := scaled(12, 2)
	b.fillRepository(300)
	b.must(os.Mkdir(b.Dir+"/tmp", 0o700))
	b.Env = append(b.Env, "TMPDIR="+b.Dir+"/tmp")
	tasks := independent(8, "")
	for i := 4; i < len(tasks); i++ {
		tasks[i].After = []string{tasks[i-4].Title}
	}
	b.Spec, b.Crafter = rig.Spec(tasks...), b.chatter()
	s := b.serve("--workers", fmt.Sprint(2*runs))
	workspace := s.workspace(b.Repo)
	events, g := s.follow("workspaceId="+workspace), newGauges(b, pidOf(s.Process))

	live, ended := map[string]time.Time{}, map[string]int{} // a live run may have a time to be cancelled at
	end, tick, sample := time.Now().Add(length), time.Tick(scaled(3*time.Second, breather/5)), time.Tick(length/30)
	for time.Now().Before(end) || len(live) > 0 {
		select {
		case e, open := <-events:
			switch status := e.Data.Status; {
			case !open:
				b.Fatal("the event stream has ended")
			case e.Type == "RUN_STATUS_CHANGED" && !slices.Contains([]string{"PLANNING", "AWAITING_APPROVAL", "RUNNING"}, status):
				if ended[status]++; status != "COMPLETED" && status != "CANCELLED" {
					b.Errorf("a run has stopped: %.600s", s.send("GET", "/api/runs/"+e.RunID, ""))
				}
				delete(live, e.RunID)
			}
		case now := <-tick:
			for id, cancelAt := range live {
				if !cancelAt.IsZero() && now.After(cancelAt) {
					s.send("POST", "/api/runs/"+id+"/cancel", "{}")
					live[id] = time.Time{}
				}
			}
			if len(live) < runs && now.Before(end) {
				var cancelAt time.Time
				if !*quick && b.random.IntN(5) == 0 {
					cancelAt = now.Add(b.between(0, 2*shortestTurn-10*time.Second)) // before it can complete
				}
				live[s.startRun(workspace, 4)] = cancelAt
			}
			if now.After(end.Add(5 * longestTurn)) {
				b.Fatalf("these runs do not end: %v", live)
			}
		case now := <-sample:
			if now.Before(end) {
				g.sample()
			}
		}
	}
	time.Sleep(scaled(5*time.Second, 0))
	g.compare()
	_, warnings, _ := strings.Cut(s.Output(), "\n")
	fmt.Printf("\nRuns: %v. Agent processes: %d.\n%s", ended, len(b.Agents()), warnings)
}

const shortestTurn, longestTurn = 20 * time.Second, 60 * time.Second

// chatter is an implementor that speaks twice a second, and uses a tool now and then.
func (b *bench) chatter() func(*rig.Turn) {
	var drawing sync.Mutex
	random, sentence := rand.New(rand.NewPCG(b.random.Uint64(), 0)), b.prose(80)
	return func(t *rig.Turn) {
		drawing.Lock()
		length := shortestTurn + time.Duration(random.Int64N(int64(longestTurn-shortestTurn)))
		drawing.Unlock()
		t.Sh("echo begun > " + t.Task.Title + ".txt")
		for i := range scaled(int(length/breather), 1) {
			select {
			case <-time.After(breather):
			case <-t.Gone:
				return
			case <-t.Cancelled:
				t.Result["stopReason"] = "cancelled"
				return
			}
			if t.Say(sentence); i%20 == 0 {
				useTool(t.Agent, i)
				t.Try("append_to_note", rig.Object{"noteId": "task-" + t.Task.ID, "content": sentence}) // the run may just have been cancelled
			}
		}
		t.Try("report_to_parent", rig.Object{"success": true, "summary": sentence})
	}
}

func useTool(a *rig.Agent, number int) {
	a.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": fmt.Sprint(number), "title": "make test", "kind": "execute", "status": "completed"})
}

// The last two grow with the records: the repository keeps each run's commits.
var gaugeNames = []string{"Agents", "Memory MB", "Descriptors", "Processes", "Checkouts MB", "% of a core", "Database MB", "Repository MB"}

// gauges are a series of readings of a server, each in the order of gaugeNames.
type gauges struct {
	*bench
	server      pid
	began, last time.Time
	cpu         time.Duration
	series      [][]float64
}

func newGauges(b *bench, server pid) *gauges {
	g := &gauges{bench: b, server: server, began: time.Now(), last: time.Now(), cpu: server.cpuWithChildren()}
	fmt.Printf("\nSoak on %s. Checkouts are all in Routa's home and temporary folder but the database. CPU includes git.\n", b.db.Driver)
	printGauges("", "%14s", gaugeNames)
	printGauges("Before", "%14.1f", g.read())
	return g
}

func printGauges[T any](label, format string, values []T) {
	fmt.Printf("%-14s", label)
	for _, value := range values {
		fmt.Printf(format, value)
	}
	fmt.Println()
}

func (g *gauges) read() []float64 {
	agents := slices.DeleteFunc(g.Agents(), func(a *rig.Agent) bool {
		select {
		case <-a.Gone:
			return true
		default:
			return false
		}
	})
	memory, descriptors := g.server.footprint()
	used, spell := g.server.cpuWithChildren()-g.cpu, time.Since(g.last)
	g.cpu, g.last = g.cpu+used, time.Now()
	isDatabase := func(path string) bool { return strings.HasPrefix(path, g.db.Path) }
	isOther := func(path string) bool { return !isDatabase(path) }
	return []float64{
		float64(len(agents)), float64(memory) / 1e6, float64(descriptors), float64(len(g.server.family())),
		diskUse(g.RoutaHome, isOther) + diskUse(g.Dir+"/tmp", isOther), 100 * used.Seconds() / spell.Seconds(),
		diskUse(g.RoutaHome, isDatabase), diskUse(g.Repo+"/.git", isOther),
	}
}

func (g *gauges) sample() {
	g.series = append(g.series, g.read())
	printGauges(time.Since(g.began).Round(time.Second).String(), "%14.1f", g.series[len(g.series)-1])
}

// compare sets the first third beside the last, and then shows what is left when every run has ended.
func (g *gauges) compare() {
	third := max(1, len(g.series)/3)
	var first, last, ratio []float64
	for i := range gaugeNames {
		var column []float64
		for _, reading := range g.series {
			column = append(column, reading[i])
		}
		first, last = append(first, median(column[:third])), append(last, median(column[len(column)-third:]))
		ratio = append(ratio, last[i]/first[i])
	}
	printGauges("After", "%14.1f", g.read())
	fmt.Println("\nMedians")
	printGauges("First third", "%14.1f", first)
	printGauges("Last third", "%14.1f", last)
	printGauges("Last ÷ first", "%14.2f", ratio)
}

// diskUse is in megabytes.
func diskUse(root string, counts func(path string) bool) (size float64) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !counts(path) {
			return nil // what goes meanwhile takes no room
		}
		if info, err := entry.Info(); err == nil {
			size += float64(info.Size()) / 1e6
		}
		return nil
	})
	return size
}
