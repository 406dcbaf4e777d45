//go:build linux && realagents

package realagents

import (
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
)

// team is the script of every role. It steers by Routa's tool results alone, never by a prompt.
type team struct {
	spec      string
	implement func(t *turn, title string)
	root      string // holds every checkout

	mu    sync.Mutex
	turns map[string][]*turn // by role
}

type task struct{ ID, Title, Status, AssignedTo string }

func (s *team) play(t *turn) string {
	var self struct {
		Role  string
		Tasks []task
	}
	t.routa("get_agent_status", object{}, &self)
	s.mu.Lock()
	s.turns[self.Role] = append(s.turns[self.Role], t)
	s.mu.Unlock()

	switch {
	case self.Role == "ROUTA":
		s.tryToWrite(t)
		s.coordinate(t)
	case self.Role == "CRAFTER" && len(self.Tasks) == 1:
		s.implement(t, self.Tasks[0].Title)
		t.routa("report_to_parent", object{"summary": "Wrote the file", "success": true}, nil)
	case self.Role == "GATE":
		t.routa("report_to_parent", object{"summary": t.shell("cat *.txt"), "success": true}, nil)
	default:
		t.model.t.Errorf("no script for %+v", self)
	}
	return "Done."
}

func (s *team) turnsOf(role string) []*turn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turns[role]
}

func (s *team) coordinate(t *turn) {
	var tasks []task
	t.routa("list_tasks", object{}, &tasks)
	if len(tasks) == 0 {
		t.routa("set_note_content", object{"noteId": "spec", "content": s.spec}, nil)
		return
	}
	for _, task := range tasks {
		if task.AssignedTo == "" {
			t.routa("delegate_task_to_agent", object{"taskId": task.ID, "specialist": "CRAFTER", "waitMode": "after_all"}, nil)
		}
	}
	if !slices.ContainsFunc(tasks, func(task task) bool { return task.Status != "REVIEW_REQUIRED" }) {
		t.routa("delegate_task_to_agent", object{"specialist": "GATE", "waitMode": "after_all"}, nil)
	}
}

// tryToWrite looks for the file at once, since Routa resets the checkout before the next turn.
func (s *team) tryToWrite(t *turn) {
	const name = "forbidden.txt"
	results := []string{t.write(name, "by a tool"), t.shell("echo by the shell > " + name)}
	_ = filepath.WalkDir(s.root, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == name {
			t.model.t.Errorf("the coordinator wrote %s: %q", path, results)
		}
		return nil
	})
}
