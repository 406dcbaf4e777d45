package browser

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"routa/test/rig"
)

// measure reports the median time from the start of a navigation until the page has been painted
// and its scripts have run, the server's part of that, and the processor time of the page's thread.
func (b *tab) measure(bench *testing.B, name, path string) {
	bench.Run(name, func(bench *testing.B) {
		var usable, served, worked []float64
		b.threadTime() // from now on, it counts from each navigation
		for bench.Loop() {
			b.visit(path)
			times := eval[[2]float64](b, `new Promise(done => new PerformanceObserver(list => {
				const load = performance.getEntriesByType("navigation")[0];
				done([Math.max(load.loadEventEnd, list.getEntries().at(-1).startTime), load.responseEnd - load.requestStart])
			}).observe({type: "paint", buffered: true}))`)
			usable, served, worked = append(usable, times[0]), append(served, times[1]), append(worked, b.threadTime())
		}
		bench.ReportMetric(0, "ns/op")
		for unit, values := range map[string][]float64{"usable-ms": usable, "server-ms": served, "page-cpu-ms": worked} {
			bench.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
		}
	})
}

func (b *tab) threadTime() (milliseconds float64) {
	_, enabling := chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{})
	result, err := chromedp.Call(b.ctx, performance.GetMetrics, struct{}{})
	if err := cmp.Or(enabling, err); err != nil {
		b.Fatal(err)
	}
	return 1000 * result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })].Value
}

func BenchmarkRunPage(bench *testing.B) {
	r := rig.New(bench)
	r.Spec = rig.Spec(rig.Task{Title: "large", Check: "true"})
	r.Crafter = func(turn *rig.Turn) {
		for i := range 5000 {
			toolCall(turn, fmt.Sprint(i), "go test ./...", "completed", "ok")
			turn.Say(fmt.Sprintf("Step **%d** passes, so I go on to `the next`.", i))
		}
		turn.Sh(`for i in $(seq 5000); do echo "	if total := sum(items[$i], \"net\"); total > limit { // step $i"; done > large.go`)
		turn.Report(true, "Done")
	}
	s := serve(r)
	b, large := s.browse(), "/runs/"+s.start("Large", true).Run.ID
	b.visit(large + "/tasks")
	b.see("Review and apply")

	var tasks []rig.Task
	for i := range 200 {
		if tasks = append(tasks, rig.Task{Title: fmt.Sprint("task", i)}); i >= 20 {
			tasks[i].After = []string{tasks[i-20].Title, tasks[(i-20)/2].Title}
		}
	}
	r.Spec = rig.Spec(tasks...)
	wide := "/runs/" + s.start("Wide", false).Run.ID
	b.visit(wide + "/plan")
	b.see("Approve this plan?")

	b.measure(bench, "floor", "/workspaces")
	b.measure(bench, "tasks-200-plan", wide+"/plan")
	b.measure(bench, "tasks-200-board", wide+"/tasks")
	b.measure(bench, "tasks-200-graph", wide+"/tasks?view=graph")
	b.measure(bench, "messages-10000", large+"/agents/"+rig.Decode[rig.View](s.call("GET", "/api"+large, nil)).Tasks[0].AssignedTo)
	b.measure(bench, "messages-10000-timeline", large+"/timeline")
	b.measure(bench, "diff-5000", large+"/review")
}

// BenchmarkStreaming reports the gaps between frames while eight agents each say 50 words a second.
func BenchmarkStreaming(bench *testing.B) {
	r, talking := rig.New(bench), make(chan string, 8)
	r.Configure("limits: {parallel: 8}\n")
	var tasks []rig.Task
	for i := range 8 {
		tasks = append(tasks, rig.Task{Title: fmt.Sprint("task", i)})
	}
	r.Spec = rig.Spec(tasks...)
	r.Crafter = func(turn *rig.Turn) {
		talking <- turn.AgentID
		for i, pace := 0, time.Tick(20*time.Millisecond); ; i++ {
			rig.Receive(turn.Agent, pace)
			if turn.Say("word "); i%100 == 0 {
				toolCall(turn, fmt.Sprint(i), "go test ./...", "completed", "ok")
			}
		}
	}
	s := serve(r)
	b, path := s.browse(), "/runs/"+s.start("Talk", true).Run.ID+"/agents/"
	var agentID string
	for range tasks {
		agentID = rig.Await(bench, talking, "a crafter")
	}
	b.visit(path + agentID)
	var gaps []float64
	for bench.Loop() {
		gaps = append(gaps, eval[[]float64](b, `(async () => { const gaps = []; let last = await new Promise(requestAnimationFrame);
			while (gaps.length < 60) { const now = await new Promise(requestAnimationFrame); gaps.push(now - last); last = now } return gaps })()`)...)
	}
	slices.Sort(gaps)
	bench.ReportMetric(0, "ns/op")
	bench.ReportMetric(gaps[len(gaps)/2], "median-frame-ms")
	bench.ReportMetric(gaps[len(gaps)*99/100], "p99-frame-ms")
}
