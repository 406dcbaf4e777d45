package speed

import (
	"bufio"
	"net/http"
	"os/exec"
	"strings"
	"syscall"

	"routa/test/rig"
)

const token = "the-token-of-this-benchmark"

// server is a `routa server`, with a client of its REST API and pages.
type server struct {
	client
	*rig.Process
}

func (b *bench) serve(args ...string) server {
	process, url := b.Serve(append(args, "--log-level", "warn")...)
	return server{client{b, url, http.Header{"Authorization": {"Bearer " + token}}}, process}
}

// serveFloor starts the server that only has Routa's libraries.
func (b *bench) serveFloor() server {
	process := b.Launch(exec.Command(*floorBinary))
	process.AwaitOutput("\n")
	return server{client{b, strings.TrimSpace(process.Output()), http.Header{}}, process}
}

func (s server) stop() {
	s.Signal(syscall.SIGTERM)
	s.Wait(0)
}

// workspace makes one for the repository, and returns its id.
func (s server) workspace(repository string) string {
	id := idIn(s.send("POST", "/api/workspaces", `{"title":"Sample"}`))
	s.send("POST", "/api/workspaces/"+id+"/codebases", encode(rig.Object{"repoPath": repository}))
	return id
}

// startRun returns the id of a run that needs no approval.
func (s server) startRun(workspace string, parallel int) string {
	request := rig.Object{"workspaceId": workspace, "prompt": "Build the sample", "autoApprove": true, "parallel": parallel}
	return rig.Decode[rig.View](s.send("POST", "/api/runs", encode(request))).Run.ID
}

type event struct {
	Type, RunID string
	Data        struct{ Text, Status string }
}

// follow passes on the events that the query selects, until the measure ends.
func (s server) follow(query string) <-chan event {
	stream, events := s.open("GET", "/api/events?"+query, ""), make(chan event, 100_000)
	go func() {
		defer close(events)
		defer stream.Close()
		lines := bufio.NewScanner(stream)
		for lines.Buffer(nil, 16<<20); lines.Scan(); {
			if data, found := strings.CutPrefix(lines.Text(), "data: "); found && lines.Err() == nil {
				events <- rig.Decode[event](data)
			}
		}
	}()
	return events
}

// awaitCompleted waits for a number of runs.
func (b *bench) awaitCompleted(events <-chan event, runs int) {
	for runs > 0 {
		switch e := rig.Await(b, events, "a run to complete"); {
		case e.Type == "":
			b.Fatal("the event stream has ended")
		case e.Type == "RUN_STATUS_CHANGED" && e.Data.Status == "COMPLETED":
			runs--
		}
	}
}
