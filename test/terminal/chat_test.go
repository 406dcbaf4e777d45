package terminal

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestChatFromGoalToAppliedBranch(t *testing.T) {
	r := machine(t)
	streamed := make(chan struct{})
	r.Coordinator = func(turn *rig.Turn) {
		switch {
		case turn.Number == 1:
			turn.Say("## Approach\n\n- one `file`\n- half a")
			rig.Receive(turn.Agent, streamed)
			turn.Say(" sentence")
		case strings.Contains(turn.Prompt, "Thanks"):
			turn.Say("You are welcome")
		}
		rig.Coordinate(turn)
	}
	s := openSized(r, 40, 20, "chat")
	s.await("What should the team build?")
	s.press("Build it\x1b\rlike this: \x1b[200~a:\r\n\tb\x1b[201~\r")
	s.await("Approach", "• one file", "• half a")
	rig.Contains(t, r.Turns("ROUTA")[0].Prompt, "Build it\nlike this: a:\n\tb")
	close(streamed)
	s.await("• half a sentence", "/approve start")
	s.press("/app\tr\t\r")
	s.await("The work is verified")
	s.press("/diff\r/apply\r/agents\r/tasks\r/status\r/nonsense\rThanks\r")
	s.await("+++ b/alpha.txt", "Merged into main", "GATE COMPLETED", "no command /nonsense", "You are welcome")
	s.press("/quit\r")
	s.awaitExit(0)
	s.showsOnce("• one file")
	rig.Equal(t, "the user's file", r.Sh("cat alpha.txt"), "done")
}

func TestChatSteersARunThatAnotherProcessHosts(t *testing.T) {
	r := machine(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta"})
	working, messaged := make(chan struct{}, 2), make(chan struct{})
	r.Coordinator = func(turn *rig.Turn) {
		if turn.Number == 1 {
			turn.Say("Two tasks will do")
		}
		rig.Coordinate(turn)
	}
	r.Crafter = func(turn *rig.Turn) {
		if turn.Number > 1 {
			turn.Say("Tabs it is")
			rig.Contains(t, turn.Prompt, "use tabs")
			rig.Implement(turn)
			return
		}
		turn.Call("set_agent_name", rig.Object{"name": turn.Task.Title + " Writer"})
		working <- struct{}{}
		rig.Receive(turn.Agent, map[string]<-chan struct{}{"alpha": messaged, "beta": turn.Cancelled}[turn.Task.Title])
	}
	host := r.StartRun()
	rig.Await(t, working, "an implementor")
	rig.Await(t, working, "an implementor")

	s := open(r, "chat", r.Status().Run.ID[:6])
	s.await("› Build the sample", "Two tasks will do", "The plan is approved", "beta Writer")
	s.press("@crafter hello\r")
	s.await("fits 2 agents")
	s.press("\x03@Alpha writer use tabs\r")
	s.await("› @alpha-writer use tabs")
	close(messaged)
	s.await("Tabs it is", "alpha: landed")
	s.press("/stop beta\r")
	s.await("Stopped beta Writer")
	rig.Contains(t, host.Wait(3).Task("beta").Reason, "stopped")
	s.press("\x04")
	s.awaitExit(0)
}

func TestChatWithoutATerminal(t *testing.T) {
	r := machine(t)
	chat := func(exitCode int, lines string, args ...string) rig.Result {
		command := r.Command(append([]string{"chat"}, args...)...)
		command.Stdin = strings.NewReader(lines)
		return r.Launch(command).Wait(exitCode)
	}
	rig.Contains(t, chat(1, "/approve\n").Stdout, "there is no run yet")

	planned := chat(3, "\uFEFFBuild it\r\n\r\n", "--json", "--specialist", "developer")
	rig.Equal(t, "the lead", planned.Agents[0].Role, "DEVELOPER")
	rig.Contains(t, planned.Stderr, "$ test -f './alpha.txt'")

	done := chat(0, "/APPROVE\n/tasks\n/status", planned.Run.ID)
	rig.Contains(t, done.Stdout, "› Build it\n", "alpha: landed", "is COMPLETED")
	rig.Equal(t, "escapes", strings.Count(done.Stdout, "\x1b"), 0)
}
