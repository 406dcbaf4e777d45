package core

import "slices"

// Span is the work between two commits: in the given paths or, without any, in all.
type Span struct {
	From, To string
	Paths    []string
}

// Span returns all that has landed.
func (s *State) Span() Span { return Span{From: s.Run.Base, To: s.Run.Tip} }

// SpanOf returns all that has landed for a task, in any round and through any subtask. Others' work
// that landed in between shows only where it touched the same files.
func (s *State) SpanOf(task *Task) Span {
	span := Span{From: task.LandedOnto, To: task.Landed}
	if first := slices.IndexFunc(s.Assignments.All, func(a *Assignment) bool {
		return a.TaskID == task.ID && a.Duty == Coordinate && a.Commit != ""
	}); first >= 0 {
		span.From = s.Assignments.All[first].Commit
	}
	for _, a := range s.Assignments.All {
		if a.TaskID == task.ID {
			span.Paths = append(span.Paths, a.Files...)
		}
	}
	for _, subtask := range s.Subtasks(task) {
		span.Paths = append(span.Paths, s.SpanOf(subtask).Paths...)
	}
	if span.Paths = distinct(span.Paths); len(span.Paths) == 0 {
		span.From = span.To
	}
	return span
}
