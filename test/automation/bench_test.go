package automation

import (
	"fmt"
	"strings"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func BenchmarkSteps(b *testing.B) {
	for _, steps := range []int{10, 200} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			r := rig.New(b)
			r.Crafter = writeAndSay
			var text strings.Builder
			for i := range steps {
				fmt.Fprintf(&text, "- {name: s%d, specialist: crafter}\n", i)
			}
			file := write(r, "name: Long\nsteps:\n"+text.String())
			for b.Loop() {
				r.Routa(0, "workflow", "run", file)
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*steps), "ms/step")
		})
	}
}

func BenchmarkBackgroundTasks(b *testing.B) {
	for _, tasks := range []int{1, 50} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			r := newRig(b, storetest.Database{Driver: "sqlite", Path: b.TempDir() + "/routa.db"})
			r.Crafter = writeAndSay
			s := serve(r)
			request := rig.Object{"workspaceId": s.workspace(true), "prompt": "Work", "agentId": "crafter"}
			for b.Loop() {
				queued := make([]task, tasks)
				for i := range queued {
					queued[i] = taskIn(s.call(201, "POST", "/background-tasks", request))
				}
				for _, t := range queued {
					s.awaitTask(t, "COMPLETED")
				}
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*tasks), "ms/task")
		})
	}
}
