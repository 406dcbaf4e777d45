package repositories

import (
	"strings"
	"testing"

	"routa/test/rig"
)

// counted is a check that leaves a line in a log each time that it runs.
func counted(name, check string) string { return "echo " + name + ` >> "$SHARED/log"; ` + check }

func logged(r *rig.Rig) string { return r.Sh(`echo $(cat "$SHARED/log")`) }

func TestACheckRunsOnceOnATreeAndOnceMoreAtTheEnd(t *testing.T) {
	check := counted("check", "true")
	r := newRig(t, rig.Task{Title: "a", Check: check}, rig.Task{Title: "b", Check: check}, rig.Task{Title: "c", Check: check}, rig.Task{Title: "later", Check: check, After: []string{"a"}})
	configure(r, "")
	r.Crafter = func(t *rig.Turn) { t.Report(true, "There is nothing to change") }
	together(r, 3)
	run := r.Run(0)
	rig.Equal(t, "runs", logged(r), "check check")

	type receipt struct{ TaskID, Stage, Commit, ReusedFrom string }
	reused := map[string]bool{}
	for _, receipt := range rig.Decode[struct{ Receipts []receipt }](r.Routa(0, "report", "--json").Stdout).Receipts {
		if rig.Equal(t, "commit", receipt.Commit, run.Run.Tip); receipt.ReusedFrom != "" {
			reused[receipt.TaskID] = true
		}
	}
	rig.Equal(t, "tasks with a reused receipt", len(reused), 3)
}

func TestOnlyWhatHasFailedRunsAgainOnTheSameTree(t *testing.T) {
	r := newRig(t)
	configure(r, "")
	r.Spec = withChecks(rig.Task{Title: "alpha"}, counted("first", "true"), counted("second", `test -e "$SHARED/mended"`))
	r.Crafter = scripted(map[string][]string{"alpha": {"echo > alpha.txt", `touch "$SHARED/mended"`}})
	r.Run(0)
	rig.Equal(t, "runs", logged(r), "first second second first second")
}

func TestAReceiptDoesNotStandInForABuildThatALaterCheckNeeds(t *testing.T) {
	r := newRig(t)
	commit(r, "echo built > .gitignore")
	build := "touch built"
	r.Spec = withChecks(rig.Task{Title: "second", After: []string{"first"}}, build, "test -e built") + "\n@@@task\n# first\nBuild.\n## Verification\n- `" + build + "`\n@@@\n"
	r.Crafter = func(t *rig.Turn) { t.Report(true, "There is nothing to change") }
	r.Run(0)
	wasSentBack(r, "second", 1)
}

func withChecks(task rig.Task, checks ...string) string {
	task.Check = strings.Join(checks, "\n```\n```sh\n")
	return rig.Spec(task)
}

func TestChecksThatLeaveFilesAreNotRunTwiceForEveryTask(t *testing.T) {
	tasks := chain(3)
	for i := range tasks {
		tasks[i].Check = counted("check", "touch coverage.out")
	}
	r := newRig(t, tasks...)
	configure(r, "")
	rig.Equal(t, "landed", landed(r, r.Run(0)), "README.md link0.txt link1.txt link2.txt")
	rig.Equal(t, "runs: two for the first task, one for each other, and the final one", len(strings.Fields(logged(r))), 5)
}

func TestAPassDoesNotStandInAfterACheckThatChangesFiles(t *testing.T) {
	const generate, unchanged = "echo generated >> README.md", "git diff --exit-code"
	for name, c := range map[string]struct{ first, second []string }{
		"it was earned on the untouched tree": {[]string{unchanged}, []string{generate, unchanged}},
		"it was earned on the changed files":  {[]string{generate, "grep generated README.md"}, []string{"grep generated README.md"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			configure(r, "limits: {attempts: 1}")
			r.Spec = withChecks(rig.Task{Title: "second", After: []string{"first"}}, c.second...) +
				"\n@@@task\n# first\nLook.\n## Verification\n- `" + strings.Join(c.first, "`\n- `") + "`\n@@@\n"
			r.Crafter = func(t *rig.Turn) { t.Report(true, "There is nothing to change") }
			rig.Equal(t, "status", r.Run(rig.AnyExit).Task("second").Status, "NEEDS_FIX")
		})
	}
}

func TestAPassThatTheFinalCheckHasRefutedIsNotReused(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "test -f needed"})
	commit(r, "echo needed > .gitignore")
	r.Crafter = func(t *rig.Turn) {
		if len(r.Turns("CRAFTER")) == 1 {
			t.Sh("touch needed")
		} else if t.Number > 1 {
			t.Sh("touch needed; rm .gitignore")
		}
		t.Report(true, "Done")
	}
	r.Coordinator = func(t *rig.Turn) {
		switch t.Number {
		case 4:
			t.Delegate("alpha", "CRAFTER", "after_all")
		case 5:
			t.Delegate("", "GATE", "after_all")
		default:
			rig.Coordinate(t)
		}
	}
	rig.Equal(t, "landed", landed(r, r.Run(0)), "README.md needed")
}
