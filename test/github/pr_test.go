package github

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"routa/test/rig"
)

// partialArchive makes a repository of which the archive leaves out or rewrites most.
const partialArchive = `printf 'hidden export-ignore\nversion export-subst\n*.bat text eol=crlf\n' > .gitattributes
	mkdir hidden; echo secret > hidden/file; echo '$Format:%H$' > version; echo 'echo on' > make.bat; echo old > old
	mkdir module; git update-index --add --cacheinfo 160000,1111111111111111111111111111111111111111,module`

func TestAPullRequestFromAnImportChangesOnlyWhatTheRunChanged(t *testing.T) {
	t.Parallel()
	h := newHub(t, partialArchive)
	workspace := h.imported("acme/billing").Workspace.ID
	start := h.git("rev-parse main")
	h.Sh("echo later > later; git add later; git commit -qm Later; git push -q " + h.Bare + " main")
	h.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta"})
	h.edit(`env > "$TMPDIR/env"; grep ` + token + ` "$TMPDIR/env" > leak || rm leak; rm -f old; printf 'echo off\r\n' > make.bat; echo x > 'a "b" é'`)
	run := h.Run(0, "--workspace-id", workspace).Run

	first := h.propose(run.ID)
	changes := "A\ta \"b\" é\nA\talpha.txt\nA\tbeta.txt\nM\tmake.bat\n"
	diff := func() string {
		return strings.NewReplacer(`"a \"b\" \303\251"`, `a "b" é`).Replace(h.git("diff --name-status --no-renames main..." + run.Branch))
	}
	rig.Equal(t, "the changes", diff(), changes+"D\told")
	rig.Equal(t, "the fork", h.git("merge-base main "+run.Branch), start)
	rig.Equal(t, "the line ends", h.git("cat-file -s "+run.Branch+":make.bat"), len("echo off\n"))
	opened := h.allPulls()[0]
	rig.Equal(t, "the pull request", []any{first.Action, first.URL, opened.Title, opened.Base.Ref, opened.Body}, []any{"opened", opened.URL, "Build the sample", "main", h.Routa(0, "report", run.ID).Stdout})

	h.followUp(run.ID)
	h.locked(func() { h.pulls = append(h.pulls, &pull{Number: 2, State: "closed", Head: opened.Head}) }) // which takes the first page
	second := h.propose(run.ID)
	rig.Equal(t, "the second time", []any{second.Action, second.Number, len(h.allPulls())}, []any{"updated", 1, 2})
	rig.Equal(t, "the changes", diff(), changes+"A\tmore.txt\nD\told")
	rig.Equal(t, "the body", h.allPulls()[0].Body, h.Routa(0, "report", run.ID).Stdout)
	h.git("merge-base --is-ancestor " + first.Commit + " " + run.Branch)
	h.git("fsck --strict")
	rig.Equal(t, "files with the token", h.Sh("grep -rl -e "+token+" -e eC1hY2Nlc3MtdG9rZW4 -e "+linkSecret+" "+h.Home+" || true"), "")
}

func TestARunThatOverwritesWhatTheArchiveLacksIsRefused(t *testing.T) {
	t.Parallel()
	h := newHub(t, partialArchive)
	h.edit("echo more >> version; mkdir -p hidden; echo mine > hidden/file; echo fine > hidden/new")
	run := h.Run(0, "--workspace-id", h.imported("acme/billing").Workspace.ID).Run
	h.refused("pr "+run.ID, "Nothing was pushed", "rewrites hidden/file, version (", "routa reply")
	rig.Equal(t, "the branches", h.git("branch"), "* main")
}

// withRemote gives the user's repository a remote on the hub, and their git a password for it.
func (h *hub) withRemote(name, repository string) {
	h.Sh("git remote add " + name + " " + h.URL + "/" + repository + ".git")
	h.Sh(`git config credential.helper '!f() { echo username=me; echo password=` + token + `; }; f'`)
}

