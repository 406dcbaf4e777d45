package orchestrator

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"routa/internal/core"
)

// Labels of an agent's site start with one of these.
const (
	holdsNothing = "nothing"  // but what the next agent may use
	holdsTask    = "task "    // unlanded work on the task whose id follows
	holdsEdits   = "edits "   // a commit, with whatever the agent did that belongs to no task
	holdsCopy    = "copy "    // a commit; changes do not count
	holdsLanding = "landing " // a task's commit, merged with work that may never land
)

// purpose says what an agent's checkout must hold now: a label, and the commit to start it from.
func purpose(s *core.State, agent *core.Agent) (label, commit string) {
	if readOnly(s, agent) {
		return holdsCopy + s.Run.Tip, s.Run.Tip
	}
	switch a := s.AssignmentOf(agent); {
	case a == nil || a.Commit == "":
		label, commit = holdsEdits+s.Run.Tip, s.Run.Tip
	case a.Duty == core.Verify:
		label, commit = holdsCopy+a.Commit, a.Commit
	default:
		label, commit = holdsTask+a.TaskID+" "+a.Commit, s.Run.Tip
	}
	return label + " " + setupDigest(s), commit
}

func setupDigest(s *core.State) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(s.Run.Setup(), "\x00"))))
}

func holdsWork(label string) bool {
	return label != "" && label != holdsNothing && !strings.HasPrefix(label, holdsCopy)
}

func taskIn(label string) string {
	if rest, ok := strings.CutPrefix(label, holdsTask); ok {
		return strings.Fields(rest)[0]
	}
	return ""
}

// A site's label says what its checkout holds. Without one, it holds nothing that is worth saving.
func (st *site) label() string {
	if st.Empty() {
		return ""
	}
	return labelAt(st.home)
}

func labelAt(home string) string {
	label, _ := os.ReadFile(filepath.Join(home, "label"))
	return string(label)
}

func (st *site) setLabel(label string) error {
	file := filepath.Join(st.home, "label")
	if err := os.WriteFile(file+".new", []byte(label), 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}
