package core

import (
	"slices"
	"testing"
	"time"
)

func TestTheCriticalPathFollowsWhatWasAwaited(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	var s State
	s.Agents.Add(&Agent{ID: "lead"})
	for id, after := range map[string][]string{"quick": nil, "slow": nil, "unrelated": nil, "last": {"quick", "slow"}} {
		s.Agents.Add(&Agent{ID: id, CreatedAt: at(11), ParentID: "lead"})
		s.Tasks.Add(&Task{ID: id, AssignedTo: id, Dependencies: after})
		s.Assignments.Add(&Assignment{ID: id, AgentID: id, ParentID: "lead", TaskID: id})
	}
	periods := []Period{
		{PeriodTurn, "lead", at(1), at(5), true}, {PeriodUser, "", at(5), at(10), true}, {PeriodTurn, "lead", at(10), at(13), true},
		{PeriodTurn, "quick", at(12), at(15), false}, {PeriodTurn, "slow", at(12), at(20), true}, {PeriodTurn, "unrelated", at(12), at(23), false},
		{PeriodChecks, "slow", at(20), at(22), true}, {PeriodTurn, "last", at(24), at(30), true}, {PeriodChecks, "", at(31), at(33), true},
	}
	marked := slices.Clone(periods)
	for i := range marked {
		marked[i].Critical = false
	}
	if s.MarkCriticalPath(marked); !slices.Equal(marked, periods) {
		t.Errorf("got %v\nwant %v", marked, periods)
	}
}
