package recovery

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"routa/test/rig"
)

func TestGuarantee7ItIsNeverSilentlyStuck(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		arrange func(*rig.Rig)
		reason  string
	}{
		"a silent coordinator":       {func(r *rig.Rig) { r.Coordinator = func(*rig.Turn) {} }, "neither a spec nor a word"},
		"a coordinator that crashes": {func(r *rig.Rig) { r.Coordinator = func(t *rig.Turn) { t.Stderr("out of memory"); t.Exit(9) } }, "out of memory"},
		"a coordinator that delegates nothing": {func(r *rig.Rig) {
			r.Coordinator = func(t *rig.Turn) { t.Save(r.Spec) }
		}, `"alpha"`},
		"a crafter that crashes": {func(r *rig.Rig) { r.Crafter = func(t *rig.Turn) { t.Exit(7) } }, "exit code 7"},
		"a crafter that hangs": {func(r *rig.Rig) {
			r.Configure("limits: {stall: 1s, attempts: 1}")
			r.Crafter = untilCancelled
		}, "limits.stall"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.arrange(r)
			result := r.Run(3)
			rig.Equal(t, "status", result.Run.Status, "NEEDS_INPUT")
			rig.Contains(t, result.Run.Reason, c.reason)
			rig.Contains(t, result.Stderr, "routa reply "+result.Run.ID)
			requireNoAgents(r)
		})
	}
	t.Run("a dead host", func(t *testing.T) {
		r := newRig(t)
		hanging := hangOnce(r, writeDraft)
		host := r.StartRun()
		rig.Await(t, hanging, "the crafter")
		kill(host)
		rig.Contains(t, r.Status().Run.Reason, "routa resume")
	})
}

func TestATurnWithNoReportGetsOneReminder(t *testing.T) {
	t.Parallel()
	for _, stopReason := range []string{"end_turn", "refusal", "max_tokens", "cancelled"} {
		t.Run(stopReason, func(t *testing.T) {
			r := newRig(t)
			r.Crafter = func(t *rig.Turn) {
				t.Sh("echo done > alpha.txt")
				t.Result["stopReason"] = stopReason
			}
			result := r.Run(3)
			rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 2)
			rig.Contains(t, prompts(r, "CRAFTER"), "You have not reported")
			rig.Contains(t, prompts(r, "ROUTA"), "failed", "without a report", stopReason)
			rig.Equal(t, "task", result.Task("alpha").Status, "NEEDS_FIX")
			rig.Equal(t, "tip", result.Run.Tip, result.Run.Base)
		})
	}
	t.Run("a GATE that only chats", func(t *testing.T) {
		r := newRig(t)
		r.Gate = func(t *rig.Turn) { t.Say("APPROVED. All looks good!") }
		result := r.Run(3)
		rig.Equal(t, "turns", len(r.Turns("GATE")), 2)
		rig.Contains(t, prompts(r, "ROUTA"), "without a report")
		rig.Contains(t, result.Run.Reason, "No GATE has approved")
	})
}

func TestAnAgentThatCannotStartIsExplained(t *testing.T) {
	t.Parallel()
	t.Run("missing", func(t *testing.T) {
		r := newRig(t)
		r.Write(r.RoutaHome+"/config.yaml", "provider: mine\nproviders: {mine: {command: [no-such-agent, --acp]}}\n")
		rig.Contains(t, r.Run(1).Stderr, "no-such-agent --acp", "not installed", "providers.mine.command")
	})
	t.Run("exits", func(t *testing.T) {
		r := newRig(t)
		r.Write(r.RoutaHome+"/config.yaml", "provider: mine\nproviders: {mine: {command: [sh, -c, 'echo too old $((1+1)) >&2; exit 4']}}\n")
		rig.Contains(t, r.Run(1).Stderr, "`sh -c", "too old 2", "exit code 4", "routa doctor")
	})
	for _, method := range []string{"session/new", "session/prompt"} {
		t.Run("not logged in at "+method, func(t *testing.T) {
			r := newRig(t)
			var loggedIn atomic.Bool
			r.OnStart = func(a *rig.Agent) {
				a.Intercept = func(request rig.Request) bool {
					refuses := request.Method == method && !loggedIn.Load()
					if refuses {
						a.Stderr("no credentials file\n")
						a.Refuse(request, -32000, "Authentication required")
					}
					return refuses
				}
			}
			rig.Contains(t, r.Run(1).Stderr, "not logged in", "routa-puppet", "Log in", "routa resume")
			loggedIn.Store(true)
			r.Routa(0, "resume")
		})
	}
	t.Run("only the GATE's provider", func(t *testing.T) {
		r := newRig(t)
		r.Configure("  judge:\n    command: [sh, -c, 'echo too old $((1+1)) >&2']\nroles: {GATE: {provider: judge}}")
		result := r.Run(3)
		rig.Contains(t, result.Run.Reason, "`sh -c", "too old 2", "routa doctor")
		rig.Equal(t, "the GATE", result.Agents[2].Status, "ERROR")
	})
	t.Run("the repository is gone", func(t *testing.T) {
		r := newRig(t)
		id := r.Routa(3, "-p", "Build", "--json").Run.ID
		r.Sh("mv ../repo ../moved")
		approve := r.Command("approve", id)
		approve.Dir = r.Dir
		stderr := r.Launch(approve).Wait(1).Stderr
		rig.Contains(t, stderr, r.Repo)
		rig.Equal(t, "a program is blamed", strings.Contains(stderr, "installed"), false)
	})
}

