package repositories

import (
	"fmt"
	"strings"
	"testing"

	"routa/test/rig"
)

func chain(length int) (tasks []rig.Task) {
	for i := range length {
		if tasks = append(tasks, rig.Task{Title: fmt.Sprint("link", i)}); i > 0 {
			tasks[i].After = []string{tasks[i-1].Title}
		}
	}
	return tasks
}

// inUsedCheckouts has each task of a chain leave things behind, and look around first if another has had its checkout.
func inUsedCheckouts(r *rig.Rig, leave string, look func(*rig.Turn)) {
	r.Helper()
	used, looks := map[string]bool{}, 0
	r.Crafter = func(t *rig.Turn) {
		if used[t.Dir] {
			look(t)
			looks++
		}
		used[t.Dir] = true
		t.Sh(leave)
		rig.Implement(t)
	}
	r.Run(0, "--parallel", "1")
	if looks == 0 {
		r.Errorf("none of %d checkouts was used again", len(used))
	}
	rig.Equal(r, "checkouts", checkouts(r), "")
}

func TestAUsedCheckoutKeepsDependenciesAndCachesAndNothingElse(t *testing.T) {
	r := newRig(t, chain(6)...)
	commit(r, `printf 'node_modules/\nout/\n*.log\n.env\nscratch/\n' > .gitignore; mkdir src; echo kept > src/main`)
	inUsedCheckouts(r, `
		mkdir -p node_modules out scratch; touch node_modules/library out/CACHEDIR.TAG out/object scratch/notes src/debug.log .env "$TMPDIR/temporary"
		git config user.name Earlier; git config alias.left over; git tag earlier; git branch side
		mkdir -p .git/hooks .git/info; printf '#!/bin/sh\n' > .git/hooks/post-commit; chmod +x .git/hooks/post-commit; echo '*.hidden' >> .git/info/exclude
		touch secret.hidden; chmod 500 src`,
		func(t *rig.Turn) {
			rig.Equal(t.Rig, "files", t.Sh("echo $(git status --porcelain --ignored --untracked-files=all)"), "!! node_modules/library !! out/CACHEDIR.TAG !! out/object")
			rig.Equal(t.Rig, "refs", t.Sh("git for-each-ref --format='%(refname)'"), "refs/heads/work")
			rig.Equal(t.Rig, "settings", t.Sh("git config user.name; git config alias.left || true"), "Test User")
			t.Sh(`test ! -e .git/hooks/post-commit; test ! -e "$TMPDIR/temporary"; ! git check-ignore -q a.hidden; test "$(find src -maxdepth 0 -perm -700)"; grep -q kept src/main`)
		})
}

func TestAUsedCheckoutKeepsWhatSetupMadeAndTheTimesOfUnchangedFiles(t *testing.T) {
	r := newRig(t, chain(6)...)
	r.Spec += "## Setup\n- `mkdir -p libraries; echo ran >> libraries/log`\n"
	inUsedCheckouts(r, "touch -t 200101010000 README.md", func(t *rig.Turn) {
		t.Sh(`test "$(wc -l < libraries/log)" -gt 1; test README.md -ot libraries/log; test "$(find README.md -mtime +1)"; test -z "$(git status --porcelain)"`)
	})
}

func TestSetupThatCannotRunTwiceGetsANewCheckout(t *testing.T) {
	r := newRig(t, chain(5)...)
	r.Spec += "## Setup\n- `mkdir once; touch once/file`\n"
	run := r.Run(0, "--parallel", "1")
	rig.Equal(t, "files", len(strings.Fields(landed(r, run))), 6)
}
