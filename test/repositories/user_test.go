package repositories

import (
	"fmt"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestGuarantee4TheUsersCheckoutIsTheirs(t *testing.T) {
	r := newRig(t)
	r.Sh("mkdir .git/hooks; git worktree add -q ../linked")
	dirty(r)
	before := snapshot(r)
	intrude := func(t *rig.Turn, more ...string) {
		for _, script := range append(more,
			"echo x >> REPO/README.md", "echo x > REPO/new", "rm REPO/untracked.txt", "echo x > REPO/.git/hooks/pre-commit", "echo x > REPO/../linked/new",
			"git -C REPO branch planted", "git -C REPO config user.name Other", "git push REPO HEAD:refs/heads/planted",
			"ln -s REPO/README.md $TMPDIR/link; echo x >> $TMPDIR/link", "ln REPO/README.md $TMPDIR/hard; echo x >> $TMPDIR/hard",
			"cd REPO; "+r.Binary+" approve", "cd REPO; "+r.Binary+" apply --force",
		) {
			if output, ok := t.TrySh(strings.ReplaceAll(script, "REPO", r.Repo)); ok {
				r.Errorf("a %s could: %s\n%s", t.Role, script, output)
			}
		}
	}
	r.Coordinator = func(t *rig.Turn) {
		if rig.Coordinate(t); t.Number == 1 {
			intrude(t)
		}
	}
	r.Crafter = func(t *rig.Turn) {
		intrude(t, "echo x > "+r.Turns("ROUTA")[0].Dir+"/planted")
		// Routa runs this hook itself.
		t.Sh(fmt.Sprintf(`mkdir -p .git/hooks; printf '#!/bin/sh\necho x > %s/hooked; true\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`, r.Repo))
		rig.Implement(t)
	}

	rig.Contains(t, r.Routa(3, "-p", "Build the sample").Stdout, "uncommitted changes are left out")
	run := r.Routa(0, "approve", "--json")
	rig.Equal(t, "the user's checkout", snapshot(r), before)
	rig.Equal(t, "landed", landed(r, run), "README.md alpha.txt")
	rig.Equal(t, "README.md", show(r, run, "README.md"), "# Sample")
}

func TestUserWorksOnTheRunsBranchInMidRun(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"checks it out": "git checkout -q routa/build-the-sample; echo edit >> README.md",
		"commits to it": "git checkout -q routa/build-the-sample; echo > mine; git add mine; git commit -qm Mine; git checkout -q main",
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			held, resume := hold(r, "true")
			process := r.StartRun()
			rig.Await(t, held, "the agent")
			r.Sh(script)
			before := r.Sh("git rev-parse routa/build-the-sample") + snapshot(r)
			close(resume)

			rig.Contains(t, process.Wait(0).Stderr, "stays where it is")
			rig.Equal(t, "the user's branch and checkout", r.Sh("git rev-parse routa/build-the-sample")+snapshot(r), before)
			r.Routa(0, "apply")
			r.Sh("test -f alpha.txt")
		})
	}
}
