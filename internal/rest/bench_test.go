package rest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"routa/internal/rest"
	"routa/internal/service"
)

// BenchmarkRoutes times routes over loopback. Health is the floor of a small one, and the query with its JSON that of a list.
func BenchmarkRoutes(b *testing.B) {
	for _, size := range []int{10, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			c := newClient(b)
			workspace, _ := c.project()
			run := c.plannedRun(workspace)
			view := c.get("/runs/" + run)
			ids := strings.NewReplacer("WS", workspace, "RUN", run, "AGENT", view.at("run.leadId"), "TASK", seedTasks(c, workspace, size))

			b.Run("floor: all tasks", func(b *testing.B) {
				defer reportCPU(b, cpuTime(b))
				for b.Loop() {
					tasks, _, err := c.svc.Tasks(b.Context(), service.Filter{WorkspaceID: workspace})
					must(b, err)
					must(b, json.NewEncoder(io.Discard).Encode(tasks))
				}
			})
			for line := range strings.Lines(strings.TrimSpace(benchedRoutes)) {
				route, body, _ := strings.Cut(strings.TrimSpace(line), "  ")
				b.Run(strings.ReplaceAll(route, "/", " "), func(b *testing.B) {
					c := c
					c.TB = b
					defer reportCPU(b, cpuTime(b))
					for b.Loop() {
						response := c.open(ids.Replace(route), ids.Replace(body))
						_, err := io.Copy(io.Discard, response.Body)
						if response.Body.Close(); err != nil || response.StatusCode >= 300 && response.StatusCode != http.StatusConflict {
							b.Fatal(response.Status, err)
						}
					}
				})
			}
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// reportCPU adds a figure that other work on the machine disturbs less. It counts the client too.
func reportCPU(b *testing.B, before time.Duration) {
	b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
}

// Those that add records come last. A DELETE is refused, after its whole search.
const benchedRoutes = `
GET /health
GET /tasks?workspaceId=WS
GET /tasks?workspaceId=WS&limit=100
GET /tasks?limit=100
GET /tasks?workspaceId=WS&status=BLOCKED
GET /tasks?status=BLOCKED
GET /tasks?workspaceId=WS&runId=RUN
GET /tasks/ready?workspaceId=WS
GET /tasks/ready?workspaceId=WS&limit=100
GET /tasks/TASK
GET /notes?workspaceId=WS
GET /notes?workspaceId=WS&limit=100
GET /notes?limit=100
GET /notes?workspaceId=WS&runId=RUN
GET /notes/WS/spec
GET /agents?workspaceId=WS
GET /agents/AGENT
GET /agents/AGENT/summary
GET /agents/AGENT/conversation
GET /workspaces
GET /workspaces/WS
GET /runs?workspaceId=WS
GET /runs/RUN
GET /runs/RUN/plan
GET /runs/RUN/receipts
GET /runs/RUN/diff
GET /runs/RUN/report
GET /specialists?workspaceId=WS
GET /providers
GET /openapi.json
PATCH /workspaces/WS  {"title":"t"}
PATCH /tasks/TASK  {"scope":"s"}
DELETE /tasks/TASK
PUT /notes/WS/n  {"content":"c"}
POST /notes/WS/n/append  {"content":"c"}
POST /agents/AGENT/messages  {"text":"t"}
POST /tasks  {"workspaceId":"WS","title":"t","objective":"o"}
POST /agents  {"workspaceId":"WS","name":"n","role":"GATE"}
POST /runs  {"workspaceId":"WS","prompt":"p"}`

// seedTasks adds tasks, of which every second depends on the one before, and returns the last that another depends on.
func seedTasks(c client, workspace string, count int) (id string) {
	for i := range count {
		request := service.NewTask{
			Title: fmt.Sprint("Export part ", i), Objective: strings.Repeat("Write the rows as CSV. ", 6), Scope: "src/export",
			AcceptanceCriteria: []string{"Commas are quoted", "The header comes first"}, VerificationCommands: []string{"make test"},
		}
		if i%2 == 1 {
			request.Dependencies = []string{id}
		}
		task, err := c.svc.CreateTask(c.Context(), service.Place{WorkspaceID: workspace}, request)
		must(c, err)
		if i%2 == 0 {
			id = task.ID
		}
	}
	return id
}

// BenchmarkFirstRequest times making a Handler and its first answer, which for all but health builds the routes.
func BenchmarkFirstRequest(b *testing.B) {
	c := newClient(b)
	for _, path := range []string{"health", "workspaces"} {
		b.Run(path, func(b *testing.B) {
			request := httptest.NewRequest(http.MethodGet, "http://localhost/api/"+path, nil)
			request.Header.Set("Authorization", "Bearer "+c.token)
			for b.Loop() {
				rest.Handler(c.svc, rest.Options{}).ServeHTTP(httptest.NewRecorder(), request)
			}
		})
	}
}
