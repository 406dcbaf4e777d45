package flow

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"routa/test/rig"
)

// BenchmarkRun times whole runs with instant agents, which leaves Routa's own share, and git's.
func BenchmarkRun(b *testing.B) {
	for _, size := range []int{4, 40, 200} {
		b.Run(fmt.Sprint(size, "tasks"), func(b *testing.B) {
			var tasks []rig.Task
			for i := range size {
				tasks = append(tasks, rig.Task{Title: fmt.Sprint("t", i)})
			}
			var took time.Duration
			var peak float64
			for b.Loop() {
				r := rig.New(b)
				r.Spec = rig.Spec(tasks...)
				var measuring sync.Once
				var host *rig.Process
				started := make(chan struct{})
				r.Crafter = func(turn *rig.Turn) {
					if turn.Task.Title == tasks[size-1].Title {
						<-started
						measuring.Do(func() { peak = max(peak, megabytes(host.Cmd.Process.Pid, r.Agents())) })
					}
					rig.Implement(turn)
				}
				began := time.Now()
				host = r.StartRun()
				close(started)
				host.Wait(0)
				took += time.Since(began)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took.Seconds()/float64(b.N), "s/run")
			b.ReportMetric(peak, "MB")
		})
	}
}

// megabytes adds up the host and the wardens of its live agents, with shared pages counted once.
func megabytes(host int, agents []*rig.Agent) float64 {
	field := func(pid int, file, name string) (value int) {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		_, rest, _ := strings.Cut(string(text), "\n"+name+":")
		_, _ = fmt.Sscan(rest, &value) // zero for a process that is gone
		return value
	}
	total := field(host, "smaps_rollup", "Pss")
	for _, agent := range agents {
		total += field(field(agent.PID, "status", "PPid"), "smaps_rollup", "Pss")
	}
	return float64(total) / 1024
}