func TestAStalledTurnIsCancelledAndResumed(t *testing.T) {
	r := newRig(t)
	r.Configure("limits: {stall: 2s, attempts: 1}")
	hangOnce(r, func(t *rig.Turn) {
		writeDraft(t)
		t.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": "1", "title": "npm run dev", "status": "in_progress"})
	})
	result := r.Run(0)
	rig.Contains(t, result.Stderr, "limits.stall", "npm run dev")
	first, second := r.Turns("CRAFTER")[0], r.Turns("CRAFTER")[1]
	rig.Await(t, first.Cancelled, "session/cancel")
	rig.Equal(t, "session", second.SessionID, first.SessionID)
	rig.Contains(t, second.Prompt, "npm run dev")
	rig.Equal(t, "files", filesAt(r, result.Run.Tip), "README.md alpha.txt draft.txt")
}

func TestStoppingTwiceSucceeds(t *testing.T) {
	t.Parallel()
	for _, hostIsGone := range []bool{false, true} {
		t.Run(fmt.Sprint("cancel, with the host gone: ", hostIsGone), func(t *testing.T) {
			r := newRig(t)
			hanging := hangOnce(r, writeDraft)
			host := r.StartRun()
			rig.Await(t, hanging, "the crafter")
			if hostIsGone {
				kill(host)
			}
			for range 2 {
				rig.Equal(t, "status", r.Routa(0, "cancel", "--json").Run.Status, "CANCELLED")
			}
			if !hostIsGone {
				host.Wait(1)
			}
			requireNoAgents(r)
			rig.Contains(t, r.Sh("git log --all --name-only"), "draft.txt")
			rig.Contains(t, r.Routa(1, "resume").Stderr, "was cancelled")
		})
	}
	t.Run("Ctrl-C", func(t *testing.T) {
		r := newRig(t)
		hanging := make(chan *rig.Turn, 1)
		r.Crafter = func(t *rig.Turn) {
			hanging <- t
			t.Hang()
		}
		host := r.StartRun()
		turn := rig.Await(t, hanging, "the crafter")
		host.Signal(os.Interrupt)
		rig.Await(t, turn.Cancelled, "session/cancel")
		host.Signal(os.Interrupt)
		host.Wait(rig.AnyExit)
		rig.Equal(t, "status", r.Status().Run.Status, "PAUSED")
		requireNoAgents(r)
	})
}

func TestEarlyAndRepeatedReportsMakeOneWakeUp(t *testing.T) {
	t.Parallel()
	for _, waitMode := range []string{"after_all", "immediate"} {
		t.Run(waitMode, func(t *testing.T) {
			r := newRig(t)
			r.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"})
			children := make(chan *rig.Turn, 2)
			r.Crafter = func(t *rig.Turn) {
				rig.Implement(t)
				t.Report(true, "Also tidied "+t.Task.Title)
				children <- t
			}
			r.Coordinator = func(t *rig.Turn) {
				if t.Number != 2 {
					rig.Coordinate(t)
					return
				}
				for _, title := range []string{"a", "b"} {
					t.Delegate(title, "CRAFTER", waitMode)
					rig.Receive(t.Agent, rig.Receive(t.Agent, children).Gone)
				}
			}
			r.Run(0)
			rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 4)
			rig.Contains(t, r.Turns("ROUTA")[2].Prompt, "Wrote a", "Also tidied a", "Wrote b", "Also tidied b")
		})
	}
}

func TestDependentsOfALostTaskDoNotStart(t *testing.T) {
	t.Parallel()
	spec := rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b", After: []string{"a"}}, rig.Task{Title: "c", After: []string{"b"}})
	t.Run("failed", func(t *testing.T) {
		r := newRig(t)
		r.Spec, r.Crafter = spec, func(t *rig.Turn) { t.Report(false, "No database here") }
		result := r.Run(3)
		rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 1)
		rig.Contains(t, r.Turns("ROUTA")[2].Prompt, "No database here", `"b"`, `"c"`, "not started")
		rig.Equal(t, "dependent", result.Task("c").Status, "PENDING")
	})
	t.Run("cancelled", func(t *testing.T) {
		r := newRig(t)
		hanging := hangOnce(r, writeDraft)
		r.Coordinator = func(t *rig.Turn) {
			if t.Number != 2 {
				if t.Number == 1 {
					t.Save(r.Spec)
				}
				return
			}
			create := func(title string, after ...string) string {
				id := rig.Decode[struct{ TaskID string }](t.Call("create_task", rig.Object{"title": title, "objective": "Write it", "dependencies": after})).TaskID
				t.Delegate(title, "CRAFTER", "after_all")
				return id
			}
			first := create("first")
			create("second", first)
			rig.Receive(t.Agent, hanging)
			t.Call("cancel_task", rig.Object{"taskId": first, "reason": "Not needed"})
		}
		r.Run(3)
		rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 1)
		rig.Contains(t, r.Turns("ROUTA")[2].Prompt, `"second"`, "not started")
	})
}