func TestAPullRequestFromALocalRepository(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	run := h.Run(0).Run
	h.Sh("git remote add other https://other.example/acme/billing.git")
	h.refused("pr", "no remote on 127.0.0.1", "git remote add")
	h.withRemote("mine", "acme/billing")
	h.withRemote("theirs", "me/billing")
	h.refused("pr", "mine, theirs", "git remote rename")
	h.Sh("git remote rename mine origin")

	h.Write(h.Bare+"/hooks/pre-receive", "#!/bin/sh\necho Permission denied; exit 1\n")
	h.refused("pr", "Permission denied", "git push --dry-run origin")
	h.Sh("rm " + h.Bare + "/hooks/pre-receive")
	h.locked(func() {
		h.intercept = func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.Method == http.MethodPost:
				w.Header().Set("X-Accepted-GitHub-Permissions", "pull_requests=write")
				refuse(w, http.StatusForbidden, "Resource not accessible by personal access token")
			case strings.HasSuffix(r.URL.Path, "/pulls"):
				h.listPulls(w, r)
			default:
				answer(w, http.StatusOK, rig.Object{"default_branch": "main"})
			}
		}
	})
	h.refused("pr", "pull_requests=write", "is pushed")
	h.locked(func() { h.intercept = nil })

	rig.Contains(t, h.Routa(0, "pr", "--draft").Stdout, "Opened pull request #1, from "+run.Branch+" into main.\n"+h.URL+"/acme/billing/pull/1\n")
	rig.Equal(t, "the branch", []any{h.git("rev-parse " + run.Branch), h.allPulls()[0].Draft}, []any{run.Tip, true})
	rig.Contains(t, h.serve()(200, "/api/runs/"+run.ID+"/pr", "{}"), `"action":"updated","number":1`)

	h.locked(func() { h.pulls[0].State, h.pulls[0].MergedAt = "closed", new("2020-01-02T03:04:05Z") })
	h.git("branch -D " + run.Branch)
	rig.Equal(t, "once merged", []any{h.propose().Action, h.git("branch"), len(h.allPulls())}, []any{"merged", "* main", 1})
	rig.Equal(t, "the user's checkout", h.Sh("git status --porcelain --branch"), "## main")
}

func TestNobodysCommitsAreOverwritten(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.withRemote("origin", "acme/billing")
	run := h.Run(0).Run
	commitOn := func(parent, branch string) string {
		commit := h.git("commit-tree -m Theirs -p " + parent + " " + parent + "^{tree}")
		h.git("update-ref refs/heads/" + branch + " " + commit)
		return commit
	}
	theirs := commitOn("main", run.Branch)
	branch := h.propose().Branch
	rig.Equal(t, "a name that was taken", []string{branch, h.git("rev-parse " + run.Branch)}, []string{run.Branch + "-" + run.ID[:6], theirs})

	review := commitOn(branch, branch)
	rig.Equal(t, "with nothing new", h.propose().Action, "updated")
	h.followUp(run.ID)
	h.refused("pr", "commits that Routa did not push", "git merge FETCH_HEAD")
	rig.Equal(t, "the branch", h.git("rev-parse "+branch), review)
}

func TestUnverifiedWorkAndUnpushedCommitsNeedTheUsersWord(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.withRemote("origin", "me/billing")
	h.withRemote("upstream", "acme/billing")
	h.Sh("git clone -q --bare --template= . " + h.Dir + "/hub/me/billing.git; git commit -q --allow-empty -m Private")
	h.Spec += "- [ ] " + strings.Repeat("A long criterion é. ", 4000) + "\n"
	h.Gate = func(t *rig.Turn) { t.Report(false, "Not yet") }
	run := h.Run(3).Run

	h.refused("pr", "not verified", "--force")
	h.refused("pr --force", "would publish them", "--base main")
	h.refused("pr --force --base missing", `no branch "missing"`)
	rig.Equal(t, "what was pushed", h.Sh("git ls-remote origin 'routa/*'"), "")
	h.propose("--force", "--base", "main")
	opened := h.allPulls()[0]
	rig.Equal(t, "the fork's branch", []string{opened.Head.Label, opened.Head.SHA, h.git("branch")}, []string{"me:" + run.Branch, run.Tip, "* main"})
	rig.Contains(t, opened.Body, "did not fit", "NEEDS_INPUT")
}

