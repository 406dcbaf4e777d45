package interop

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

// peer is `routa server`, as another agent sees it.
type peer struct {
	*rig.Process
	r                   *rig.Rig
	URL, token, version string
	query               string
}

func serve(r *rig.Rig) *peer {
	r.Routa(0, "workspace", "get") // makes the repository's
	p := &peer{r: r, version: "1.0", token: strings.TrimSpace(r.Routa(0, "token").Stdout), Process: r.Start("server", "--port", "0", "--json")}
	p.AwaitOutput(`{"database":`)
	must(r, json.NewDecoder(strings.NewReader(p.Output())).Decode(p))
	return p
}

var web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: rig.Patience}

func (p *peer) post(method string, params rig.Object) (status int, body io.Reader) {
	request, err := http.NewRequest(http.MethodPost, p.URL+"/api/a2a/rpc"+p.query, strings.NewReader(asJSON(rig.Object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})))
	must(p.r, err)
	request.Header = http.Header{"Authorization": {"Bearer " + p.token}, "A2a-Version": strings.Fields(p.version), "Accept": {"application/json"}}
	response, err := web.Do(request)
	must(p.r, err)
	p.r.Cleanup(func() { response.Body.Close() })
	return response.StatusCode, response.Body
}

type answer[T any] struct {
	Result T
	Error  struct {
		Code    int
		Message string
	}
}

func try[T any](p *peer, method string, params rig.Object) (a answer[T]) {
	_, body := p.post(method, params)
	must(p.r, json.NewDecoder(body).Decode(&a))
	return a
}

func get[T any](p *peer, method string, params rig.Object) T {
	p.r.Helper()
	a := try[T](p, method, params)
	if a.Error.Code != 0 {
		p.r.Fatalf("%s: %v", method, a.Error)
	}
	return a.Result
}

// saying is a request with one text, and more fields of its message in pairs.
func saying(text string, more ...any) rig.Object {
	message := rig.Object{"messageId": a2a.NewMessageID(), "role": "ROLE_USER", "parts": []rig.Object{{"text": text}}}
	for i := 0; i < len(more); i += 2 {
		message[more[i].(string)] = more[i+1]
	}
	return rig.Object{"message": message}
}

func (p *peer) send(request rig.Object) a2a.Task {
	p.r.Helper()
	return get[struct{ Task a2a.Task }](p, "SendMessage", request).Task
}

func TestTheOfficialA2AClientDrivesARun(t *testing.T) {
	t.Parallel()
	c, p := installed(t), serve(curious(t))
	saw := rig.Decode[struct {
		Tasks   []a2a.Task
		Events  []a2a.StreamResponse
		Refusal string
	}](c.script(t, "a2a-client.js", p.URL, p.token))

	question, plan, done, listed := saw.Tasks[0], saw.Tasks[1], saw.Tasks[2], saw.Tasks[3]
	rig.Contains(t, asJSON(question.Status), "INPUT_REQUIRED", "Which colour?")
	rig.Contains(t, asJSON(plan.Status), "INPUT_REQUIRED", "$ test -f './alpha.txt'")
	rig.Contains(t, asJSON(saw.Events[0]), `{"task":`, "WORKING")
	rig.Contains(t, asJSON(saw.Events), "alpha: landed", `"artifactId":"report"`, `"artifactId":"diff"`)
	rig.Contains(t, asJSON(saw.Events[len(saw.Events)-1]), `{"statusUpdate":`, "TASK_STATE_COMPLETED")
	rig.Contains(t, asJSON(done.Artifacts), "Every file is there", "+++ b/alpha.txt")
	rig.Contains(t, asJSON(done.History), "Build the sample", "Which colour?", "In blue")
	rig.Equal(t, "the listed task", []any{listed.ID, len(listed.Artifacts)}, []any{p.r.Status().Run.ID, 0})
	rig.Contains(t, saw.Refusal, "TaskNotCancelable")
}

