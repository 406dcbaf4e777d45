package records

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

var (
	keep   = flag.Bool("keep", false, "write the fixtures of this release")
	binary = flag.String("binary", "", "with -keep, the `path` of another release's routa")
)

const unreadMessage = "Mind the last line"

// TestKeepThisRelease has routa store every kind of record, and with -keep makes a fixture of that.
// Without the flag it only shows that the next release can be kept.
func TestKeepThisRelease(t *testing.T) {
	if !*keep { // else it ends before the fixtures are opened
		t.Parallel()
	}
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		r := rig.New(t)
		if r.Env = append(r.Env, db.Env()...); *binary != "" {
			r.Binary = *binary
		}
		var f fixture
		f.storeFinishedWork(r)
		storeOwnRecords(r, db)
		f.storeUnfinishedWork(r)
		f.Token = ask(r, "token", "--name", "fixture").Token
		r.Routa(0, "open", "--print", "--url", "http://127.0.0.1")
		r.Routa(0, "gc")
		if *keep {
			f.write(r, db)
		}
	})
}

func (f *fixture) storeFinishedWork(r *rig.Rig) {
	r.Crafter = func(t *rig.Turn) {
		t.Cost(0.25)
		t.Say("Writing " + t.Task.Title)
		rig.Implement(t)
	}
	usual := r.Spec
	r.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta", After: []string{"alpha"}})
	f.Completed = r.Run(0).Run.ID
	r.Spec = usual

	r.Write(r.Dir+"/nightly.yaml", "name: Nightly\ntrigger: {type: schedule, cron: '0 0 29 2 *'}\nsteps: [{name: tidy, specialist: crafter, input: 'Tidy ${trigger.payload}'}]\n")
	r.Routa(0, "workflow", "create", "../nightly.yaml")
	r.Routa(0, "workflow", "run", "nightly", "--payload", "the docs")

	schedule := ask(r, "schedule", "create", "--name", "Leap day", "--cron", "0 9 29 2 *", "--timezone", "Europe/Berlin", "--prompt", "Celebrate", "--yes").Schedule.ID
	server, _ := r.Serve()
	awaitBackground(r, ask(r, "schedule", "run", schedule).Task.ID)
	stop(server)
}

func storeOwnRecords(r *rig.Rig, db storetest.Database) {
	first := ask(r, "task", "create", "--title", "First", "--objective", "Say 'é'\nand more", "--acceptance-criteria", "It is said").Task.ID
	ask(r, "task", "create", "--title", "Second", "--objective", "Follow", "--dependencies", first)
	ask(r, "agent", "create", "--name", "Reviewer", "--role", "GATE")
	ask(r, "note", "create", "style", "--title", "House style", "--content", "Spaces, always")
	ask(r, "note", "put", "style", "Tabs — naïvely, always")
	ask(r, "specialist", "create", "tester", "--role", "CRAFTER", "--system-prompt", "Write the tests first.")

	other := ask(r, "workspace", "create", "Archive").Workspace.ID
	if db.Driver == "postgres" {
		r.Sh("git clone -q --bare . ../remote.git && git -C ../remote.git update-server-info")
		remote := httptest.NewServer(http.FileServer(http.Dir(r.Dir)))
		defer remote.Close()
		ask(r, "workspace", "add-codebase", other, strings.Replace(remote.URL, "//", "//robot:sample@", 1)+"/remote.git")
	}
	ask(r, "workspace", "archive", other)
}

func (f *fixture) storeUnfinishedWork(r *rig.Rig) {
	working := make(chan string)
	r.Crafter = func(t *rig.Turn) {
		t.Sh("echo half > half.txt")
		working <- t.AgentID
		rig.Receive(t.Agent, t.Cancelled)
		t.Result["stopReason"] = "cancelled"
	}
	run := r.StartRun()
	r.Routa(0, "agent", "message", rig.Await(r, working, "a CRAFTER"), unreadMessage)
	run.Signal(os.Interrupt)
	f.Paused = run.Wait(130).Run.ID

	f.Awaiting = r.Routa(3, "-p", "Plan the sample", "--json").Run.ID
	f.Queued = ask(r, "background", "create", "Build it later", "--yes", "--priority", "low").Task.ID
}

// questions lists the commands that, together, show every record.
func questions(r *rig.Rig) []string {
	lines := []string{
		"workspace list", "run list --all", "task list", "agent list", "note list", "note get style", "specialist get tester", "token list",
		"background list", "schedule list", "workflow get nightly", "workflow history",
	}
	for _, workspace := range ask(r, "workspace", "list").Workspaces {
		lines = append(lines, "workspace get "+workspace.ID)
	}
	for _, run := range ask(r, "run", "list", "--all").Runs {
		lines = append(lines, "logs "+run.ID, "diff "+run.ID, "agent conversation "+run.LeadID)
	}
	return lines
}

func (f *fixture) write(r *rig.Rig, db storetest.Database) {
	f.Answers = map[string]any{}
	for _, line := range questions(r) {
		f.Answers[line] = answer(r, line)
	}
	record, _ := json.Marshal(f) // it came as JSON
	dump := exec.Command("sqlite3", db.Path, ".dump")
	if db.Driver == "postgres" {
		dump = exec.Command("pg_dump", "--inserts", "--no-owner", db.URL)
	}
	export := exec.Command("git", "fast-export", "--all")
	export.Dir, export.Env = r.Repo, r.Env

	version := regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(r.Routa(0, "--version").Stdout)
	for ending, content := range map[string][]byte{
		".json":        append(record, '\n'),
		".sql":         regexp.MustCompile(`(?m)^\\(un)?restrict .*\n`).ReplaceAll(output(r, dump), nil), // for psql alone
		".fast-export": output(r, export),
	} {
		content = bytes.ReplaceAll(content, []byte(r.Dir), []byte(sampleDir))
		for _, local := range []string{filepath.Dir(r.Dir), filepath.Dir(r.Binary), filepath.Dir(os.Args[0])} {
			if bytes.Contains(content, []byte(local+"/")) || bytes.Contains(bytes.ToLower(content), hex.AppendEncode(nil, []byte(local+"/"))) {
				r.Fatalf("the %s would hold %s", ending, local)
			}
		}
		r.Write(filepath.Join("testdata", version, db.Driver+ending), string(content))
	}
}

func output(r *rig.Rig, command *exec.Cmd) []byte {
	command.Stderr = r.Output()
	content, err := command.Output()
	if err != nil {
		r.Fatal(command.Args[0], ": ", err)
	}
	return content
}
