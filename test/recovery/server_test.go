package recovery

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestAServerWithoutASandboxRefusesRunsUnlessTold(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can hide its sandbox")
	}
	r := newRig(t)
	r.Env = append(r.Env, "ROUTA_TOKEN=secret")
	run := r.Routa(3, "-p", "Build", "--json").Run
	serve := func(args ...string) (*rig.Process, func(path, body string) string) {
		server := r.Launch(withoutLandlock(r, append([]string{"server", "--port", "0"}, args...)...))
		server.AwaitOutput("Routa is serving")
		url := regexp.MustCompile(`http://\S+`).FindString(server.Output())
		return server, func(path, body string) string {
			request, _ := http.NewRequest(http.MethodPost, url+path, strings.NewReader(body))
			request.Header.Set("Authorization", "Bearer secret")
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			answer, _ := io.ReadAll(response.Body)
			return response.Status + string(answer)
		}
	}

	refusing, post := serve()
	rig.Contains(t, post("/api/runs", `{"prompt":"More","workspaceId":"`+run.WorkspaceID+`"}`), "403", "routa server --no-sandbox")
	rig.Contains(t, post("/api/runs/"+run.ID+"/approve", "{}"), "403", "routa server --no-sandbox")
	rig.Equal(t, "the latest run", r.Status().Run, run)

	refusing.Signal(os.Interrupt) // or it might be the one to host the run
	refusing.Wait(0)

	server, post := serve("--no-sandbox")
	rig.Contains(t, post("/api/runs/"+run.ID+"/approve", "{}"), "200")
	server.AwaitOutput("status=COMPLETED")
}
