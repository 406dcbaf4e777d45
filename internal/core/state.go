package core

import (
	"maps"
	"slices"
	"time"
)

// State is all that decides what a run does next.
//
// Readers share a State; a writer changes a Clone. Clones share the slices and pointers inside
// records, so a rule replaces those and never writes through them. A rule that returns an error may
// have changed its State, which the caller then throws away.
type State struct {
	Run         Run
	Tasks       List[Task, *Task]
	Agents      List[Agent, *Agent]
	Assignments List[Assignment, *Assignment]
	Inbox       List[Message, *Message]

	// Given by the transaction.
	Now   time.Time
	NewID func() string

	// Written by the transaction, beside the records above.
	Events []Event
	Notes  []Note
}

// Clone returns a copy that may be changed.
func (s *State) Clone(now time.Time, newID func() string) *State {
	return &State{
		Run: s.Run, Tasks: s.Tasks.clone(), Agents: s.Agents.clone(), Assignments: s.Assignments.clone(), Inbox: s.Inbox.clone(),
		Now: now, NewID: newID,
	}
}

// NewRecord starts a record that belongs to the run.
func (s *State) NewRecord() Record {
	return Record{ID: s.NewID(), WorkspaceID: s.Run.WorkspaceID, RunID: s.Run.ID, CreatedAt: s.Now, UpdatedAt: s.Now}
}

// Lead returns the agent that the user talks to.
func (s *State) Lead() *Agent { return s.Agents.Get(s.Run.LeadID) }

// FindAgent looks up an id that a caller gave.
func (s *State) FindAgent(id string) (*Agent, error) {
	if agent := s.Agents.Get(id); agent != nil {
		return agent, nil
	}
	return nil, Errorf(NotFound, "This run has no agent %q. Call list_agents for their ids", Clip(id, 80))
}

// FindTask looks up an id that a caller gave.
func (s *State) FindTask(id string) (*Task, error) {
	if task := s.Tasks.Get(id); task != nil {
		return task, nil
	}
	return nil, Errorf(NotFound, "This run has no task %q. Call list_tasks for their ids", Clip(id, 80))
}

// LiveTasks lists the tasks that are not cancelled.
func (s *State) LiveTasks() []*Task {
	return s.Tasks.Where(func(t *Task) bool { return t.Status != TaskCancelled })
}

// AssignmentOf returns an agent's latest assignment, or nil.
func (s *State) AssignmentOf(agent *Agent) *Assignment {
	return s.Assignments.Last(func(a *Assignment) bool { return a.AgentID == agent.ID })
}

// TaskOf returns the task of an agent's latest assignment, or nil.
func (s *State) TaskOf(agent *Agent) *Task {
	if a := s.AssignmentOf(agent); a != nil {
		return s.Tasks.Get(a.TaskID)
	}
	return nil
}

// TasksOf lists the tasks that an agent was given, to do or to judge, the latest first.
func (s *State) TasksOf(agent *Agent) []*Task {
	var tasks []*Task
	for _, a := range slices.Backward(s.Assignments.All) {
		if task := s.Tasks.Get(a.TaskID); a.AgentID == agent.ID && task != nil && !slices.Contains(tasks, task) {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

// LastWorkOn returns the latest assignment that was to land the task, or nil.
func (s *State) LastWorkOn(task *Task) *Assignment {
	return s.Assignments.Last(func(a *Assignment) bool { return a.TaskID == task.ID && a.Duty != Verify })
}

// List holds records in the order of their creation, and finds them by id.
type List[T any, P Stored[T]] struct {
	All   []P
	index map[string]int
}

// Get returns the record with this id, or nil.
func (l *List[T, P]) Get(id string) P {
	if i, ok := l.index[id]; ok {
		return l.All[i]
	}
	return nil
}

// Add appends a record and returns it.
func (l *List[T, P]) Add(record P) P {
	if l.index == nil {
		l.index = map[string]int{}
	}
	l.index[record.Header().ID] = len(l.All)
	l.All = append(l.All, record)
	return record
}

// Where lists the records that match.
func (l *List[T, P]) Where(match func(P) bool) []P {
	var found []P
	for _, record := range l.All {
		if match(record) {
			found = append(found, record)
		}
	}
	return found
}

// Last returns the newest record that matches, or nil.
func (l *List[T, P]) Last(match func(P) bool) P {
	for _, record := range slices.Backward(l.All) {
		if match(record) {
			return record
		}
	}
	return nil
}

// Remove deletes the records that match.
func (l *List[T, P]) Remove(match func(P) bool) {
	kept := l.Where(func(record P) bool { return !match(record) })
	*l = List[T, P]{}
	for _, record := range kept {
		l.Add(record)
	}
}

func (l *List[T, P]) clone() List[T, P] {
	copies, all := make([]T, len(l.All)), make([]P, len(l.All))
	for i, record := range l.All {
		copies[i] = *record
		all[i] = &copies[i]
	}
	return List[T, P]{All: all, index: maps.Clone(l.index)}
}
