package repositories

import (
	"os"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestGuarantee2DoneMeansChecked(t *testing.T) {
	r := newRig(t, rig.Task{Title: "claims"}, rig.Task{Title: "hides"}, rig.Task{Title: "masks", Check: "grep -q masked README.md && false"},
		rig.Task{Title: "negated", Check: "! grep Sample README.md\ntrue"}, rig.Task{Title: "piped", Check: "false | cat"})
	configure(r, "limits: {attempts: 1}")
	r.Crafter = scripted(map[string][]string{
		"claims": {"echo other > other.txt"},
		"hides":  {"echo hides.txt > .gitignore; echo done > hides.txt"},
		"masks":  {"echo masked >> README.md; git update-index --assume-unchanged README.md"},
	})
	r.Coordinator = func(t *rig.Turn) {
		if rig.Coordinate(t); strings.Contains(t.Prompt, "# Reports") && len(r.Turns("GATE")) == 0 {
			t.Delegate("", "GATE", "immediate") // which approves anything
		}
	}

	run := r.Run(3)
	for _, title := range []string{"claims", "masks", "negated", "piped"} {
		rig.Equal(t, title, run.Task(title).Status, "NEEDS_FIX")
	}
	rig.Equal(t, "landed", landed(r, run), ".gitignore README.md")
	rig.Contains(t, run.Run.Reason, "`test -f './hides.txt'` fails on the run's tip")
	rig.Contains(t, r.Routa(1, "apply").Stderr, "not verified")
	rig.Equal(t, "the masked edit is saved", isSaved(r, "masked"), true)
}

func TestFailingCheckGoesBackToAnAgentThatHasExited(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "echo looking for it; test -f alpha.txt"})
	r.Crafter = func(t *rig.Turn) {
		if t.Number > 1 {
			rig.Equal(r, "the branch meanwhile", r.Sh("git rev-list --count routa/build-the-sample"), 1)
			rig.Implement(t)
			return
		}
		t.Sh("echo wrong > wrong.txt")
		t.Report(true, "All done")
		t.Exit(0)
	}
	rig.Equal(t, "landed", landed(r, r.Run(0)), "README.md alpha.txt wrong.txt")
	wasSentBack(r, "alpha", 2, "looking for it")
	rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 4)
}

func TestUncommittedWorkLandsAndNoChangeIsNamed(t *testing.T) {
	r := newRig(t, rig.Task{Title: "loose"}, rig.Task{Title: "idle", Check: "true"}, rig.Task{Title: "hollow", Check: "true"})
	r.Crafter = scripted(map[string][]string{"idle": {"true"}, "hollow": {"git commit -q --allow-empty -m Nothing"}})
	run := r.Run(0)
	rig.Equal(t, "commits", r.Sh("git log --format=%s/%an "+run.Run.Branch), "loose/Test User\nStart/Test User")
	rig.Equal(t, "reports of no change", strings.Count(told(r, "ROUTA"), "): no change"), 2)
}

func TestOnlyTheCheckedCommitLands(t *testing.T) {
	const handOver = `if [ -p "$SHARED/go" ]; then echo > "$SHARED/go"; cat "$SHARED/done"; fi; `
	r := newRig(t, rig.Task{Title: "alpha", Check: handOver + "test -f late.txt"})
	configure(r, "")
	r.Sh(`mkfifo "$SHARED/go" "$SHARED/done"`)
	r.Crafter = scripted(map[string][]string{"alpha": {
		`echo early > early.txt; (cat "$SHARED/go"; rm "$SHARED/go"; echo too late > late.txt; echo > "$SHARED/done") > /dev/null 2>&1 &`,
		"test ! -e late.txt; echo in time > late.txt",
	}})
	run := r.Run(0)
	wasSentBack(r, "alpha", 2, "test -f late.txt")
	rig.Equal(t, "late.txt", show(r, run, "late.txt"), "in time")
	rig.Equal(t, "the late file is saved", isSaved(r, "too late"), true)
}

