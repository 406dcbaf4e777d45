package recovery

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"routa/test/rig"
)

// TestCrashes kills hosts, at every boundary and at random moments, and compares what the resumed
// runs make with an undisturbed one. ROUTA_TEST_KILLS sets how many, and ROUTA_TEST_SEED which.
func TestCrashes(t *testing.T) {
	t.Parallel()
	kills, seed := setting(t, "ROUTA_TEST_KILLS", 20), setting(t, "ROUTA_TEST_SEED", 1)
	t.Logf("ROUTA_TEST_KILLS=%d ROUTA_TEST_SEED=%d", kills, seed)
	random := rand.New(rand.NewPCG(uint64(seed), 0))

	r := crashRig(t)
	began := time.Now()
	want := outcome(r, r.Run(0))
	length := time.Since(began)
	rig.Contains(t, prompts(r, "CRAFTER"), "conflicts with work that has landed", "the check")

	// Boundaries and random moments come in the ratio of the first twenty kills, which reach every boundary.
	// Each random kill brings a Ctrl-C with it, which cuts steps short in other ways.
	points := boundaries(t)
	moment := func() time.Duration { return 1 + time.Duration(random.Int64N(int64(length/2))) }
	var pending []crash
	for i := range kills {
		if slot := i % max(20, len(points)+1); slot < len(points) {
			pending = append(pending, crash{point: points[slot], crossing: 1 + random.IntN(5)})
		} else {
			pending = append(pending, crash{delay: moment(), signal: os.Kill}, crash{delay: moment(), signal: os.Interrupt})
		}
	}
	random.Shuffle(len(pending), func(i, j int) { pending[i], pending[j] = pending[j], pending[i] })

	for len(pending) > 0 && !t.Failed() {
		if !t.Run("run", func(t *testing.T) { pending = crashRun(t, pending, want) }) {
			return
		}
	}
}

// crash is a kill at a boundary's nth crossing, or else a signal after a delay.
type crash struct {
	point    string
	crossing int
	delay    time.Duration
	signal   os.Signal
}

// crashRun takes one run through as many of the crashes as fit into it, and returns the rest.
func crashRun(t *testing.T, pending []crash, want string) []crash {
	r := crashRig(t)
	for fresh := true; ; fresh = false {
		command := r.Command("resume", "--json")
		if fresh || r.Routa(rig.AnyExit, "status").ExitCode != 0 { // killed before the run was stored
			command = r.Command("-p", "Build the sample", "--yes", "--json")
		}
		var next crash
		if len(pending) > 0 {
			next = pending[0]
		}
		command.Env = append(slices.Clip(command.Env), fmt.Sprintf("ROUTA_CRASH_AT=%s:%d", next.point, next.crossing))
		host := r.Launch(command)
		if next.delay > 0 {
			defer time.AfterFunc(next.delay, func() { host.Signal(next.signal) }).Stop()
		}

		result := host.Wait(rig.AnyExit)
		if result.ExitCode == -1 || result.ExitCode == 130 {
			t.Logf("stopped at %s:%d, or by %v after %s", next.point, next.crossing, next.signal, next.delay)
			pending = pending[1:]
			continue
		}
		rig.Equal(t, "exit code", result.ExitCode, 0)
		rig.Equal(t, "outcome", outcome(r, result), want)
		if fresh && next.crossing == 1 {
			t.Fatalf("no run crosses the boundary %q", next.point)
		}
		if len(pending) > 0 && (fresh || next.crossing > 1) { // the run ended first, so the next one gets it sooner
			pending[0].crossing, pending[0].delay = (next.crossing+1)/2, next.delay/2
		}
		return pending
	}
}

