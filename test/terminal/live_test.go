package terminal

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"routa/test/rig"
)

const planPrompt = "y approve"

func TestApprovingByEachUsualKey(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"y\r", "a\r", "Yes\n"} {
		t.Run(fmt.Sprintf("%q", keys), func(t *testing.T) {
			s := open(machine(t), "-p", "Build it")
			s.await("$ test -f './alpha.txt'", planPrompt)
			s.press(keys)
			s.awaitExit(0)
			s.await("alpha: landed", "routa apply")
		})
	}
}

func TestKeysTypedBeforeThePlanApproveNothing(t *testing.T) {
	r := machine(t)
	r.Write(r.Dir+"/spec.md", r.Spec) // the plan is there at once, and races with the keys
	s := open(r, "--spec", r.Dir+"/spec.md")
	s.press("y\r\ra")
	s.await(planPrompt)
	s.press("\rq\r")
	s.awaitExit(3)
	rig.Equal(t, "status", r.Status().Run.Status, "AWAITING_APPROVAL")
	s.await("routa approve")
	s.showsOnce("Acceptance criteria")
}

func TestAQuestionAndAChangeAreAnsweredInPlace(t *testing.T) {
	r := machine(t)
	r.Coordinator = func(turn *rig.Turn) {
		switch turn.Number {
		case 1:
			turn.Say("Commas or **semicolons**?")
		case 3:
			turn.Save(rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta"}))
		default:
			rig.Coordinate(turn)
		}
	}
	s := open(r, "-p", "Build it")
	s.await("Commas or semicolons?", "Your answer")
	s.press("Commas\r")
	s.await(planPrompt)
	s.press("also add beta\r") // starts with a key that approves
	s.await("2. beta", planPrompt)
	rig.Equal(t, "status", r.Status().Run.Status, "AWAITING_APPROVAL")
	s.press("y\r")
	s.awaitExit(0)

	turns := r.Turns("ROUTA")
	rig.Contains(t, turns[1].Prompt, "Commas")
	rig.Contains(t, turns[2].Prompt, "also add beta")
	rig.Equal(t, "the lead's process stayed", turns[0].Agent == turns[3].Agent, true)
}

func TestABrokenEditIsKeptForAnotherTry(t *testing.T) {
	r := machine(t)
	r.Write(r.Dir+"/editor", `#!/bin/sh
if grep -q beta "$2"; then echo @@@ >> "$2"; else printf '@@@task\n# beta\n' >> "$2"; fi
`)
	r.Env = append(r.Env, "EDITOR=false", "VISUAL="+r.Dir+"/editor --wait")
	s := open(r, "-p", "Build it")
	s.await(planPrompt)
	s.press("e\r")
	s.await("the spec has errors", "Your text is kept")
	s.press("e\r")
	s.await("2. beta", planPrompt)
	s.press("y\r")
	s.awaitExit(0)
	rig.Equal(t, "the added task", r.Status().Task("beta").Status, "COMPLETED")
	rig.Equal(t, "drafts left", r.Sh("ls "+r.RoutaHome+"/drafts"), "")
}

func TestARevisionIsShownAsADiff(t *testing.T) {
	r := machine(t)
	r.Coordinator = func(turn *rig.Turn) {
		if turn.Number == 2 {
			turn.Save(rig.Spec(rig.Task{Title: "alpha", Check: "true"}))
		} else {
			rig.Coordinate(turn)
		}
	}
	open(r, "-p", "Build it", "--yes").awaitExit(3)
	s := open(r, "resume")
	s.await("Revision of the approved plan", "-test -f './alpha.txt'", "+true", planPrompt)
	s.press("a\r")
	s.awaitExit(0)
}

func TestPermissionRequestsReachTheUser(t *testing.T) {
	r := machine(t)
	answers := make(chan bool, 2)
	r.Crafter = func(turn *rig.Turn) {
		answers <- turn.Permitted("execute", "echo "+strings.Repeat("harmless ", 300)+"\x1b[2K\nrm the-end")
		answers <- turn.Permitted("edit", "Write alpha.txt")
		rig.Implement(turn)
	}
	s := open(r, "-p", "Build it", "--no-sandbox")
	s.await(planPrompt)
	s.press("y\r")
	s.await("asks for permission", "␛[2K", "rm the-end", "n deny")
	rig.Equal(t, "words shown", strings.Count(s.text(), "harmless"), 300)
	s.press("n\r")
	rig.Equal(t, "the first answer", rig.Await(t, answers, "an answer"), false)
	s.await("Write alpha.txt", "n deny")
	s.press("y\r")
	rig.Equal(t, "the second answer", rig.Await(t, answers, "an answer"), true)
	s.awaitExit(0)
}

func TestYesNeverStopsToAsk(t *testing.T) {
	r := machine(t)
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "allowed", turn.Permitted("execute", "make"), true)
		turn.Report(false, "I am stuck")
	}
	s := open(r, "-p", "Build it", "--yes", "--no-sandbox")
	s.awaitExit(3)
	s.await("NEEDS_INPUT", "routa reply")
}

func TestTheLiveViewFitsAndCtrlCPauses(t *testing.T) {
	r := machine(t)
	var tasks []rig.Task
	for i := range 20 {
		tasks = append(tasks, rig.Task{Title: fmt.Sprintf("task %d with a title that is far too long", i)})
	}
	r.Spec = rig.Spec(tasks...)
	r.Crafter = func(turn *rig.Turn) {
		turn.Say("Reading \x1b]0;title\a files")
		rig.Receive(turn.Agent, turn.Cancelled)
	}
	s := openSized(r, 40, 12, "-p", "Build it", "--yes", "--parallel", "2")
	s.await("task 1 with", "Reading ␛]0;title␇ files", "puppet", " more")
	rig.Contains(t, s.window(), "Running · 0/20 landed")
	s.press("\x03")
	s.awaitExit(130)
	s.await("PAUSED", "routa resume")
	rig.Equal(t, "frames left in the scrollback", strings.Count(s.text(), "ctrl+c pause"), 0)
}

func TestTheViewFollowsAnotherTerminal(t *testing.T) {
	t.Parallel()
	for command, exitCode := range map[string]int{"approve": 0, "cancel": 1} {
		t.Run(command, func(t *testing.T) {
			r := machine(t)
			s := open(r, "-p", "Build it")
			s.await(planPrompt)
			open(r, command).awaitExit(0)
			s.awaitExit(exitCode)
		})
	}
}

func TestNoColourOnATerminalOfNoSize(t *testing.T) {
	r := machine(t)
	r.Env = append(r.Env, "NO_COLOR=1")
	s := openSized(r, 0, 0, "-p", "Build it")
	s.await(planPrompt)
	s.press("y\r")
	s.awaitExit(0)
	rig.Equal(t, "styles", regexp.MustCompile(`\x1b\[[\d;]*[1-9][\d;]*m`).FindAllString(s.raw.String(), 3), []string{})
}