func TestUnrulyChecksAreEnded(t *testing.T) {
	const server = `sh -c 'echo $$ >> "$SHARED/pids"; exec sleep 600' &` + "\n" + `until [ -s "$SHARED/pids" ]; do :; done` + "\n"
	r := newRig(t, rig.Task{Title: "reads", Check: "cat"}, rig.Task{Title: "serves", Check: server + "true"},
		rig.Task{Title: "hangs", Check: server + "echo begun; sleep 600"})
	configure(r, "limits: {attempts: 1, check: 3s}")
	run := r.Run(3)
	rig.Equal(t, "landed", landed(r, run), "README.md reads.txt serves.txt")
	rig.Contains(t, run.Task("hangs").Reason, "begun", "limits.check")
	rig.Equal(t, "servers left", r.Sh(`for pid in $(cat "$SHARED/pids"); do ps -o stat= -p $pid | grep -v Z || true; done`), "")
}

func TestHeadAndTailOfAGigabyteAreKept(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "echo FIRST | tr A-Z a-z; dd if=/dev/zero bs=1048576 count=1024 2> /dev/null; echo LAST | tr A-Z a-z; false"})
	configure(r, "limits: {attempts: 1}")
	rig.Contains(t, r.Run(3).Task("alpha").Reason, "first", "left out", "last")
	if info, err := os.Stat(r.RoutaHome + "/routa.db"); err != nil || info.Size() > 10<<20 {
		t.Errorf("the database: %v %v", info, err)
	}
}

func TestAFailureInTheMiddleOfALongLogReachesTheAgent(t *testing.T) {
	const passing = `seq 9000 | sed 's/^/ok   package/'`
	r := newRig(t, rig.Task{Title: "alpha", Check: "test -e mended || { " + passing + `; echo '--- FAIL: TestSum'; echo "    got $((6 * 7))"; ` + passing + "; false; }"})
	r.Crafter = scripted(map[string][]string{"alpha": {"touch broken", "touch mended"}})
	r.Run(0)
	wasSentBack(r, "alpha", 2, "got 42")
	rig.Equal(t, "the prompt is short", len(prompts(r, "alpha")[1]) < 3000, true)
}

func TestMissingProgramBlocksWithoutUsingAnAttempt(t *testing.T) {
	checks := map[string]string{"plain": "no-such-tool", "piped": "no-such-tool | grep ok", "negated": "! no-such-tool TODO", "quoted": `test -z "$(no-such-tool -l .)"`}
	tasks := []rig.Task{{Title: "optional", Check: "no-such-tool || true"}}
	for title, check := range checks {
		tasks = append(tasks, rig.Task{Title: title, Check: check})
	}
	r := newRig(t, tasks...)
	run := r.Run(3)
	for title := range checks {
		rig.Equal(t, title, run.Task(title).Status, "BLOCKED")
		wasSentBack(r, title, 1)
	}
	rig.Equal(t, "landed", landed(r, run), "README.md optional.txt")
}

func TestTasksThatFailTogetherDoNotComplete(t *testing.T) {
	r := newRig(t, rig.Task{Title: "first", Check: "test ! -e second.txt"}, rig.Task{Title: "second"})
	run := overtaken(r, 3, 1)
	rig.Equal(t, "status", run.Run.Status, "NEEDS_INPUT")
	rig.Contains(t, run.Run.Reason, "`test ! -e second.txt` fails")
}

func TestEvidenceOutlivesTheBranch(t *testing.T) {
	r := newRig(t)
	run := r.Run(0)
	r.Routa(0, "apply")
	r.Sh("git branch -d " + run.Run.Branch + "; git checkout -q --orphan fresh; git commit -qm Anew; git branch -D main; git reflog expire --expire=now --all; git gc -q --prune=now")
	rig.Contains(t, r.Routa(0, "diff").Stdout, "+++ b/alpha.txt")
	rig.Contains(t, r.Routa(0, "report").Stdout, "`test -f './alpha.txt'` passed")
}
