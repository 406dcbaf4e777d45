package repositories

import (
	"cmp"
	"os/exec"
	"testing"

	"routa/test/rig"
)

// Each case lands two tasks, one of them through a merge, and applies them to a branch that has moved on.
func TestOrdinaryRepositories(t *testing.T) {
	t.Parallel()
	const history = "mkdir docs; echo old > docs/a; git add .; git commit -qm Docs; echo new > docs/a; git commit -qam Again; git config uploadpack.allowFilter true; "
	for name, c := range map[string]struct {
		script, dir string // the user's preparation, and where they then stand
		env         []string
		check       string // passes in every checkout
		author      string
	}{
		"linked worktree, from a subfolder, through a link": {
			script: history + `git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib; git commit -qm Lib
				git worktree add -q -b topic ../linked; ln -s linked ../link`,
			dir: "link/docs", check: "cat docs/a lib/README.md",
		},
		"shallow clone with spaces and accents": {
			script: history + `git tag -a -m One v1; git clone -q --depth 1 "file://$PWD" "../mon café [1]"`, dir: "mon café [1]",
			check: "git log && git describe && git diff origin/main",
		},
		"partial and sparse clone": {
			script: history + `git clone -q --filter=blob:none --sparse "file://$PWD" ../partial`, dir: "partial", check: "grep new docs/a",
		},
		"sha256, no identity, and a branch called routa": {
			script: "rm -rf .git; git init -q -b trunk --object-format=sha256; git add .; git commit -qm Start; git branch routa; printf '[user]\nuseConfigOnly = true\n' > ~/.gitconfig",
			check:  "true", author: "Routa",
		},
		"strict global settings, and an identity by folder": {
			script: `git config -f ~/work user.name 'At Work'; git config --global "includeIf.gitdir:$PWD/.path" ~/work
				for s in commit.gpgsign=true gpg.program=false merge.ff=only merge.verifySignatures=true core.autocrlf=true core.safecrlf=true core.splitIndex=true \
					status.showUntrackedFiles=no color.ui=always diff.noprefix=true diff.external=false safe.bareRepository=explicit core.fsmonitor=false feature.manyFiles=true; do
					git config --global "${s%=*}" "${s#*=}"; done`,
			check: "grep -q $'\\r' README.md", author: "At Work",
		},
		"GIT_DIR set, and ROUTA_HOME inside": {
			script: "mv ~/.routa state", env: []string{"GIT_DIR=.git", "GIT_INDEX_FILE=.git/index", "ROUTA_HOME=state"}, check: "test ! -e state",
		},
		"a filter whose key is in .git": {
			script: `mkdir .git/git-crypt; echo n-za-m > .git/git-crypt/key; echo 'secret filter=crypt' > .gitattributes; git config filter.crypt.required true
				for way in clean smudge; do git config filter.crypt.$way 'tr a-z "$(cat "$(git rev-parse --git-dir)/git-crypt/key")"'; done
				echo plain > secret; git add .; git commit -qm Secret`,
			check: "grep plain secret",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, rig.Task{Title: "first", Check: c.check}, rig.Task{Title: "second", Check: c.check})
			r.Sh(c.script)
			if r.Env = append(r.Env, c.env...); c.dir != "" {
				r.Repo = r.Dir + "/" + c.dir
			}
			run := overtaken(r, 0, 1)
			rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 2)
			rig.Equal(t, "author", r.Sh("git log -1 --format=%an "+run.Run.Branch), cmp.Or(c.author, "Test User"))
			rig.Contains(t, r.Routa(0, "diff").Stdout, "+++ b/second.txt")

			r.Sh("git -c user.name=Me -c user.email=me@example.com commit -q --no-gpg-sign --allow-empty -m Mine")
			r.Routa(0, "apply")
			r.Sh(`cd "$(git rev-parse --show-toplevel)"; cat first.txt second.txt; git diff --quiet HEAD; git fsck --no-dangling`)
		})
	}
}

func TestFilesOlderThanTheirAttributesAreLeftAlone(t *testing.T) {
	r := newRig(t)
	commit(r, `printf 'one\r\n' > 'old file.md'`)
	r.Sh("echo '*.md text eol=lf' > .gitattributes; git add .gitattributes; git commit -qm Attributes")
	r.Crafter = scripted(map[string][]string{"alpha": {"touch 'old file.md' alpha.txt"}})
	run := r.Run(0)
	rig.Equal(t, "changed", r.Sh("git diff --name-only main "+run.Run.Branch), "alpha.txt")
}

