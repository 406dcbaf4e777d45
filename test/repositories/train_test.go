package repositories

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"routa/test/rig"
)

// together makes this many implementors do their first turn at the same moment.
func together(r *rig.Rig, count int) {
	var mu sync.Mutex
	all, play := make(chan struct{}), r.Crafter
	r.Crafter = func(t *rig.Turn) {
		mu.Lock()
		if count--; count == 0 {
			close(all)
		}
		mu.Unlock()
		rig.Receive(t.Agent, all)
		play(t)
	}
}

func TestEightTasksLandAroundAFailingAndAConflictingOne(t *testing.T) {
	tasks := titled("a", "b", "c", "d", "e")
	for i := range tasks {
		tasks[i].Check = "test ! -e poison"
	}
	r := newRig(t, append(tasks[:2:2], append([]rig.Task{{Title: "fails"}, {Title: "left", Check: "true"}, {Title: "right", Check: "true"}}, tasks[2:]...)...)...)
	configure(r, "limits: {attempts: 2}")
	r.Crafter = scripted(map[string][]string{"fails": {"echo > poison"}, "left": {"echo left > both", "echo merged > both"}, "right": {"echo right > both", "echo merged > both"}})
	together(r, 8)

	run := r.Run(3, "--parallel", "8")
	rig.Equal(t, "landed", landed(r, run), "README.md a.txt b.txt both c.txt d.txt e.txt")
	rig.Equal(t, "both", show(r, run, "both"), "merged")
	rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 10)
	rig.Equal(t, "commits with the failed work", r.Sh("git log --full-history --oneline "+run.Run.Branch+" -- poison"), "")

	type receipt struct {
		TaskID, Commit string
		ExitCode       int
	}
	for _, receipt := range rig.Decode[struct{ Receipts []receipt }](r.Routa(0, "report", "--json").Stdout).Receipts {
		if receipt.TaskID != run.Task("fails").ID {
			r.Sh("git merge-base --is-ancestor " + receipt.Commit + " " + run.Run.Tip)
			rig.Equal(t, "exit code", receipt.ExitCode, 0)
		}
	}
}

func TestSixteenTasksStartAtOnce(t *testing.T) {
	var titles []string
	for i := range 16 {
		titles = append(titles, fmt.Sprint("task", i))
	}
	r := newRig(t, titled(titles...)...)
	together(r, 16)
	run := r.Run(0, "--parallel", "16")
	rig.Equal(t, "files", len(strings.Fields(landed(r, run))), 17)
	rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 16)
	r.Sh("git fsck --no-dangling")
}

func TestRunsAtOnceDoNotCrossOver(t *testing.T) {
	r := newRig(t)
	r.Sh("git clone -q . ../other")
	r.Crafter = func(t *rig.Turn) {
		t.Sh("touch by-" + t.AgentID)
		rig.Implement(t)
	}
	together(r, 3)
	elsewhere := r.Command("-p", "Build the sample", "--yes", "--json")
	elsewhere.Dir = r.Dir + "/other"
	for i, process := range []*rig.Process{r.StartRun(), r.StartRun(), r.Launch(elsewhere)} {
		run := process.Wait(0)
		rig.Equal(t, "files", r.Sh("echo $(git -C "+[]string{r.Repo, r.Repo, elsewhere.Dir}[i]+" ls-tree --name-only "+run.Run.Branch+")"), "README.md alpha.txt by-"+run.Task("alpha").AssignedTo)
	}
}

// inCheck starts a run, and returns once its only check has begun. That run of the check goes on with waiting, and later ones pass.
func inCheck(r *rig.Rig, waiting string) *rig.Process {
	configure(r, "")
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: `if [ ! -e "$SHARED/seen" ]; then touch "$SHARED/seen"; echo > "$SHARED/begun"; ` + waiting + "; fi"})
	r.Sh(`mkfifo "$SHARED/begun" "$SHARED/go"`)
	r.Crafter = scripted(map[string][]string{"alpha": {"echo precious > alpha.txt"}})
	run := r.StartRun()
	r.Sh(`cat "$SHARED/begun"`)
	return run
}

func TestCancelInMidLandingLandsNothingAndSavesTheWork(t *testing.T) {
	r := newRig(t)
	process := inCheck(r, "sleep 600")
	r.Routa(0, "cancel")
	rig.Equal(t, "landed", landed(r, process.Wait(1)), "README.md")
	rig.Equal(t, "saved", isSaved(r, "precious"), true)
	rig.Equal(t, "checkouts", checkouts(r), "")
}

func TestCheckoutDeletedInMidLandingIsRebuilt(t *testing.T) {
	r := newRig(t)
	process := inCheck(r, `cat "$SHARED/go"; false`)
	r.Sh("rm -rf " + r.Turns("CRAFTER")[0].Dir + `; echo > "$SHARED/go"`)
	rig.Equal(t, "alpha.txt", show(r, process.Wait(0), "alpha.txt"), "precious")
	wasSentBack(r, "alpha", 1)
}

func TestAFailureRechecksOnlyThoseBehindIt(t *testing.T) {
	// Each boards once the one before it is being checked, and the first two wait until the last is.
	begin := func(name string) string { return counted(name, `touch "$SHARED/`+name+`"; `) }
	await := func(name string) string { return `until test -e "$SHARED/` + name + `"; do sleep 0.05; done; ` }
	r := newRig(t,
		rig.Task{Title: "ahead", Check: begin("ahead") + await("again")},
		rig.Task{Title: "fails", Check: begin("fails") + await("behind") + "false"},
		rig.Task{Title: "behind", Check: begin("behind") + `test -e fails.txt || touch "$SHARED/again"`},
	)
	configure(r, "limits: {attempts: 1}")
	r.Crafter = scripted(map[string][]string{"fails": {await("ahead") + "touch fails.txt"}, "behind": {await("fails") + "touch behind.txt"}})
	rig.Equal(t, "landed", landed(r, r.Run(3)), "README.md ahead.txt behind.txt")
	rig.Equal(t, "runs", logged(r), "ahead fails behind behind")
}