func TestOnlyAYesApprovesOverA2AAndATaskSurvivesARestart(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := holdCrafter(r)
	p := serve(r)
	task := p.send(saying("Build the sample", "contextId", "mine"))
	changed := p.send(saying("yes, but in blue", "taskId", task.ID))
	rig.Equal(t, "after a yes with a but", []any{changed.Status.State, changed.ContextID, len(r.Turns("CRAFTER"))}, []any{a2a.TaskStateInputRequired, "mine", 0})
	rig.Contains(t, r.Turns("ROUTA")[1].Prompt, "yes, but in blue")
	rig.Contains(t, try[any](p, "SendMessage", saying("yes", "taskId", task.ID, "metadata", rig.Object{"revision": 99})).Error.Message, "The plan has changed")

	yes := saying(" Yes!\r\n", "taskId", task.ID, "metadata", task.Metadata)
	yes["configuration"] = rig.Object{"returnImmediately": true}
	rig.Equal(t, "after a yes", p.send(yes).Status.State, a2a.TaskStateWorking)
	rig.Await(t, working, "the crafter")
	p.Signal(syscall.SIGKILL)
	p.Wait(-1)

	p = serve(r)
	_, stream := p.post("SubscribeToTask", rig.Object{"id": task.ID})
	_, err := io.Copy(io.Discard, stream) // until it has ended
	must(t, err)
	done := get[a2a.Task](p, "GetTask", rig.Object{"id": task.ID, "historyLength": 1})
	rig.Equal(t, "the task", []any{done.Status.State, done.ContextID, len(done.History)}, []any{a2a.TaskStateCompleted, "mine", 1})
	rig.Contains(t, asJSON(done.Artifacts), "+half")
}

func TestRevokingATokenEndsItsA2AStream(t *testing.T) {
	t.Parallel()
	p := serve(rig.New(t))
	_, stream := p.post("SubscribeToTask", rig.Object{"id": p.send(saying("Build the sample")).ID})
	p.r.Routa(0, "token", "revoke", rig.Decode[struct{ Tokens []struct{ ID string } }](p.r.Routa(0, "token", "list", "--json").Stdout).Tokens[0].ID)
	p.r.Routa(0, "cancel")
	told, _ := io.ReadAll(stream)
	rig.Contains(t, string(told), "UNAUTHENTICATED")
	rig.Equal(t, "it told of the cancel", strings.Contains(string(told), "CANCELED"), false)
}

