package rest_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"routa/internal/core"
	"routa/internal/rest"
	"routa/internal/service"
	"routa/internal/store/storetest"
)

// TestMain leaves git alone on PATH, so that no agent of this machine is found.
func TestMain(m *testing.M) {
	git, err := exec.LookPath("git")
	if err != nil {
		panic(err)
	}
	home, err := os.MkdirTemp("", "routa-rest-")
	if err != nil {
		panic(err)
	}
	if err := os.Symlink(git, home+"/git"); err != nil {
		panic(err)
	}
	for name, value := range map[string]string{"PATH": home, "HOME": home, "GIT_CONFIG_NOSYSTEM": "1", "ROUTA_TOKEN": ""} {
		os.Setenv(name, value)
	}
	code := m.Run()
	os.RemoveAll(home)
	os.Exit(code)
}

type object = map[string]any

// client is a user of a server that hosts no run.
type client struct {
	testing.TB
	svc        *service.Service
	url, token string
}

func newClient(t testing.TB) client {
	return newClientOn(t, storetest.Database{Driver: "sqlite", Path: filepath.Join(t.TempDir(), "routa.db")})
}

func newClientOn(t testing.TB, db storetest.Database) client {
	home := t.TempDir()
	write(t, home+"/config.yaml", "provider: mine\nproviders:\n  mine:\n    command: [git, --key=argument-secret]\n    env: {API_KEY: env-secret}\n")
	svc, err := service.Open(t.Context(), home, service.Database{Driver: db.Driver, Path: db.Path, URL: db.URL})
	must(t, err)
	t.Cleanup(func() { svc.Close() })
	token, _, err := svc.CreateToken(t.Context(), "test")
	must(t, err)
	metrics := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "up 1") })
	server := httptest.NewServer(rest.Handler(svc, rest.Options{Hosts: []string{"Routa.example"}, Logger: slog.New(slog.DiscardHandler), Metrics: metrics}))
	t.Cleanup(server.Close)
	return client{t, svc, server.URL, token}
}

func onEachDatabase(t *testing.T, test func(client)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) { test(newClientOn(t, db)) })
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path, content string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

// open sends "METHOD /path" under /api. A body that is a string goes as it is, and headers come in pairs.
func (c client) open(route string, body any, headers ...string) *http.Response {
	c.Helper()
	text, isText := body.(string)
	if !isText && body != nil {
		data, err := json.Marshal(body)
		must(c, err)
		text = string(data)
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+"/api"+path, strings.NewReader(text))
	must(c, err)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(c, err)
	return response
}

// answer is the body of a response.
type answer string

func (c client) call(status int, route string, body any, headers ...string) answer {
	c.Helper()
	response := c.open(route, body, headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(c, err)
	if response.StatusCode != status {
		c.Errorf("%.200s: status %d, want %d: %.500s", route, response.StatusCode, status, text)
	}
	return answer(text)
}

func (c client) get(path string) answer {
	c.Helper()
	return c.call(200, "GET "+path, nil)
}

// refused requires an error, and nothing else, that holds a text.
func (c client) refused(status int, route string, body any, text string, headers ...string) {
	c.Helper()
	var got map[string]string
	said := c.call(status, route, body, headers...)
	if err := json.Unmarshal([]byte(said), &got); err != nil || len(got) != 1 || !strings.Contains(got["error"], text) {
		c.Errorf("%.200s: want an error with %q, got %.500s", route, text, said)
	}
}

// at prints the value at a path such as "tasks.0.id". A name that meets a list is read from each entry.
func (a answer) at(path string) string {
	var value any
	_ = json.Unmarshal([]byte(a), &value) // then it prints as nil
	for step := range strings.SplitSeq(path, ".") {
		value = descend(value, step)
	}
	return fmt.Sprint(value)
}

func descend(value any, step string) any {
	list, isList := value.([]any)
	if !isList {
		fields, _ := value.(object)
		return fields[step]
	}
	if i, err := strconv.Atoi(step); err == nil && i < len(list) {
		return list[i]
	}
	each := make([]any, len(list))
	for i, entry := range list {
		each[i] = descend(entry, step)
	}
	return each
}

func (c client) expect(a answer, path, want string) {
	c.Helper()
	if got := a.at(path); got != want {
		c.Errorf("%s: got %.500s, want %s", path, got, want)
	}
}

func (c client) workspace() string {
	return c.call(201, "POST /workspaces", object{"title": "Sample"}).at("workspace.id")
}

func (c client) git(dir string, args ...string) string {
	c.Helper()
	output, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).Output()
	must(c, err)
	return string(output)
}

func (c client) repository() string {
	dir, err := filepath.EvalSymlinks(c.TempDir())
	must(c, err)
	c.git(dir, "init", "-q", "--template=", "--initial-branch=main")
	c.git(dir, "commit", "-qm", "Start", "--allow-empty")
	return dir
}

// project makes a workspace with a codebase.
func (c client) project() (workspace, repo string) {
	workspace, repo = c.workspace(), c.repository()
	c.call(201, "POST /workspaces/"+workspace+"/codebases", object{"repoPath": repo})
	return workspace, repo
}

const spec = "@@@task\n# a\nDo a.\n@@@\n\n@@@task\n# b\nDo b.\n## Depends on\n- a\n@@@\n"

// plannedRun starts a run whose tasks a and b await approval.
func (c client) plannedRun(workspace string) string {
	id := c.call(201, "POST /runs", object{"workspaceId": workspace, "prompt": "Build it", "spec": spec}).at("run.id")
	c.asHost(id, func(state *core.State) error {
		state.SetStatus(core.RunAwaitingApproval, "")
		return nil
	})
	return id
}

// asHost changes a run as its host would.
func (c client) asHost(runID string, change func(*core.State) error) {
	c.Helper()
	lease, err := c.svc.Acquire(c.Context(), runID)
	must(c, err)
	must(c, lease.Update(c.Context(), change))
	_, err = lease.Release(c.Context(), func(*core.State) bool { return true })
	must(c, err)
}

func (c client) task(workspace, title string, dependencies ...string) string {
	c.Helper()
	return c.call(201, "POST /tasks", object{"workspaceId": workspace, "title": title, "objective": "Do it", "dependencies": dependencies}).at("task.id")
}
