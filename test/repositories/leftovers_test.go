package repositories

import (
	"os/exec"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestCopiedFilesAndHooksAreTheUsersAgainInAUsedCheckout(t *testing.T) {
	r := newRig(t, chain(5)...)
	commit(r, `mkdir -p .routa .bundle vendor .husky/_; echo 'copy: [.env, .bundle/config, vendor]' > .routa/config.yaml; printf '.env\n.bundle\nvendor\n' > .gitignore
		echo '*' > .husky/_/.gitignore; git config core.hooksPath .husky/_
		for file in .env .bundle/config vendor/key .husky/_/pre-commit; do echo '# secret' > $file; done`)
	const files = ".env .bundle/config vendor/key .husky/_/pre-commit"
	inUsedCheckouts(r, "for file in "+files+"; do echo '# edited' >> $file; done; git add --force --all; touch .git/CACHEDIR.TAG; git tag earlier", func(t *rig.Turn) {
		rig.Equal(t.Rig, "contents", t.Sh("cat "+files+" | sort -u; git tag"), "# secret")
	})
	rig.Equal(t, "a secret is in a commit", isSaved(r, "secret"), false)
}

func TestSubmodulesLinksAndLargeFilesAreWholeInAUsedCheckout(t *testing.T) {
	if _, err := exec.LookPath("git-lfs"); err != nil {
		rig.Missing(t, "this test needs git-lfs")
	}
	r := newRig(t, chain(4)...)
	commit(r, `git init -q ../lib; echo lib > ../lib/lib.txt; git -C ../lib add .; git -C ../lib commit -qm Start; git -c protocol.file.allow=always submodule -q add ../lib vendor/lib
		git lfs install --local; git lfs track '*.bin'; echo large > old.bin; ln -s README.md link; echo build > .gitignore`)
	inUsedCheckouts(r, `echo more >> old.bin; git -C vendor/lib branch side; ln -s "$HOME" build`, func(t *rig.Turn) {
		rig.Equal(t.Rig, "files", t.Sh("echo $(cat vendor/lib/lib.txt link; sort -u old.bin; git status --porcelain --ignored; git -C vendor/lib branch --list side)"), "lib # Sample large more")
	})
}

func TestAnEarlierAgentsBuildDoesNotLandOnceItIsNoLongerIgnored(t *testing.T) {
	r := newRig(t, chain(5)...)
	commit(r, "echo build > .gitignore")
	used, unignored := map[string]bool{}, false
	r.Crafter = func(t *rig.Turn) {
		switch {
		case unignored:
		case used[t.Dir]:
			unignored = true
			t.Sh("test -f build/earlier; rm .gitignore; echo > build/own; echo own > build/rewritten")
		default:
			t.Sh("mkdir -p build; touch build/earlier build/rewritten")
		}
		used[t.Dir] = true
		rig.Implement(t)
	}
	run := r.Run(0, "--parallel", "1")
	rig.Equal(t, "landed", r.Sh("echo $(git ls-tree -r --name-only "+run.Run.Tip+" build)"), "build/own build/rewritten")
}

func TestSetupThatSkipsWhatWasScrubbedGetsANewCheckout(t *testing.T) {
	tasks := chain(5)
	for i := range tasks {
		tasks[i].Check = "test -f generated"
	}
	r := newRig(t, tasks...)
	commit(r, "echo .venv > .gitignore")
	r.Spec += "## Setup\n- `test -d .venv || { mkdir .venv; touch .venv/python generated; }`\n"
	r.Run(0, "--parallel", "1")
	rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 5)
}

func TestWhatAnEarlierSetupMadeIsNotCarriedOver(t *testing.T) {
	r := newRig(t, rig.Task{Title: "first"}, rig.Task{Title: "second", Check: "grep mine config/main"})
	plan := r.Spec
	r.Spec += "## Setup\n- `mkdir -p config; echo generated > config/main`\n"
	r.Crafter = scripted(map[string][]string{"second": {"mkdir -p config; echo mine > config/main"}})
	r.Coordinator = func(t *rig.Turn) {
		switch t.Number {
		case 2:
			t.Delegate("first", "CRAFTER", "after_all")
		case 3:
			t.Save(plan)
		default:
			rig.Coordinate(t)
		}
	}
	rig.Equal(t, "config/main", show(r, r.Run(0, "--parallel", "1"), "config/main"), "mine")
}

