package repositories

import (
	"testing"

	"routa/test/rig"
)

func TestSetupRunsAfterApprovalAndIsNeverCommitted(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "test -f deps/installed"})
	configure(r, "")
	r.Spec += "## Setup\n- `mkdir deps; touch deps/installed; echo set up >> README.md; echo ran >> \"$SHARED/log\"`\n"
	r.Crafter = scripted(map[string][]string{"alpha": {"test -f deps/installed; echo > alpha.txt; git add --force .; git commit -qm All"}})
	r.Coordinator = func(t *rig.Turn) {
		t.Sh("test ! -e deps")
		rig.Coordinate(t)
	}
	r.Routa(3, "-p", "Build the sample")
	rig.Equal(t, "before approval", r.Sh(`ls "$SHARED"`), "")

	run := r.Routa(0, "approve", "--json")
	rig.Equal(t, "landed", landed(r, run), "README.md alpha.txt")
	rig.Equal(t, "README.md", show(r, run, "README.md"), "# Sample")
	rig.Equal(t, "commits with Setup's files", r.Sh("git log --oneline --all -- deps"), "")
}

func TestSetupRunsAgainOnceAMergeHasBroughtChanges(t *testing.T) {
	r := newRig(t, rig.Task{Title: "first", Check: "true"}, rig.Task{Title: "merges", Check: "cmp deps installed"}, rig.Task{Title: "conflicts", Check: "cmp deps installed"})
	commit(r, "echo one > deps")
	r.Spec += "## Setup\n- `cp deps installed`\n"
	r.Crafter = scripted(map[string][]string{
		"first":     {"echo two > deps; echo first > README.md"},
		"conflicts": {"echo other > README.md", "echo both > README.md"},
	})
	overtaken(r, 0, 2)
	wasSentBack(r, "merges", 1)
	wasSentBack(r, "conflicts", 2, "README.md")
}

func TestFailingSetupBlocksBeforeAnyPrompt(t *testing.T) {
	r := newRig(t)
	r.Spec += "## Setup\n- `echo no registry | tr n N; false`\n"
	run := r.Run(3)
	rig.Equal(t, "status", run.Task("alpha").Status, "BLOCKED")
	rig.Contains(t, told(r, "ROUTA"), "Setup failed", "No registry")
	wasSentBack(r, "alpha", 0)
}

func TestFileOfSetupsInOneCheckoutMayLandFromAnother(t *testing.T) {
	r := newRig(t, rig.Task{Title: "zero"}, rig.Task{Title: "writes", Check: "true", After: []string{"zero"}}, rig.Task{Title: "slow"})
	r.Spec += "## Setup\n- `test -e zero.txt || touch lock`\n"
	begun, passed := make(chan struct{}), make(chan struct{})
	r.Crafter = func(t *rig.Turn) {
		switch title := t.Task.Title; {
		case title == "zero":
			rig.Receive(t.Agent, begun)
		case title == "writes":
			t.Sh("echo by hand > lock")
		case t.Number == 1:
			close(begun)
			rig.Receive(t.Agent, passed)
			t.Report(true, "Too early") // so that the merge comes before its commit
			return
		}
		rig.Implement(t)
	}
	process := r.StartRun()
	process.AwaitOutput("writes: landed")
	close(passed)
	rig.Equal(t, "lock", show(r, process.Wait(0), "lock"), "by hand")
}

func TestPrivateFilesStayOutEvenIfAGitignoreLetsThemIn(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "test -f .env && test -f deps/lock && test -f alpha.txt"})
	commit(r, `mkdir .routa; echo 'copy: [.env]' > .routa/config.yaml; printf '.env\n!lock\n' > .gitignore`)
	r.Write(r.Repo+"/.env", "SECRET=1\n")
	r.Spec += "## Setup\n- `mkdir -p deps; touch deps/lock`\n"
	r.Crafter = scripted(map[string][]string{"alpha": {"echo '!.env' >> .gitignore", "test -f .env; echo > alpha.txt"}})
	rig.Equal(t, "landed", landed(r, r.Run(0)), ".gitignore .routa/config.yaml README.md alpha.txt")
	rig.Equal(t, "commits with private files", r.Sh("git log --oneline --all -- .env deps"), "")
}
