package repositories

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestGuarantee5NoWorkIsLost(t *testing.T) {
	r := newRig(t)
	held, _ := hold(r, `git checkout -qb side; echo on-a-branch > a; git add a; git commit -qm A; git checkout -q --detach work
		echo detached > b; git add b; git commit -qm B; git checkout -q work
		echo stashed > c; git stash -qu; echo also-stashed > d; git stash -qu
		echo committed > e; git add e; git commit -qm E
		git init -q inner; echo nested > inner/f; echo untracked > g; echo overlooked >> README.md; git update-index --skip-worktree README.md
		echo excluded > h; echo h >> .git/info/exclude; touch .git/index.lock`)
	process := r.StartRun()
	rig.Await(t, held, "the agent")
	r.Routa(0, "cancel")
	process.Wait(1)

	rig.Equal(t, "checkouts", checkouts(r), "")
	r.Sh("git gc -q --prune=now")
	for _, text := range []string{"on-a-branch", "detached", "^stashed", "also-stashed", "committed", "nested", "untracked", "overlooked", "excluded"} {
		rig.Equal(t, text+" is saved", isSaved(r, text), true)
	}
}

func TestWorkIsFoundWhereverTheAgentLeftIt(t *testing.T) {
	ways := map[string]string{
		"branch":       "git checkout -qb feature/x; WORK; git add .; git commit -qm Work",
		"branch-left":  "git checkout -qb x; WORK; git add .; git commit -qm Work; git checkout -q work",
		"detached":     "git checkout -q --detach; WORK; git add .; git commit -qm Work; git checkout -q work",
		"stash":        "WORK; git stash -qu",
		"half-stashed": "echo > half-stashed.new; WORK; git add half-stashed.txt; git stash -q",
		"experiment":   "echo > abandoned; git stash -qu; WORK",
		"amend":        "WORK; git add .; git commit -q --amend -m Rewritten",
		"reset":        "git reset -q --hard HEAD~1; WORK",
		"orphan":       "git checkout -q --orphan new; git rm -qrf .; WORK; git add .; git commit -qm Only",
		"no-git":       "rm -rf .git doomed; WORK",
		"new-git":      "rm -rf .git; git init -q; WORK; git add .; git commit -qm Anew",
		"wiped":        "rm -rf .git ./*; WORK",
		"nested":       "git init -q lib; git init -q lib/deep; echo > lib/deep/file; WORK",
		"locked":       "WORK; touch .git/index.lock .git/HEAD.lock .git/refs/heads/work.lock",
		"bad-index":    "WORK; git stash -qu; echo junk > .git/index",
		"sparse":       "git sparse-checkout set nothing; WORK",
	}
	tasks, scripts := titled("first"), map[string][]string{}
	for title, way := range ways {
		tasks = append(tasks, rig.Task{Title: title, After: []string{"first"}, Check: "cat first.txt src/kept " + title + ".txt"})
		scripts[title] = []string{strings.ReplaceAll(way, "WORK", "echo done > "+title+".txt")}
	}
	r := newRig(t, tasks...)
	configure(r, "limits: {attempts: 1, parallel: 16}")
	commit(r, "mkdir src; echo > src/kept; echo > doomed")
	r.Crafter = scripted(scripts)

	run := r.Run(rig.AnyExit)
	for _, task := range run.Tasks {
		rig.Equal(t, task.Title, task.Status+task.Reason, "COMPLETED")
	}
	rig.Equal(t, "other files", r.Sh("echo $(git ls-tree -r --name-only "+run.Run.Tip+" | grep -v txt)"), "README.md half-stashed.new lib/deep/file src/kept")
}

func TestDeletedCheckoutIsRebuiltFromItsCheckpoint(t *testing.T) {
	r := newRig(t, titled("files", "site")...)
	r.Crafter = func(t *rig.Turn) {
		switch title := t.Task.Title; t.Number {
		case 1:
			t.Sh("echo > " + title + ".early")
		case 2:
			r.Sh("rm -rf " + map[string]string{"files": t.Dir, "site": filepath.Dir(t.Dir)}[title])
			t.Report(true, "Done")
		default:
			rig.Implement(t)
		}
	}
	rig.Equal(t, "landed", landed(r, r.Run(0)), "README.md files.early files.txt site.early site.txt")
	wasSentBack(r, "site", 3, "checkout was deleted")
}

func TestGCSavesFirstAndRemovesNothingIfItCannot(t *testing.T) {
	r := newRig(t)
	held, _ := hold(r, "echo precious > unsaved")
	process := r.StartRun()
	dir := rig.Await(t, held, "the agent").Dir
	rig.Contains(t, r.Routa(0, "gc").Stdout, "its run is at work")
	process.Signal(os.Kill)
	process.Wait(rig.AnyExit)

	saved := ".git/refs/routa/" + r.Status().Run.ID + "/saved"
	r.Sh("git rev-parse HEAD > " + saved) // no ref can be made below another
	rig.Contains(t, r.Routa(0, "gc").Stdout, "could not be saved")
	rig.Equal(t, "the file", r.Sh("cat "+dir+"/unsaved"), "precious")

	r.Sh("rm " + saved)
	r.Routa(0, "gc")
	rig.Equal(t, "checkouts", checkouts(r), "")
	rig.Equal(t, "saved", isSaved(r, "precious"), true)

	rig.Equal(t, "landed", landed(r, r.Routa(0, "resume", "--json")), "README.md alpha.txt unsaved")
	rig.Equal(t, "checkouts in the end", checkouts(r), "")
}
