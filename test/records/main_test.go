// Package records tests the commands that list and change workspaces, tasks, agents, notes, specialists and tokens.
package records

import (
	"encoding/json"
	"testing"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// printed is whatever these commands print with --json.
type printed struct {
	Workspace   core.Workspace
	Workspaces  []core.Workspace
	Codebases   []core.Codebase
	Runs        []core.Run
	Task        core.Task
	Tasks       []core.Task
	Agent       core.Agent
	Agents      []core.Agent
	Summary     service.AgentSummary
	Messages    []core.Utterance
	Note        core.Note
	Notes       []core.Note
	Specialist  specialist.Specialist
	Specialists []specialist.Specialist
	Schedule    struct{ ID string }
	Token, ID   string
	NextCursor  string
}

// ask runs a command that must succeed.
func ask(r *rig.Rig, args ...string) (result printed) {
	r.Helper()
	if err := json.Unmarshal([]byte(r.Routa(0, append(args, "--json")...).Stdout), &result); err != nil {
		r.Fatal(err)
	}
	return result
}

func refused(r *rig.Rig, exitCode int, text string, args ...string) {
	r.Helper()
	rig.Contains(r, r.Routa(exitCode, args...).Stderr, text)
}
