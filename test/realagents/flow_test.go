//go:build linux && realagents

package realagents

import (
	"fmt"
	"math"
	"slices"
	"testing"

	_ "routa/internal/cli" // so that a change to routa voids the cached result
)

const threeTasks = `# Spec: A greeting

## Goal
A greeting, made of two halves.

## Tasks

@@@task
# Write hello
## Verification
- ` + "`grep -x hello hello.txt`" + `
@@@

@@@task
# Write world
## Verification
- ` + "`grep -x world world.txt`" + `
@@@

@@@task
# Join them
## Depends on
- Write hello
- Write world
## Verification
- ` + "`grep -x world both.txt`" + `
@@@

## Acceptance Criteria
- [ ] both.txt holds both halves

## Verification Plan
- ` + "`grep -x hello both.txt`\n"

// greeters finish only if the first two tasks run at the same time.
func greeters() *team {
	hello, world := make(chan bool, 1), make(chan bool, 1)
	return &team{spec: threeTasks, implement: func(t *turn, title string) {
		switch title {
		case "Write hello":
			t.write("hello.txt", "hello")
			hello <- true
			await(t, world)
		case "Write world":
			t.write("world.txt", "world")
			world <- true
			await(t, hello)
		default:
			t.shell("cat hello.txt world.txt > both.txt")
		}
	}}
}

func TestGoalToVerifiedBranch(t *testing.T) {
	for _, v := range vendors {
		t.Run(v.name, func(t *testing.T) { testFlow(t, v.name, v.name, v.name) })
	}
	t.Run("mixed", func(t *testing.T) { testFlow(t, "gemini", "claude", "codex") })
}

func testFlow(t *testing.T, lead, crafter, gate string) {
	script := greeters()
	m := newMachine(t, fmt.Sprintf("provider: %s\nroles:\n  CRAFTER: {provider: %s}\n  GATE: {provider: %s}\n", lead, crafter, gate), script)

	planned := m.carry(3, "AWAITING_APPROVAL", "-p", "Write a greeting")
	price := leadCost(planned) / requests(script.turnsOf("ROUTA"))
	if n := len(script.turnsOf("CRAFTER")); n > 0 || len(planned.Tasks) != 3 {
		t.Fatalf("before approval: %d turns of work, and the tasks %+v", n, planned.Tasks)
	}

	done := m.carry(0, "COMPLETED", "approve")
	m.wantBranch(done.Run.Branch, map[string]string{"hello.txt": "hello\n", "world.txt": "world\n", "both.txt": "hello\nworld\n"})
	for role, want := range map[string][]string{"ROUTA": {lead, lead, lead, lead}, "CRAFTER": {crafter, crafter, crafter}, "GATE": {gate}} {
		var got []string
		for _, turn := range script.turnsOf(role) {
			got = append(got, turn.vendor.name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the turns of %s ran on %q, want %q", role, got, want)
		}
	}
	for _, agent := range done.Agents {
		if agent.Provider == "" || agent.Model == "" {
			t.Errorf("the user is not told what this agent runs on: %+v", agent)
		}
	}

	// The coordinator's session was continued in between, and its cost must be counted once.
	want := price * requests(script.turnsOf("ROUTA"))
	if got := leadCost(done); math.Abs(got-want) > 1e-6 || (got > 0) != (lead == "claude" || lead == "opencode") {
		t.Errorf("the coordinator cost $%f, want $%f", got, want)
	}
}

func leadCost(s status) float64 {
	return s.Agents[slices.IndexFunc(s.Agents, func(a agent) bool { return a.Role == "ROUTA" })].Usage.CostUSD
}

func requests(turns []*turn) (n float64) {
	for _, t := range turns {
		n += float64(t.calls.Load() + 1)
	}
	return n
}
