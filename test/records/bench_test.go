package records

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"routa/internal/service"
	"routa/test/rig"
)

// BenchmarkCommands times whole processes. The floor is --version.
func BenchmarkCommands(b *testing.B) {
	for _, size := range []int{10, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			r := rig.New(b)
			done := r.Run(0)
			seedTasks(r, done.Run.WorkspaceID, size)
			ids := strings.NewReplacer("RUN", done.Run.ID, "TASK", done.Tasks[0].ID, "AGENT", done.Agents[1].ID)
			for _, line := range []string{
				"--version", "task list", "task list --json", "task list --limit 100", "task list --ready", "task list --run RUN", "task get TASK",
				"agent list", "agent status AGENT", "agent summary AGENT", "agent conversation AGENT", "note list", "note list --json", "note get spec",
				"workspace list", "workspace get", "specialist list", "provider list", "run list", "status", "__complete task get a",
				"token", "note put n text", "note append n text", "task create --title t --objective o", "agent create --name n --role gate",
			} {
				b.Run(line, func(b *testing.B) {
					var cpu time.Duration
					for b.Loop() {
						command := r.Command(strings.Fields(ids.Replace(line))...)
						if err := command.Run(); err != nil {
							b.Fatal(err)
						}
						cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
					}
					b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
				})
			}
		})
	}
}

func seedTasks(r *rig.Rig, workspaceID string, count int) {
	svc, err := service.Open(r.Context(), r.RoutaHome, service.Database{Path: r.RoutaHome + "/routa.db"})
	if err != nil {
		r.Fatal(err)
	}
	defer svc.Close()
	for i := range count {
		_, err := svc.CreateTask(r.Context(), service.Place{WorkspaceID: workspaceID}, service.NewTask{
			Title: fmt.Sprint("Export part ", i), Objective: strings.Repeat("Write the rows as CSV. ", 6), Scope: "src/export",
			AcceptanceCriteria: []string{"Commas are quoted", "The header comes first"}, VerificationCommands: []string{"make test"},
		})
		if err != nil {
			r.Fatal(err)
		}
	}
}
