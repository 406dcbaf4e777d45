package core

import (
	"slices"
	"time"
)

// PeriodKind says what time was spent on.
type PeriodKind string

const (
	PeriodTurn   PeriodKind = "turn"
	PeriodChecks PeriodKind = "checks" // with the merge, for a task
	PeriodUser   PeriodKind = "user"   // the run waited for them
)

// Period is a stretch of a run's time. Its AgentID is empty for the user and for the final checks.
type Period struct {
	Kind       PeriodKind
	AgentID    string
	Start, End time.Time
	Critical   bool
}

// Length is how long the period lasted.
func (s Period) Length() time.Duration { return s.End.Sub(s.Start) }

// MarkCriticalPath marks the chain that decided how long the run took: the period that ended last, the
// last of those that it had to wait for, and so on back to the start.
func (s *State) MarkCriticalPath(periods []Period) {
	var last *Period
	for i := range periods {
		if last == nil || periods[i].End.After(last.End) {
			last = &periods[i]
		}
	}
	for ; last != nil; last = s.awaitedBy(last, periods) {
		last.Critical = true
	}
}

func (s *State) awaitedBy(period *Period, periods []Period) (awaited *Period) {
	agent := s.Agents.Get(period.AgentID)
	causes := map[string]bool{"": true, period.AgentID: true}
	for _, a := range s.Assignments.All {
		switch {
		case agent == nil, a.ParentID == agent.ID:
			causes[a.AgentID] = true
		case a.AgentID == agent.ID && a.TaskID != "":
			task := s.Tasks.Get(a.TaskID)
			for _, id := range append(slices.Clone(task.Dependencies), task.ID) {
				causes[s.Tasks.Get(id).AssignedTo] = true
			}
		}
	}
	var latest time.Time
	for i, other := range periods {
		freed := other.End
		if agent != nil && other.AgentID == agent.ParentID && other.AgentID != "" && !other.Start.After(agent.CreatedAt) {
			if freed.After(agent.CreatedAt) { // a child need not wait for the end of the turn that made it
				freed = agent.CreatedAt
			}
		} else if agent != nil && !causes[other.AgentID] {
			continue
		}
		if !other.Critical && !freed.After(period.Start) && freed.After(latest) {
			awaited, latest = &periods[i], freed
		}
	}
	return awaited
}