// crashRig has Setup, dependencies, a check that fails at first, and two tasks that conflict.
func crashRig(t *testing.T) *rig.Rig {
	r := rig.New(t)
	r.Binary = rig.Binary(t, "crashpoints")
	r.Spec = rig.Spec(
		rig.Task{Title: "left", Check: "grep left shared.txt"},
		rig.Task{Title: "right", Check: "grep right shared.txt"},
		rig.Task{Title: "flawed", Check: "test -f prepared && grep -x fixed flawed.txt"},
		rig.Task{Title: "last", Check: "cat shared.txt flawed.txt last.txt", After: []string{"left", "right", "flawed"}},
	) + "## Setup\n- `echo yes > prepared`\n"

	started := map[string]chan struct{}{"left": make(chan struct{}), "right": make(chan struct{})}
	r.Crafter = func(t *rig.Turn) {
		if strings.Contains(t.Prompt, "Your report is stored") {
			return
		}
		sentBack := strings.Contains(t.Prompt, "Your work did not land")
		switch title := t.Task.Title; {
		case title == "last":
			t.Sh("cat shared.txt flawed.txt > last.txt")
		case title == "flawed" && sentBack:
			t.Sh("test -f flawed.kept && echo fixed > flawed.txt")
		case title == "flawed":
			t.Sh("echo broken > flawed.txt && touch flawed.kept")
		case sentBack:
			t.Sh("grep -x -e left -e right shared.txt > \"$TMPDIR/both\" && sort -u -o shared.txt \"$TMPDIR/both\"")
		default:
			if t.Number == 1 {
				close(started[title])
			}
			for _, signal := range started { // so that neither begins from the other's work
				rig.Receive(t.Agent, signal)
			}
			t.Sh("echo " + title + " > shared.txt")
		}
		t.Report(true, "Wrote "+t.Task.Title)
	}
	return r
}

// outcome checks a finished run, and words all that must not depend on crashes.
func outcome(r *rig.Rig, result rig.Result) string {
	r.Helper()
	landings := map[string]int{}
	for _, e := range events(r, "TASK_LANDED") {
		landings[e.Data.TaskID]++
	}
	text := fmt.Sprintln(result.Run.Status, len(result.Agents), "agents", r.Sh("git ls-tree -r "+result.Run.Branch))
	for _, task := range result.Tasks {
		text += fmt.Sprintln(task.Title, task.Status, task.CompletionSummary)
		rig.Equal(r, "landings of "+task.Title, landings[task.ID], 1)
		rig.Contains(r, prompts(r, "ROUTA"), "Wrote "+task.Title)
	}
	rig.Contains(r, prompts(r, "ROUTA"), "All is verified")
	rig.Equal(r, "the branch", r.Sh("git rev-parse "+result.Run.Branch), result.Run.Tip)
	rig.Equal(r, "checkouts", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
	rig.Equal(r, "the user's changes and locks", r.Sh("git fsck --no-dangling && git status --porcelain && find .git -name '*.lock'"), "")
	requireNoAgents(r)
	eventually(r, 3*time.Second, "no process is left in "+r.Dir, func() bool { return !hasProcessIn(r.Dir) })
	return text
}

func hasProcessIn(dir string) bool {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	return slices.ContainsFunc(links, func(link string) bool {
		target, _ := os.Readlink(link) // it may have ended, or be another user's
		return strings.HasPrefix(target, dir+"/")
	})
}

// boundaries reads the crash points from the source, so that a new one is tested too.
func boundaries(t *testing.T) (points []string) {
	files, _ := filepath.Glob("../../internal/orchestrator/*.go")
	call := regexp.MustCompile(`boundary\("([^"]+)"\)`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range call.FindAllSubmatch(source, -1) {
			points = append(points, string(match[1]))
		}
	}
	if len(points) == 0 {
		t.Fatal("found no boundary")
	}
	slices.Sort(points)
	return slices.Compact(points)
}

func setting(t *testing.T, name string, fallback int) int {
	if os.Getenv(name) == "" {
		return fallback
	}
	value, err := strconv.Atoi(os.Getenv(name))
	if err != nil {
		t.Fatalf("%s must be a whole number", name)
	}
	return value
}
