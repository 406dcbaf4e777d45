package records

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

// A release's fixture is testdata/VERSION/DRIVER with three endings: the database (.sql), its repository
// (.fast-export), and a record of what that release said of them (.json). TestKeepThisRelease makes it.
type fixture struct {
	Token                       string
	Completed, Paused, Awaiting string         // runs
	Queued                      string         // a background task
	Answers                     map[string]any // to each command line, with --json
}

// sampleDir stands in a fixture for the folder of the rig.
const sampleDir = "/sample-machine"

func TestTheDatabasesOfEveryReleaseOpenWhole(t *testing.T) {
	t.Parallel()
	releases, _ := filepath.Glob("testdata/*.*.*") // the pattern is well formed
	if len(releases) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, release := range releases {
		t.Run(filepath.Base(release), func(t *testing.T) {
			t.Parallel()
			storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
				r := rig.New(t)
				f := restore(r, db, release+"/"+db.Driver)
				for _, line := range slices.Sorted(maps.Keys(f.Answers)) {
					for _, loss := range losses("", f.Answers[line], answer(r, line)) {
						t.Errorf("routa %s: %s", line, loss)
					}
				}
				goOn(r, f)
			})
		})
	}
}

func restore(r *rig.Rig, db storetest.Database, stem string) fixture {
	read := func(ending string) string {
		content, err := os.ReadFile(stem + ending)
		if err != nil {
			r.Fatal(err)
		}
		return strings.ReplaceAll(string(content), sampleDir, r.Dir)
	}
	const due = "UPDATE river_job SET scheduled_at = '2000-01-01 00:00:00.000'" // this machine's clock may be behind the fixture's
	if db.Driver == "postgres" {
		storetest.Exec(r, db.URL, read(".sql")+"RESET search_path;"+due)
	} else {
		db.Path = r.RoutaHome + "/routa.db"
		openDatabase(r, read(".sql")+due).Close()
	}
	r.Env = append(append(r.Env, db.Env()...), "GIT_ALLOW_PROTOCOL=file") // the remote that it names is gone
	r.Write(r.Dir+"/export", read(".fast-export"))
	r.Sh("git fast-import --quiet --force < ../export && git reset -q --hard")
	return rig.Decode[fixture](read(".json"))
}

func answer(r *rig.Rig, line string) any {
	r.Helper()
	return rig.Decode[any](r.Routa(0, append(strings.Fields(line), "--json")...).Stdout)
}

// losses lists what an earlier answer had and a later one lacks or has changed. The later may have more fields.
func losses(path string, earlier, later any) (lost []string) {
	switch earlier := earlier.(type) {
	case map[string]any:
		later, _ := later.(map[string]any)
		for key, value := range earlier {
			if key != "nextRuns" { // these follow from the clock
				lost = append(lost, losses(path+"."+key, value, later[key])...)
			}
		}
	case []any:
		later, _ := later.([]any)
		if len(later) != len(earlier) {
			return []string{fmt.Sprintf("%s had %d entries, and has %d", path, len(earlier), len(later))}
		}
		for i := range earlier {
			lost = append(lost, losses(fmt.Sprintf("%s[%d]", path, i), earlier[i], later[i])...)
		}
	default:
		if list, isList := later.([]any); earlier == nil && isList && len(list) == 0 {
			return nil // 0.1.0 wrote some empty lists as null
		}
		if earlier != later {
			return []string{fmt.Sprintf("%s was %.200q, and is %.200q", path, fmt.Sprint(earlier), fmt.Sprint(later))}
		}
	}
	return lost
}

func TestALossIsNoticed(t *testing.T) {
	t.Parallel()
	earlier := rig.Decode[any](`{"tasks":[{"id":"a","cost":1}]}`)
	for later, want := range map[string]int{
		`{"tasks":[{"id":"a","cost":1,"more":2}]}`: 0, `{"tasks":[{"id":"a"}]}`: 1, `{"tasks":[{"id":"b","cost":[1]}]}`: 2, `{"tasks":[]}`: 1, `{}`: 1,
	} {
		rig.Equal(t, later, len(losses("", earlier, rig.Decode[any](later))), want)
	}
}

// goOn finishes what the release had left unfinished.
func goOn(r *rig.Rig, f fixture) {
	r.Routa(0, "resume", f.Paused)
	var prompts strings.Builder
	for _, turn := range r.Turns("CRAFTER") {
		prompts.WriteString(turn.Prompt)
	}
	rig.Contains(r, prompts.String(), unreadMessage)
	rig.Contains(r, r.Routa(0, "diff", f.Paused).Stdout, "half.txt", "alpha.txt")
	r.Routa(0, "approve", f.Awaiting)

	rig.Contains(r, r.Routa(0, "report", f.Completed).Stdout, "Every file is there", "test -f './beta.txt'")
	r.Routa(0, "apply", f.Completed)
	r.Sh("test -f alpha.txt && test -f beta.txt")

	ask(r, "note", "append", "style", "No emoji")
	rig.Contains(r, ask(r, "note", "get", "style").Note.Content, "Tabs — naïvely", "No emoji")

	server, url := r.Serve()
	request, _ := http.NewRequest(http.MethodGet, url+"/api/workspaces", nil) // the URL is the server's own
	request.Header.Set("Authorization", "Bearer "+f.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	response.Body.Close()
	rig.Equal(r, "a request with the old token", response.StatusCode, http.StatusOK)
	awaitBackground(r, f.Queued)
	stop(server)
}

func stop(server *rig.Process) {
	server.Signal(os.Interrupt)
	server.Wait(0)
}

// awaitBackground asks until a background task has completed, as a script would: a task has no events of its own.
func awaitBackground(r *rig.Rig, id string) {
	r.Helper()
	for deadline := time.Now().Add(rig.Patience); ; <-time.After(50 * time.Millisecond) {
		task := ask(r, "background", "get", id).Task
		if task.Status == "COMPLETED" {
			return
		}
		if task.Status == "FAILED" || time.Now().After(deadline) {
			r.Fatalf("the background task is %s", task.Status)
		}
	}
}
