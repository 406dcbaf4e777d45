package repositories

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestConflictMarkersNeverLand(t *testing.T) {
	ways := map[string]string{
		"untouched": "test -f .git/MERGE_HEAD",
		"committed": "git commit -qam Resolved",
		"moved":     "mv moved elsewhere",
		"halfway":   "grep -v '^[<>]' halfway > rest; mv rest halfway",
		"manual":    "git add manual",
	}
	tasks, scripts := []rig.Task{{Title: "first", Check: "true"}}, map[string][]string{"first": {"for f in untouched committed moved halfway manual; do echo first >> $f; done"}}
	for file, way := range ways {
		tasks = append(tasks, rig.Task{Title: file, Check: "true"})
		scripts[file] = []string{"echo second >> " + file, way, "rm -f elsewhere; echo both > " + file}
	}
	r := newRig(t, tasks...)
	commit(r, `touch untouched committed moved halfway; printf 'A conflict looks so:\n<<<<<<< ours\n=======\n>>>>>>> theirs\n\n' > manual; cp manual example; git config color.grep always`)
	r.Crafter = scripted(scripts)

	run := overtaken(r, 0, len(ways))
	for file := range ways {
		wasSentBack(r, file, 3, "conflicts with work that has landed, in: "+file, "Conflict markers are left")
		rig.Equal(t, file, show(r, run, file), "both")
	}
}

func TestRetryKeepsItsWork(t *testing.T) {
	r := newRig(t, rig.Task{Title: "blocked"}, rig.Task{Title: "stashed"}, rig.Task{Title: "clashes"}, rig.Task{Title: "first", Check: "true"})
	configure(r, "limits: {attempts: 1}")
	commit(r, "echo '*.log' > .gitignore; echo > shared")
	r.Coordinator = retrying()
	r.Crafter = func(t *rig.Turn) {
		again := strings.Contains(t.Prompt, "tried before")
		switch title := t.Task.Title; {
		case title == "first":
			t.Sh("echo first > shared")
		case title == "clashes" && !again:
			t.Sh("echo clashes > shared; echo > clashes.txt")
		case title == "clashes":
			t.Sh("grep '^<<<<<<<' shared; echo both > shared")
		case again:
			t.Sh("grep first shared; echo > " + title + ".txt")
		default:
			t.Sh(map[string]string{
				"blocked": "echo > committed; git add .; git commit -qm Half; echo > loose; echo > forced.log; git add -f forced.log",
				"stashed": "echo > aside; git stash -qu",
			}[title])
			t.Report(false, "I am stuck")
			return
		}
		t.Report(true, "Done")
	}
	run := overtaken(r, 0, 3)
	rig.Equal(t, "landed", landed(r, run), ".gitignore README.md aside blocked.txt clashes.txt committed forced.log loose shared stashed.txt")
	rig.Equal(t, "shared", show(r, run, "shared"), "both")
}
