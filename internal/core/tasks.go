package core

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// CreateTask adds a task that has no block in the spec. Dependencies are ids or titles.
func (s *State) CreateTask(by *Agent, text TaskText, dependencies []string) (*Task, error) {
	if err := s.requireNoWorkflow(by != nil); err != nil {
		return nil, err
	}
	if by != nil && s.resumed(by) { // it may not know that its first call got through
		if same := s.Tasks.Last(func(t *Task) bool {
			return t.Title == text.Title && t.Body == text.Body && !t.Closed() && t.CreatedAt.After(by.TurnBegan.Add(-1))
		}); same != nil {
			return same, nil
		}
	}
	var parent *Task
	if by != nil && by.Role == Routa {
		parent = s.TaskOf(by)
	}

	byTitle, ids := sync.OnceValue(s.ByTitle), []string{}
	for _, name := range dependencies {
		dependency := s.Tasks.Get(name)
		if dependency == nil {
			dependency = byTitle()[TitleKey(name)]
		}
		if dependency == nil {
			return nil, Errorf(Invalid, "dependencies: this run has no task %q. Call list_tasks for their ids", Clip(name, 80))
		}
		if dependency == parent {
			return nil, Errorf(Invalid, "dependencies: %q is the task that you are splitting, so it lands last. Leave it out", parent.Title)
		}
		ids = append(ids, dependency.ID)
	}

	task, err := s.addTask(text)
	if err != nil {
		return nil, err
	}
	task.Dependencies = distinct(ids)
	if parent != nil {
		task.ParentTaskID = parent.ID
	}
	s.Run.PlanVersion++
	return task, nil
}

// CreateTasks adds the blocks whose titles are new, and returns the task of every block.
func (s *State) CreateTasks(by *Agent, blocks []TaskPlan) ([]*Task, error) {
	known, added := s.ByTitle(), map[string]bool{}
	tasks := make([]*Task, len(blocks))
	for i, block := range blocks {
		key := TitleKey(block.Title)
		if known[key] == nil {
			task, err := s.CreateTask(by, block.TaskText, nil)
			if err != nil {
				return nil, err
			}
			known[key], added[task.ID] = task, true
		}
		tasks[i] = known[key]
	}
	for i, task := range tasks {
		if added[task.ID] {
			s.rewriteTask(task, blocks[i], known)
		}
	}
	return tasks, nil
}

func (s *State) addTask(text TaskText) (*Task, error) {
	if len(s.Tasks.All) >= MaxTasks {
		return nil, Errorf(Invalid, "A run holds at most %d tasks. Join some, or leave the rest for another run", MaxTasks)
	}
	return s.newTask(text), nil
}

func (s *State) newTask(text TaskText) *Task {
	task := s.Tasks.Add(&Task{Record: s.NewRecord(), TaskText: text, Status: TaskPending, Dependencies: []string{}, Added: s.Run.Approved})
	s.writeNote(task.NoteID(), task.Title, task.Body, TaskNote)
	s.Emit(TaskCreated, "", Data{"taskId": task.ID, "title": task.Title})
	return task
}

// CancelTask gives a task up. For an approved task that is a revision, and held is true.
func (s *State) CancelTask(by *Agent, taskID, reason string) (held bool, err error) {
	task, err := s.FindTask(taskID)
	if err != nil {
		return false, err
	}
	if err := Require("reason", reason, MaxTextBytes); err != nil {
		return false, err
	}
	if own := s.TaskOf(by); by.ID != s.Run.LeadID && (own == nil || task.ParentTaskID != own.ID) {
		return false, Errorf(Forbidden, "You may cancel only the subtasks of your own task. Tell your parent with report_to_parent")
	}
	switch {
	case task.Status == TaskCancelled:
		return false, nil
	case task.Status == TaskCompleted:
		return false, Errorf(Conflict, "Task %q is completed. To undo its work, call create_task", task.Title)
	case !task.Approved:
		s.cancelTask(task, reason)
		s.Run.PlanVersion++
		return false, nil
	}
	var revision Revision
	if s.Run.Revision != nil {
		revision = *s.Run.Revision
	}
	revision.Cancels = slices.DeleteFunc(slices.Clone(revision.Cancels), func(c Cancellation) bool { return c.TaskID == task.ID })
	revision.Cancels = append(revision.Cancels, Cancellation{task.ID, reason})
	s.Run.PlanVersion++
	return s.hold(revision), nil
}

func (s *State) cancelTask(task *Task, reason string) {
	for _, a := range s.Assignments.Where(func(a *Assignment) bool { return a.TaskID == task.ID && a.Open() }) {
		s.stop(s.Agents.Get(a.AgentID), reason)
		a.Told = a.ParentID == s.Run.LeadID // the lead asked for it, or heard the user do so
	}
	s.setTaskStatus(task, TaskCancelled, reason)
	for _, subtask := range s.Subtasks(task) {
		if !subtask.HasLanded() && !subtask.Approved {
			s.cancelTask(subtask, reason)
		}
	}
}

// Subtasks lists the live tasks into which a sub-coordinator has split this one.
func (s *State) Subtasks(task *Task) []*Task {
	return s.Tasks.Where(func(t *Task) bool { return t.ParentTaskID == task.ID && t.Status != TaskCancelled })
}

// Unlanded lists the dependencies that a task still waits for.
func (s *State) Unlanded(task *Task) []*Task {
	var waiting []*Task
	for _, id := range task.Dependencies {
		if dependency := s.Tasks.Get(id); !dependency.HasLanded() {
			waiting = append(waiting, dependency)
		}
	}
	return waiting
}

func (s *State) setTaskStatus(task *Task, status TaskStatus, reason string) {
	from := task.Status
	task.Status, task.Reason = status, reason
	if from == status {
		return
	}
	s.Emit(TaskStatusChanged, task.AssignedTo, Data{"taskId": task.ID, "title": task.Title, "from": string(from), "status": string(status), "reason": reason})
	if status == TaskCompleted {
		s.Emit(TaskFinished, task.AssignedTo, Data{"taskId": task.ID, "title": task.Title})
	}
}

// Describe names tasks with their ids and statuses, for a message.
func Describe(tasks []*Task) string {
	names := make([]string, len(tasks))
	for i, task := range tasks {
		names[i] = fmt.Sprintf("%q (%s, %s)", task.Title, task.ID, task.Status)
	}
	return strings.Join(names, ", ")
}
