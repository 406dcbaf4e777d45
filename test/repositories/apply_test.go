package repositories

import (
	"testing"

	"routa/test/rig"
)

// One run serves every case, since each begins by going back to the base.
func TestApply(t *testing.T) {
	r := newRig(t)
	commit(r, "echo one > edited")
	r.Crafter = scripted(map[string][]string{"alpha": {"echo done > alpha.txt; echo two > edited"}})
	run := r.Run(0)
	const diverge = "echo > mine; git add mine; git commit -qm Mine"
	const uncommitted = "git status --porcelain; git diff; git diff --cached"

	for _, c := range []struct{ name, script, refusal, parents string }{
		{name: "fast-forward", parents: "1"},
		{name: "diverged", script: diverge, parents: "2"},
		{name: "detached", script: "git checkout -q --detach", parents: "1"},
		{name: "strict settings", script: diverge + "; git config merge.ff only; git config merge.autoStash true; git config merge.verifySignatures true", parents: "2"},
		{name: "conflict", script: "echo three > edited; git commit -qam Mine", refusal: "conflict with the run in edited"},
		{name: "an edit in the way", script: "echo three > edited", refusal: "edited"},
		{name: "a staged edit in the way", script: diverge + "; echo three > edited; git add edited", refusal: "edited"},
		{name: "a deletion in the way", script: "rm edited", refusal: "which you have deleted"},
		{name: "an untracked file in the way", script: "echo mine > alpha.txt", refusal: "alpha.txt"},
		{name: "an ignored file in the way", script: "echo mine > alpha.txt; echo alpha.txt > .gitignore", refusal: "alpha.txt"},
		{name: "in a rebase", script: diverge + "; git rebase -q --exec false HEAD~1 || true", refusal: "in progress"},
	} {
		r.Sh("git checkout -qf -B main " + run.Run.Base + "; git clean -qfdx\n" + c.script)
		dirty(r)
		if c.refusal != "" {
			before := r.Sh("git rev-parse HEAD; cat $(ls); " + uncommitted + "; git stash list")
			rig.Contains(t, r.Routa(1, "apply").Stderr, "Nothing was changed", c.refusal)
			rig.Equal(t, c.name, r.Sh("git rev-parse HEAD; cat $(ls); "+uncommitted+"; git stash list"), before)
			continue
		}
		before := r.Sh(uncommitted + "; cat untracked.txt")
		r.Routa(0, "apply")
		rig.Equal(t, c.name, r.Sh(uncommitted+"; cat untracked.txt"), before)
		rig.Equal(t, c.name, r.Sh("echo $(cat alpha.txt edited; git log -1 --format=%p | wc -w)"), "done two "+c.parents)
		rig.Contains(t, r.Routa(0, "apply").Stdout, "already")
	}
}

func TestApplyOfAnUnverifiedRunNeedsForce(t *testing.T) {
	r := newRig(t)
	r.Gate = func(t *rig.Turn) { t.Report(false, "Not good enough") }
	r.Run(3)
	rig.Contains(t, r.Routa(1, "apply").Stderr, "--force")
	r.Sh("test ! -e alpha.txt")
	r.Routa(0, "apply", "--force")
	r.Sh("test -f alpha.txt")
}

func TestRepositoryWithoutCommits(t *testing.T) {
	r := newRig(t)
	r.Sh("rm -rf .git")
	rig.Contains(t, r.Routa(1, "-p", "Build the sample").Stderr, "git init")
	r.Sh("git init -q -b trunk; git add README.md; echo mine > alpha.txt; echo alpha.txt > .gitignore")
	rig.Equal(t, "landed", landed(r, r.Run(0)), "alpha.txt")

	rig.Contains(t, r.Routa(1, "apply").Stderr, "alpha.txt")
	rig.Equal(t, "the ignored file", r.Sh("cat alpha.txt; rm alpha.txt .gitignore"), "mine")
	r.Routa(0, "apply")
	rig.Equal(t, "status", r.Sh("git status --short --branch; cat alpha.txt"), "## trunk\nA  README.md\ndone")

	r.Sh("git update-ref -d HEAD; git rm -qf alpha.txt; git commit -qm 'A first commit of my own'")
	r.Routa(0, "apply")
	rig.Equal(t, "files", r.Sh("git ls-files"), "README.md\nalpha.txt")
}
