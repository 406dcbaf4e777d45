package repositories

import (
	"testing"

	"routa/test/rig"
)

func TestPreCommitHookAnswersToTheAgent(t *testing.T) {
	t.Parallel()
	const hook = "#!/bin/sh\nif git diff --cached | grep -q '^+TODO'; then echo 'lint: no TODO, please'; exit 1; fi\n"
	for name, c := range map[string]struct{ file, script string }{
		"in .git":     {".git/hooks/pre-commit", "true"},
		"husky":       {".husky/_/pre-commit", "echo '*' > .husky/_/.gitignore; git config core.hooksPath .husky/_"},
		"in the home": {"../home/hooks/pre-commit", "git config --global core.hooksPath '~/hooks'"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, titled("alpha", "skips")...)
			r.Write(r.Repo+"/"+c.file, hook)
			r.Sh(c.script)
			r.Crafter = scripted(map[string][]string{
				"alpha": {"echo TODO > alpha.txt", "echo done > alpha.txt"},
				"skips": {"echo TODO > skips.txt; git add .; git commit -qm Mine --no-verify", "echo done > skips.txt; git commit -qam Mended"},
			})
			run := r.Run(0)
			wasSentBack(r, "alpha", 2, "lint: no TODO, please")
			wasSentBack(r, "skips", 2, "lint: no TODO, please")
			rig.Equal(t, "landed", landed(r, run), "README.md alpha.txt skips.txt")
			rig.Contains(t, r.Sh("git log --format=%s "+run.Run.Branch), "Mine", "Mended")
		})
	}
}

func TestHooksThatRewriteFilesAndJudgeMessages(t *testing.T) {
	r := newRig(t, rig.Task{Title: "alpha", Check: "grep DONE alpha.txt"})
	r.Write(r.Repo+"/.git/hooks/pre-commit", "#!/bin/sh\ntr a-z A-Z < alpha.txt > formatted; mv formatted alpha.txt; git add alpha.txt; echo > hook.log\n")
	r.Write(r.Repo+"/.git/hooks/commit-msg", "#!/bin/sh\ngrep -q '^feat: ' \"$1\" || { echo 'start with feat:'; exit 1; }\n")
	r.Crafter = scripted(map[string][]string{"alpha": {"echo done > alpha.txt", "git commit -qm 'feat: alpha'; rm hook.log"}})
	run := r.Run(0)
	wasSentBack(r, "alpha", 2, "start with feat:", "commit your work yourself")
	rig.Equal(t, "commits", r.Sh("git log --format=%s "+run.Run.Branch), "feat: alpha\nStart")
}

func TestALongHookOutputIsCutToItsFailure(t *testing.T) {
	r := newRig(t)
	r.Write(r.Repo+"/.git/hooks/pre-commit", "#!/bin/sh\ngrep -q done alpha.txt && exit\nseq 3000; echo 'error: it is not done'; seq 3000; exit 1\n")
	r.Crafter = scripted(map[string][]string{"alpha": {"echo > alpha.txt", "echo done > alpha.txt"}})
	r.Run(0)
	wasSentBack(r, "alpha", 2, "error: it is not done")
	rig.Equal(t, "is short", len(prompts(r, "alpha")[1]) < 8000, true)
}
