package flow

import (
	"path/filepath"
	"slices"
	"testing"

	"routa/test/rig"
)

// sessions tells of each agent process once it has been asked for a session, and has listed its tools.
func sessions(r *rig.Rig) <-chan *rig.Agent {
	opened := make(chan *rig.Agent, 100)
	r.OnStart = func(a *rig.Agent) { a.OnSession = func() { opened <- a } }
	return opened
}

func TestAgentsArePreparedBeforeApprovalWithNeitherPromptNorPower(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c"}, rig.Task{Title: "d"}) + "## Setup\n- `touch set-up`\n"
	opened := sessions(r)
	r.Coordinator = func(lead *rig.Turn) {
		<-opened // its own
		lead.Save(r.Spec)
		for range 2 {
			spare := rig.Receive(lead.Agent, opened)
			spare.Sh("test -f README.md; test ! -e set-up")
			rig.Equal(t, "has an implementor's tools", slices.Contains(spare.Tools, "report_to_parent"), true)
			spare.Refused("read_note", rig.Object{"noteId": "spec"})
		}
	}
	run := r.Routa(3, "-p", "Build the sample", "--parallel", "2", "--json")
	rig.Equal(t, "agents of the run", len(run.Agents), 1)
	rig.Equal(t, "processes", len(r.Agents()), 3)
	rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 0)
	for _, agent := range r.Agents() {
		rig.Await(t, agent.Gone, "the end of a process")
	}
}

func TestADependentsAgentIsReadyBeforeItsDependencyLands(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "first"}, rig.Task{Title: "second", After: []string{"first"}})
	opened := sessions(r)
	ready := make(chan []*rig.Agent, 1)
	r.Crafter = func(turn *rig.Turn) {
		if turn.Task.Title == "first" {
			ready <- []*rig.Agent{rig.Receive(turn.Agent, opened), rig.Receive(turn.Agent, opened), rig.Receive(turn.Agent, opened)}
		} else {
			rig.Equal(t, "was prepared", slices.Contains(<-ready, turn.Agent), true)
			turn.Sh("test -f first.txt")
			rig.Await(t, r.Turns("CRAFTER")[0].Gone, "the end of the finished agent")
		}
		rig.Implement(turn)
	}
	r.Run(0)
}

func TestAPreparedAgentThatHasDiedIsReplacedAtNoCost(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	opened := sessions(r)
	r.Coordinator = func(lead *rig.Turn) {
		if rig.Coordinate(lead); lead.Number == 1 {
			<-opened // its own
			spare := rig.Receive(lead.Agent, opened)
			go spare.Exit(1)
			rig.Receive(lead.Agent, spare.Gone)
		}
	}
	r.Run(0)
	rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 1)
}

func TestAPreparedAgentDoesNotStandInForAnotherSpecialist(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("  other:\n    command: " + r.AgentCommand() + "\n    env: {PROVIDER: other}")
	r.Write(r.RoutaHome+"/specialists/tester.md", "---\nname: Tester\nrole: CRAFTER\nprovider: other\n---\nYou only write tests.\n")
	r.Coordinator = func(lead *rig.Turn) {
		if lead.Number == 2 {
			lead.Delegate("alpha", "tester", "after_all")
		}
		rig.Coordinate(lead)
	}
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "provider", turn.Sh("echo $PROVIDER"), "other")
		rig.Contains(t, turn.Prompt, "You only write tests.")
		rig.Implement(turn)
	}
	r.Run(0)
}

func TestARateLimitAtAPreparedAgentsStartCostsNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("limits: {attempts: 1, rounds: 1, parallel: 1}")
	r.OnStart = func(a *rig.Agent) {
		nth := slices.Index(r.Agents(), a)
		a.Intercept = func(request rig.Request) bool {
			refused := request.Method == "session/new" && nth >= 1 && nth <= 3
			if refused {
				a.Refuse(request, -32603, "429 Too Many Requests")
			}
			return refused
		}
	}
	rig.Contains(t, r.Run(0).Stderr, "rate limited")
	rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 1)
}

func TestAPreparedCheckoutThatWasDeletedIsMadeAgain(t *testing.T) {
	t.Parallel()
	for _, deleted := range []string{"", "/..", "/.git"} {
		t.Run("work"+deleted, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			opened := sessions(r)
			r.Coordinator = func(lead *rig.Turn) {
				if rig.Coordinate(lead); lead.Number == 1 {
					<-opened // its own
					r.Sh("rm -rf " + filepath.Clean(rig.Receive(lead.Agent, opened).Dir+deleted))
				}
			}
			r.Crafter = func(turn *rig.Turn) {
				turn.Sh("test -f README.md; git log")
				rig.Implement(turn)
			}
			r.Run(0)
			rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 1)
		})
	}
}