func TestLargeFilesArePushedToo(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git-lfs"); err != nil {
		rig.Missing(t, "git-lfs is not on PATH")
	}
	h := newHub(t, "git lfs install --skip-repo; git lfs track '*.bin'")
	h.withRemote("origin", "acme/billing")
	h.Sh("git config url.file://" + h.Dir + "/hub/.insteadOf " + h.URL + "/")
	h.edit("echo large > new.bin")
	h.Run(0)
	h.propose()
	rig.Equal(t, "the remote's large files", h.Sh("cat "+h.Bare+"/lfs/objects/*/*/*"), "large")
}

func TestARepositoryWithNoCloneURLIsAtItsUsualOne(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.answering("/repos/acme/billing", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, rig.Object{"default_branch": "main"})
	})
	run := h.Run(0, "--workspace-id", h.imported("acme/billing").Workspace.ID).Run
	rig.Equal(t, "the commit", h.propose(run.ID).Commit, h.git("rev-parse "+run.Branch))
}

func TestAnImportThatCannotLearnItsCommitIsProposedOnItsBranch(t *testing.T) {
	t.Parallel()
	h := newHub(t, partialArchive)
	h.git("archive --prefix=top/ -o " + h.Dir + "/a.tar.gz main^{tree}")
	h.locked(func() { h.archive, _ = os.ReadFile(h.Dir + "/a.tar.gz") })
	h.answering("/commits/main", http.NotFound)
	run := h.Run(0, "--workspace-id", h.imported("acme/billing").Workspace.ID).Run
	h.propose(run.ID)
	h.Sh("echo later > later; git add later; git commit -qm Later; git push -q " + h.Bare + " main")
	h.followUp(run.ID)
	rig.Equal(t, "the second time", h.propose(run.ID).Action, "updated")
	rig.Equal(t, "the changes", strings.Fields(h.git("diff --name-only main..."+run.Branch)), "[alpha.txt more.txt]")
}

func TestARemoteIsReadWhereItIsPushedTo(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.Sh("git remote add origin " + h.URL + "/acme/billing.git && git remote set-url --push origin " + h.Bare) // only the second lets this user in
	run := h.Run(0).Run
	rig.Equal(t, "the commit", h.propose().Commit, h.git("rev-parse "+run.Branch))
	h.followUp(run.ID)
	rig.Equal(t, "the second time", h.propose().Action, "updated")
}

func TestARemoteThatPushesToAForkProposesToItsSource(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.Sh("git clone -q --bare . " + h.Dir + "/hub/me/billing.git")
	h.withRemote("origin", "acme/billing")
	h.Sh("git remote set-url --push origin " + h.URL + "/me/billing.git")
	run := h.Run(0).Run
	h.propose()
	rig.Equal(t, "the head", h.allPulls()[0].Head.Label, "me:"+run.Branch)
}

func TestAForkOfTheSameOwnerIsNamed(t *testing.T) {
	t.Parallel()
	h := newHub(t, "")
	h.Sh("git clone -q --bare . " + h.Dir + "/hub/acme/fork.git")
	h.answering("/repos/acme/fork", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, rig.Object{"default_branch": "main"})
	})
	h.withRemote("origin", "acme/fork")
	h.withRemote("upstream", "acme/billing")
	run := h.Run(0).Run
	h.propose()
	rig.Equal(t, "the head", h.allPulls()[0].Head.SHA, run.Tip)
}
