package records

import (
	"regexp"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestTheUserChangesARunsTasksAndMessagesItsAgent(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Routa(3, "-p", "Build it")
	rig.Equal(t, "the spec", r.Routa(0, "note", "get", "spec").Stdout, r.Spec)
	r.Write(r.Dir+"/plan.md", rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}))
	ask(r, "note", "put", "spec", "--file", r.Dir+"/plan.md")
	planned := r.Status()
	ask(r, "task", "cancel", planned.Task("b").ID)
	ask(r, "task", "create", "--run", planned.Run.ID[:6], "--title", "c", "--objective", "o", "--dependencies", "a", "--verification-commands", "cat a.txt c.txt")

	done := r.Routa(0, "approve", "--json")
	rig.Equal(t, "files", strings.Fields(r.Sh("git ls-tree --name-only "+done.Run.Branch)), "[README.md a.txt c.txt]")
	rig.Equal(t, "completed runs", len(ask(r, "run", "list", "--status", "completed").Runs), 1)
	crafter := done.Task("c").AssignedTo
	rig.Equal(t, "its files", ask(r, "agent", "summary", "--id", crafter).Summary.FilesTouched, "[c.txt]")
	rig.Contains(t, r.Routa(0, "agent", "status", crafter).Stdout, "CRAFTER", "COMPLETED  c")

	lead := ask(r, "agent", "list", "--run", done.Run.ID).Agents[0].ID
	r.Routa(0, "agent", "message", lead, "Anything left?")
	rig.Contains(t, r.Routa(0, "agent", "conversation", lead, "--last", "2").Stdout, "Anything left?")

	added := r.Routa(0, "task", "create", "--run", done.Run.ID, "--title", "d", "--objective", "o")
	rig.Contains(t, added.Stderr, "routa resume "+done.Run.ID)
	rig.Equal(t, "the added task", r.Routa(rig.AnyExit, "resume", "--json").Task("d").CompletionSummary, "Wrote d")
}

func TestStoppingAnAgentFromAnotherProcess(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := make(chan string, 1)
	r.Crafter = func(turn *rig.Turn) {
		working <- turn.AgentID
		<-turn.Cancelled
	}
	host := r.StartRun()
	id := rig.Await(t, working, "the crafter")
	refused(r, 1, "is at work", "workspace", "delete", r.Status().Run.WorkspaceID)
	rig.Equal(t, "its status", ask(r, "agent", "stop", id).Agent.Status, "CANCELLED")
	rig.Equal(t, "its task", host.Wait(3).Task("alpha").Status, "BLOCKED")
}

func TestAgentsOutsideARun(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	lead := ask(r, "agent", "create", "--name", "Lead", "--role", "routa").Agent
	child := ask(r, "agent", "create", "--name", "Child", "--role", "CRAFTER", "--parent-id", lead.ID).Agent
	rig.Equal(t, "depth", child.Metadata.DelegationDepth, 1)
	rig.Contains(t, r.Routa(0, "agent", "list").Stdout, child.ID+"  CRAFTER  PENDING  -    "+lead.ID)
	refused(r, 1, "role must be", "agent", "create", "--name", "n", "--role", "wizard")
	refused(r, 1, "routa -p", "agent", "message", lead.ID, "Hello")
}

func TestAStoredSpecialistBriefsTheNextAgent(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Repo+"/.routa/specialists/routa.md", "From the repository.")
	r.Write(r.Repo+"/.routa/specialists/broken.md", "---\nrole: BOSS\n---\nText")
	r.Write(r.Dir+"/routa.md", "\uFEFF---\r\nname: Mine\r\n---\r\nFrom the database.\r\n")
	ask(r, "specialist", "create", "--file", r.Dir+"/routa.md")
	rig.Equal(t, "name", ask(r, "specialist", "update", "ROUTA", "--model-tier", "fast").Specialist.Name, "Mine")
	rig.Contains(t, r.Routa(0, "specialist", "list").Stderr, "broken.md: line 2")

	r.Routa(3, "-p", "Build it")
	rig.Contains(t, r.Turns("ROUTA")[0].Prompt, "From the database.")
	ask(r, "specialist", "delete", "routa")
	rig.Contains(t, r.Routa(0, "specialist", "get", "routa").Stdout, "From the repository.")
}

func TestNoListThatACommandPrintsIsNull(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Coordinator = func(lead *rig.Turn) {
		lead.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": "1", "title": "Think"})
	}
	r.Run(3)
	unknownUsage := regexp.MustCompile(`"usage":{[^}]*}`)
	for _, command := range []string{"status", "logs", "run list", "task list", "agent list"} {
		printed := r.Routa(0, append(strings.Fields(command), "--json")...).Stdout
		if strings.Contains(unknownUsage.ReplaceAllString(printed, ""), ":null") {
			t.Errorf("%s: %s", command, printed)
		}
	}
}