func TestANewSessionGetsAHandOver(t *testing.T) {
	t.Parallel()
	t.Run("session/load fails", func(t *testing.T) {
		r := newRig(t)
		r.OnStart = func(a *rig.Agent) { a.CannotLoad = true }
		hanging := hangOnce(r, func(t *rig.Turn) { t.Say("Halfway through the parser") })
		host := r.StartRun()
		rig.Await(t, hanging, "the crafter")
		r.Start("logs", "-f").AwaitOutput("Halfway")
		kill(host)
		r.Routa(0, "resume")
		rig.Contains(t, r.Turns("CRAFTER")[1].Prompt, "Hand-over", "Every file is there", "alpha", "Halfway through the parser")
	})
	t.Run("the coordinator is replaced", func(t *testing.T) {
		r := newRig(t)
		r.Configure("  other:\n    command: " + r.AgentCommand())
		r.Coordinator = func(t *rig.Turn) {
			t.Say("I chose semicolons")
			rig.Coordinate(t)
		}
		r.Routa(3, "-p", "Add CSV export")
		r.Routa(0, "approve", "--provider", "other")
		second := r.Turns("ROUTA")[1]
		rig.Equal(t, "loaded", second.Loaded, false)
		rig.Contains(t, second.Prompt, "Hand-over", "Add CSV export", "Every file is there", "alpha (PENDING", "I chose semicolons")
	})
	t.Run("the session loads, and fails every prompt", func(t *testing.T) {
		r := newRig(t)
		r.Coordinator = func(t *rig.Turn) {
			rig.Coordinate(t)
			if t.SessionID == r.Turns("ROUTA")[0].SessionID {
				t.Fail(-32603, "The prompt is too long")
			}
		}
		r.Run(0)
		rig.Contains(t, r.Turns("ROUTA")[2].Prompt, "Hand-over", "Every file is there")
	})
}

func TestLoopsAreBounded(t *testing.T) {
	t.Parallel()
	t.Run("agents wake each other", func(t *testing.T) {
		r := newRig(t)
		r.Configure("limits: {turns: 5}")
		r.Crafter = func(t *rig.Turn) {
			t.Call("send_message_to_agent", rig.Object{"toAgentId": t.ParentID, "message": "ping"})
		}
		r.Coordinator = func(t *rig.Turn) {
			if rig.Coordinate(t); t.Number > 2 {
				t.Call("send_message_to_agent", rig.Object{"toAgentId": t.Tasks()[0].AssignedTo, "message": "pong"})
			}
		}
		rig.Contains(t, r.Run(3).Run.Reason, "limits.turns")
		rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 5)
	})
	t.Run("a bad spec", func(t *testing.T) {
		r := newRig(t)
		r.Coordinator = func(t *rig.Turn) {
			for {
				t.Try("set_note_content", rig.Object{"noteId": "spec", "content": "@@@task\n# Never closed\n"})
			}
		}
		rig.Contains(t, r.Run(3).Run.Reason, "refused")
	})
	t.Run("a fix", func(t *testing.T) {
		r := newRig(t)
		r.Configure("limits: {attempts: 2, rounds: 2}")
		r.Crafter = func(t *rig.Turn) { t.Report(true, "Surely now") }
		r.Coordinator = func(t *rig.Turn) {
			if rig.Coordinate(t); t.Number > 2 {
				t.Try("delegate_task_to_agent", rig.Object{"taskId": t.TaskID("alpha"), "specialist": "CRAFTER"})
			}
		}
		rig.Contains(t, r.Run(3).Run.Reason, "NEEDS_FIX")
		rig.Equal(t, "crafter turns", len(r.Turns("CRAFTER")), 4)
	})
}

// steadyWork outlasts the stall limit many times over, with each sign of life in turn.
func steadyWork(t *testing.T) {
	r := rig.New(t)
	r.Configure("limits: {stall: 3s}")
	r.Crafter = func(t *rig.Turn) {
		for _, showLife := range []func(){
			func() { t.Say("still here ") },
			func() { t.Update(rig.Object{"sessionUpdate": "agent_thought_chunk"}) },
			func() { t.Update(rig.Object{"sessionUpdate": "tool_call_update", "toolCallId": "1"}) },
			func() { t.Tasks() },
		} {
			for range 20 {
				rig.Receive(t.Agent, time.After(250*time.Millisecond))
				showLife()
			}
		}
		rig.Implement(t)
	}
	r.Run(0)
	rig.Equal(t, "turns", len(r.Turns("CRAFTER")), 1)
}