func TestOddTitlesAndFileNames(t *testing.T) {
	r := newRig(t, titled("添加导出功能", "--force push", "#1 first")...)
	r.Crafter = func(t *rig.Turn) {
		if t.Task.Title == "#1 first" {
			t.Sh(`mkdir odd; cd odd; touch -- -rf 'a b' ':(top)x' '*' HEAD "$(printf 'line\nbreak')" "$(printf 'caf\303\251')"; ln -s nowhere dangling; ln -s .. up
				cd ..; rm README.md; mkdir README.md; touch README.md/run work HEAD; chmod +x README.md/run`)
		}
		rig.Implement(t)
	}
	run := r.Routa(0, "--prompt=-添加", "--yes", "--json")
	rig.Equal(t, "branch", run.Run.Branch, "routa/run")
	rig.Contains(t, r.Sh("git log --format=%s "+run.Run.Branch), "添加导出功能", "--force push", "#1 first")
	r.Routa(0, "apply")
	rig.Equal(t, "odd", r.Sh("test -x README.md/run; find odd -type f -exec printf f ';'; readlink odd/dangling"), "fffffffnowhere")
}

func TestSubmodulesAndCopiedFilesAreInEveryCheckout(t *testing.T) {
	const present = "cat vendor/lib/lib.txt vendor/lib/deep/deep.txt .env && test -L tools/bin/run"
	r := newRig(t, rig.Task{Title: "alpha", Check: present}, rig.Task{Title: "bump", Check: "grep newer vendor/lib/lib.txt", After: []string{"alpha"}})
	commit(r, `git config --global protocol.file.allow always
		for name in deep lib; do git init -q ../$name; echo $name > ../$name/$name.txt; git -C ../$name add .; git -C ../$name commit -qm Start; done
		git -C ../lib submodule -q add ../deep; git -C ../lib commit -qm Deep; git submodule -q add ../lib vendor/lib; git submodule -q update --init --recursive
		mkdir -p .routa tools/bin; echo 'copy: [.env, tools]' > .routa/config.yaml; printf '.env\ntools\n' > .gitignore
		echo KEY=secret > .env; touch tools/run; ln -s ../run tools/bin/run`)
	r.Crafter = scripted(map[string][]string{
		"alpha": {present + "; rm .gitignore; git add --force --all; git commit -qm All"},
		"bump":  {"echo newer > vendor/lib/lib.txt", "git -C vendor/lib commit -qam Newer"},
	})
	r.Coordinator = func(t *rig.Turn) {
		t.Sh(present)
		rig.Coordinate(t)
	}
	r.Gate = func(t *rig.Turn) {
		t.Sh(present)
		rig.Approve(t)
	}
	run := r.Run(0)
	wasSentBack(r, "bump", 2, "has edits that are not committed in it")
	rig.Equal(t, "landed", landed(r, run), ".gitmodules .routa/config.yaml README.md vendor/lib")
	rig.Equal(t, "the secret is in a commit", isSaved(r, "KEY=secret"), false)
	rig.Equal(t, "the user's submodule", r.Sh("cat vendor/lib/lib.txt"), "lib")
	r.Routa(0, "apply")
	rig.Equal(t, "once updated", r.Sh("git submodule -q update --no-fetch; cat vendor/lib/lib.txt"), "newer")
}

func TestLargeFilesComeAndGoThroughLFS(t *testing.T) {
	if _, err := exec.LookPath("git-lfs"); err != nil {
		rig.Missing(t, "this test needs git-lfs")
	}
	r := newRig(t, rig.Task{Title: "alpha", Check: "grep old old.bin && grep new new.bin"})
	commit(r, "git lfs install --local; git lfs track '*.bin'; echo old > old.bin")
	r.Crafter = scripted(map[string][]string{"alpha": {"echo new > new.bin"}})
	run := r.Run(0)
	rig.Contains(t, show(r, run, "new.bin"), "oid sha256:")
	r.Routa(0, "apply")
	rig.Equal(t, "files", r.Sh("cat new.bin; git status --porcelain; ls"), "new\nREADME.md\nnew.bin\nold.bin")
}