func TestA2AListsCancelsAndRefuses(t *testing.T) {
	t.Parallel()
	p := serve(rig.New(t))
	first, second := p.send(saying("One")), p.send(saying("Two"))
	third := p.send(saying("Three", "contextId", second.ContextID))

	_, stream := p.post("SubscribeToTask", rig.Object{"id": first.ID})
	for range 2 {
		rig.Equal(t, "cancelled", get[a2a.Task](p, "CancelTask", rig.Object{"id": first.ID}).Status.State, a2a.TaskStateCanceled)
	}
	told, _ := io.ReadAll(stream)
	rig.Contains(t, string(told), "TASK_STATE_INPUT_REQUIRED", "TASK_STATE_CANCELED")

	list := func(params rig.Object) (ids []a2a.TaskID, page a2a.ListTasksResponse) {
		page = get[a2a.ListTasksResponse](p, "ListTasks", params)
		for _, task := range page.Tasks {
			ids = append(ids, task.ID)
		}
		return ids, page
	}
	ids, page := list(rig.Object{"pageSize": 2})
	rig.Equal(t, "the first page", []any{ids, page.TotalSize}, []any{[]any{first.ID, third.ID}, 3})
	since := page.Tasks[1].Status.Timestamp
	ids, page = list(rig.Object{"pageSize": 2, "pageToken": page.NextPageToken})
	rig.Equal(t, "the last page", []any{ids, page.NextPageToken}, []any{[]any{second.ID}, ""})
	ids, _ = list(rig.Object{"contextId": second.ContextID})
	rig.Equal(t, "one context", ids, []any{third.ID, second.ID})
	ids, _ = list(rig.Object{"status": "TASK_STATE_INPUT_REQUIRED", "statusTimestampAfter": since})
	rig.Equal(t, "by status and time", ids, []any{third.ID})

	p.r.Routa(0, "workspace", "create", "Another")
	for _, c := range []struct {
		method string
		params rig.Object
		code   int
		says   string
	}{
		{"GetTask", rig.Object{"id": "nul\x00"}, -32001, "ListTasks"},
		{"GetTask", rig.Object{"id": first.ID, "historyLength": -1}, -32602, "historyLength"},
		{"CancelTask", rig.Object{"id": "none"}, -32001, "no task"},
		{"SubscribeToTask", rig.Object{"id": first.ID}, -32004, "has ended"},
		{"ListTasks", rig.Object{"pageSize": 101}, -32602, "pageSize"},
		{"ListTasks", rig.Object{"status": "working"}, -32602, "TASK_STATE_WORKING"},
		{"ListTasks", rig.Object{"pageSize": 0}, -32602, "pageSize"},
		{"ListTasks", rig.Object{"pageToken": "x"}, -32602, "pageToken"},
		{"CreateTaskPushNotificationConfig", rig.Object{"taskId": first.ID}, -32003, "push"},
		{"SendMessage", rig.Object{}, -32602, "messageId"},
		{"SendMessage", saying("Four"), -32602, "metadata.workspaceId"},
		{"SendMessage", saying("Four", "metadata", rig.Object{"workspaceId": 4}), -32602, "metadata.workspaceId must"},
		{"SendMessage", saying("Four", "metadata", rig.Object{"workspaceId": "none"}), -32602, "no workspace"},
		{"SendMessage", saying("yes", "contextId", second.ContextID), -32602, "taskId"},
		{"SendMessage", saying(" ", "taskId", second.ID), -32602, "blank"},
		{"SendMessage", saying("yes", "taskId", second.ID, "contextId", "other"), -32602, "context"},
		{"SendMessage", saying("More", "taskId", first.ID), -32004, "has ended"},
		{"SendMessage", saying("", "parts", []any{rig.Object{"data": rig.Object{"approve": true}}}), -32005, "text"},
		{"SendStreamingMessage", saying("More", "taskId", "none"), -32001, "no task"},
	} {
		refusal := try[any](p, c.method, c.params).Error
		rig.Equal(t, c.method+" "+asJSON(c.params), refusal.Code, c.code)
		rig.Contains(t, refusal.Message, c.says)
	}
	p.version = "1.0.1"
	rig.Equal(t, "a patch version", try[any](p, "ListTasks", rig.Object{}).Error.Code, 0)
	p.version = "0.3"
	rig.Equal(t, "another version", try[any](p, "ListTasks", rig.Object{}).Error.Code, -32009)
	p.version, p.query = "", "?A2A-Version=1.0"
	rig.Equal(t, "a version in the query", try[any](p, "ListTasks", rig.Object{}).Error.Code, 0)
	p.token = "wrong"
	status, _ := p.post("ListTasks", rig.Object{})
	rig.Equal(t, "with a wrong token", status, http.StatusUnauthorized)
}

func TestAnA2AMessageThatIsSentAgainCountsOnce(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		r := rig.New(t)
		r.Env = append(r.Env, db.Env()...)
		p := serve(r)
		sendThrice := func(request rig.Object) a2a.Task {
			var tasks [3]a2a.Task
			var sending sync.WaitGroup
			sending.Go(func() { tasks[0] = p.send(request) })
			tasks[1] = p.send(request)
			sending.Wait()
			tasks[2] = p.send(request)
			rig.Equal(t, "the tasks", []any{tasks[0].ID, tasks[1].ID}, []any{tasks[2].ID, tasks[2].ID})
			return tasks[2]
		}
		task := sendThrice(saying("Build the sample", "messageId", "1"))
		rig.Equal(t, "the branches", r.Sh("git branch --list 'routa/*' | wc -l"), "1")
		changed := sendThrice(saying("In blue", "messageId", "1", "taskId", task.ID))
		rig.Equal(t, "the replies", strings.Count(asJSON(changed.History), "In blue"), 1)
		done := sendThrice(saying("yes", "taskId", task.ID))
		rig.Equal(t, "after a yes", []any{done.Status.State, strings.Contains(asJSON(done.History), `"yes"`)}, []any{a2a.TaskStateCompleted, false})
		rig.Equal(t, "another goal is the same task", p.send(saying("Another", "messageId", "1")).ID == task.ID, false)
	})
}
