// Package repositories tests that only checked work lands and that none is lost, in repositories as people really have them.
package repositories

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func newRig(t *testing.T, tasks ...rig.Task) *rig.Rig {
	t.Parallel()
	r := rig.New(t)
	if len(tasks) > 0 {
		r.Spec = rig.Spec(tasks...)
	}
	return r
}

func titled(titles ...string) (tasks []rig.Task) {
	for _, title := range titles {
		tasks = append(tasks, rig.Task{Title: title})
	}
	return tasks
}

// commit runs a script as the user, and commits all that it changed.
func commit(r *rig.Rig, script string) {
	r.Helper()
	r.Sh(script + "\ngit add --all && git commit --quiet --no-verify -m Change")
}

// scripted has each task's agent run the script for its turn and report success. The last script repeats, and a task with none is implemented.
func scripted(scripts map[string][]string) func(*rig.Turn) {
	return func(t *rig.Turn) {
		turns := scripts[t.Task.Title]
		if len(turns) == 0 {
			rig.Implement(t)
			return
		}
		t.Sh(turns[min(t.Number, len(turns))-1])
		t.Report(true, "Did "+t.Task.Title)
	}
}

// prompts lists what the implementors of a task were told.
func prompts(r *rig.Rig, title string) (texts []string) {
	for _, turn := range r.Turns("CRAFTER") {
		if turn.Task.Title == title {
			texts = append(texts, turn.Prompt)
		}
	}
	return texts
}

// told joins all that the agents of a role were told.
func told(r *rig.Rig, role string) (text string) {
	for _, turn := range r.Turns(role) {
		text += turn.Prompt
	}
	return text
}

// wasSentBack requires that a task had this many turns, and that the later ones were told every part.
func wasSentBack(r *rig.Rig, title string, turns int, parts ...string) {
	r.Helper()
	texts := prompts(r, title)
	rig.Equal(r, "turns on "+title, len(texts), turns)
	rig.Contains(r, strings.Join(texts[min(1, len(texts)):], "\n"), parts...)
}

// landed lists the files of a run's tip.
func landed(r *rig.Rig, run rig.Result) string {
	r.Helper()
	return r.Sh("git ls-tree -r -z --name-only " + run.Run.Tip + " | tr '\\0' ' '")
}

func show(r *rig.Rig, run rig.Result, file string) string {
	r.Helper()
	return r.Sh("git show '" + run.Run.Tip + ":" + file + "'")
}

// isSaved reports whether some ref of Routa's reaches a file with this text.
func isSaved(r *rig.Rig, text string) bool {
	r.Helper()
	return r.Sh("git grep -l '"+text+"' $(git rev-list --glob='refs/routa/*') | head -1") != ""
}

// checkouts lists the sites that are left on disk.
func checkouts(r *rig.Rig) string {
	r.Helper()
	return r.Sh("find " + r.RoutaHome + " -path '*/checkouts/*/*' -prune")
}

// snapshot describes all of a checkout that is the user's: its files, index, HEAD, stashes, branches, config and hooks.
func snapshot(r *rig.Rig) string {
	r.Helper()
	return r.Sh(`find . -type f ! -path './.git/objects/*' ! -path '*/routa/*' | sort | while read -r file; do echo "$file $(git hash-object --no-filters "$file")"; done`)
}

// dirty gives the user staged, unstaged and untracked edits.
func dirty(r *rig.Rig) {
	r.Sh("echo staged >> README.md; echo new > staged.txt; git add README.md staged.txt; echo unstaged >> README.md; echo mine > untracked.txt")
}

// hold makes each implementor stop after a script. It sends its turn, and goes on once resume is closed.
func hold(r *rig.Rig, script string) (held chan *rig.Turn, resume chan struct{}) {
	held, resume = make(chan *rig.Turn, 20), make(chan struct{})
	r.Crafter = func(t *rig.Turn) {
		if t.Number == 1 {
			t.Sh(script)
			held <- t
			rig.Receive(t.Agent, resume)
		}
		rig.Implement(t)
	}
	return held, resume
}

// overtaken takes a run in which every task starts from the base, and the one called first lands before the others do anything.
func overtaken(r *rig.Rig, exitCode, others int) rig.Result {
	r.Helper()
	begun, passed, play := make(chan struct{}, 100), make(chan struct{}), r.Crafter
	r.Crafter = func(t *rig.Turn) {
		if t.Task.Title == "first" {
			for range others {
				rig.Receive(t.Agent, begun)
			}
		} else {
			begun <- struct{}{}
			rig.Receive(t.Agent, passed)
		}
		play(t)
	}
	run := r.StartRun("--parallel", "16")
	run.AwaitOutput("first: landed")
	close(passed)
	return run.Wait(exitCode)
}

// configure sets the user's config, with a folder that agents, checks and the test share. It is $SHARED to all of them.
func configure(r *rig.Rig, more string) {
	r.Env = append(r.Env, "SHARED="+r.Dir+"/shared")
	r.Sh(`mkdir "$SHARED"`)
	r.Configure("sandbox: {writable: [" + r.Dir + "/shared]}\n" + more)
}

// retrying is a coordinator that delegates a failed task once more.
func retrying() func(*rig.Turn) {
	retried := map[string]bool{}
	return func(t *rig.Turn) {
		for _, task := range t.Tasks() {
			if (task.Status == "NEEDS_FIX" || task.Status == "BLOCKED") && !retried[task.ID] {
				retried[task.ID] = true
				t.Delegate(task.Title, "CRAFTER", "after_all")
			}
		}
		rig.Coordinate(t)
	}
}
