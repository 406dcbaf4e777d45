package repositories

import (
	"testing"

	"routa/test/rig"
)

func TestRunsAreFoundFromAnotherWorkTree(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	main, sibling := r.Repo, r.Dir+"/sibling"
	r.Sh("git worktree add -q -b side " + sibling)
	r.Repo = sibling
	first := r.Run(0).Run

	r.Repo = main
	rig.Equal(t, "the latest run", r.Status().Run.ID, first.ID)
	second := r.Routa(3, "-p", "Another", "--json").Run
	rig.Contains(t, r.Routa(0, "run", "list").Stdout, first.ID, second.ID)
	r.Repo = sibling
	rig.Equal(t, "a work tree's own run comes first", r.Status().Run.ID, first.ID)

	r.Repo = main
	r.Sh("git worktree remove " + sibling)
	r.Routa(0, "apply", first.ID)
	rig.Equal(t, "the work", r.Sh("cat alpha.txt"), "done")
}

func TestAHomeInARepositoryShowsOnlyTheUsersFiles(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.RoutaHome = r.Repo + "/state"
	r.Env = append(r.Env, "ROUTA_HOME="+r.RoutaHome)
	r.Configure("")
	r.Run(0)
	rig.Equal(t, "untracked files", r.Sh("git status --porcelain --untracked-files=all"), "?? state/config.yaml")
}