func TestAVerifierThatIsAskedAgainGetsNoUsedCheckout(t *testing.T) {
	r := newRig(t, titled("first", "second")...)
	commit(r, "echo build > .gitignore")
	r.Crafter = scripted(map[string][]string{"first": {"mkdir -p build; touch build/object first.txt"}, "second": {"mkdir -p build; touch build/object second.txt"}})
	r.Gate = func(t *rig.Turn) {
		t.Sh("test ! -e build")
		rig.Approve(t)
	}
	var gate string
	r.Coordinator = func(t *rig.Turn) {
		switch t.Number {
		case 2:
			t.Delegate("first", "CRAFTER", "after_all")
			gate = t.Delegate("first", "GATE", "after_all")
		case 3:
			t.Delegate("second", "CRAFTER", "after_all")
		case 4:
			t.Call("send_message_to_agent", rig.Object{"toAgentId": gate, "message": "Look again"})
		case 5:
			t.Delegate("", "GATE", "after_all")
		default:
			rig.Coordinate(t)
		}
	}
	r.Run(0, "--parallel", "1")
	rig.Equal(t, "verdicts", len(r.Turns("GATE")), 3)
}

func TestAFinishedAgentGoesOnAfterItsCheckoutWentToAnother(t *testing.T) {
	r := newRig(t, chain(4)...)
	r.Crafter = func(t *rig.Turn) {
		if strings.Contains(t.Prompt, "One more thing") {
			t.Sh("cat link0.txt link3.txt > more")
		}
		rig.Implement(t)
	}
	r.Coordinator = func(t *rig.Turn) {
		if t.Number == 3 {
			t.Call("send_message_to_task_agent", rig.Object{"taskId": t.TaskID("link0"), "message": "One more thing"})
		} else {
			rig.Coordinate(t)
		}
	}
	rig.Equal(t, "landed", landed(r, r.Run(0, "--parallel", "1")), "README.md link0.txt link1.txt link2.txt link3.txt more")
	rig.Equal(t, "checkouts", checkouts(r), "")
}

func TestPrivateFilesThatAnAgentPutsAsideAreNotSaved(t *testing.T) {
	r := newRig(t)
	commit(r, `mkdir .routa; echo 'copy: [.env]' > .routa/config.yaml; printf '.env\ntoken\n' > .gitignore; echo KEY=secret > .env`)
	r.Spec += "## Setup\n- `echo secret > token; echo secret > loose`\n"
	r.Crafter = scripted(map[string][]string{"alpha": {`cp .env token loose "$TMPDIR"
		git checkout -qb side; echo on-a-branch > a; git add --force --all; git commit -qm A; git rm -q .env; git commit -qm B; git checkout -q work
		(cd "$TMPDIR"; cp .env token loose "$OLDPWD"); echo stashed > b; echo edited >> README.md; git stash -q --all; echo done > alpha.txt`}})
	rig.Equal(t, "landed", landed(r, r.Run(0)), ".gitignore .routa/config.yaml README.md alpha.txt")
	for text, want := range map[string]bool{"on-a-branch": true, "stashed": true, "edited": true, "secret": false} {
		rig.Equal(t, text+" is saved", isSaved(r, text), want)
	}
	rig.Equal(t, "a secret is among the objects", r.Sh("git cat-file --batch --batch-all-objects | grep -ac secret || true"), "0")
}

func TestPrivateFilesDoNotLandInTheHistoryOfAMergeOrOfADeletion(t *testing.T) {
	r := newRig(t, titled("merges", "deletes")...)
	commit(r, `mkdir .routa; echo 'copy: [.env]' > .routa/config.yaml; printf '.env\nkeys\nclé\n' > .gitignore; echo KEY=secret > .env`)
	r.Spec += "## Setup\n- `mkdir -p keys; echo secret > keys/one; echo secret > clé`\n"
	r.Crafter = scripted(map[string][]string{
		"merges":  {"git checkout -qb side; touch merges.txt; git add --force .env clé merges.txt; git commit -qm A; git checkout -q work; git merge -q --no-ff --no-commit side"},
		"deletes": {"touch deletes.txt; git add --force keys deletes.txt; git commit -qm A; git rm -qr keys; git commit -qm B"},
	})
	rig.Equal(t, "landed", landed(r, r.Run(0)), ".gitignore .routa/config.yaml README.md deletes.txt merges.txt")
	rig.Equal(t, "a secret is saved", isSaved(r, "secret"), false)
}

func TestAFailedTaskKeepsItsWorkWhileOthersHaveItsSiteAndAfterGC(t *testing.T) {
	r := newRig(t, append(chain(3), rig.Task{Title: "fails", Check: "test -f mended"})...)
	configure(r, "limits: {attempts: 1, parallel: 1}")
	r.Crafter = scripted(map[string][]string{"fails": {"if test -f draft; then touch mended; else touch draft; fi"}})
	r.Run(3)
	r.Routa(0, "gc")
	rig.Equal(t, "checkouts", checkouts(r), "")
	r.Coordinator = retrying()
	rig.Equal(t, "landed", landed(r, r.Routa(0, "reply", "Try again", "--json")), "README.md draft link0.txt link1.txt link2.txt mended")
}
