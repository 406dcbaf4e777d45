package service

import (
	"context"
	"slices"
	"time"

	"routa/internal/core"
)

// Timeline says where a run's time went, with its critical path marked. What is under way ends at now.
func (s *Service) Timeline(ctx context.Context, state *core.State, now time.Time) ([]core.Period, error) {
	events, err := s.store.Events(ctx, EventFilter{RunID: state.Run.ID, Types: []core.EventType{
		core.AgentPrompted, core.ReportSubmitted, core.TaskLanded, core.TaskSentBack, core.TaskStatusChanged, core.RunStatusChanged,
	}})
	if err != nil {
		return nil, err
	}
	var periods []core.Period
	open := map[string]core.Period{} // by agent, and with "" the user's
	// No event marks the end of a turn with no report, so it ends with the last thing that its agent did.
	end := func(agentID string, at core.Event, exact bool) {
		period, isOpen := open[agentID]
		if !isOpen || err != nil {
			return
		}
		if period.End = at.CreatedAt; period.Kind == core.PeriodTurn && !exact {
			period.End, err = s.lastActivity(ctx, agentID, at.ID)
		}
		delete(open, agentID)
		if period.End.Before(period.Start) {
			period.End = period.Start
		}
		periods = append(periods, period)
	}
	for _, event := range events {
		id, begun := event.AgentID, core.Period{AgentID: event.AgentID, Start: event.CreatedAt}
		switch status := core.RunStatus(event.Data.Text("status")); event.Type {
		case core.AgentPrompted:
			end(id, event, false)
			begun.Kind = core.PeriodTurn
		case core.ReportSubmitted:
			end(id, event, true)
			if agent := state.Agents.Get(id); agent != nil && agent.Role != core.Gate && event.Data["success"] == true {
				begun.Kind = core.PeriodChecks
			}
		case core.RunStatusChanged:
			end("", event, true)
			if !status.Working() && !status.Finished() {
				begun.Kind = core.PeriodUser
			}
		default:
			if open[id].Kind == core.PeriodChecks {
				end(id, event, true)
			}
		}
		if begun.Kind != "" {
			open[id] = begun
		}
	}
	end("", core.Event{CreatedAt: now}, true)
	for _, agent := range state.Agents.All {
		end(agent.ID, core.Event{CreatedAt: now}, agent.InTurn && state.Run.Status.Working())
	}
	if err != nil {
		return nil, err
	}

	receipts, err := s.Receipts(ctx, state.Run.ID, "")
	periods = append(periods, finalChecks(receipts)...)
	slices.SortStableFunc(periods, func(a, b core.Period) int { return a.Start.Compare(b.Start) })
	state.MarkCriticalPath(periods)
	return periods, err
}

func (s *Service) lastActivity(ctx context.Context, agentID string, before int64) (time.Time, error) {
	events, err := s.store.Events(ctx, EventFilter{AgentID: agentID, Before: before, Newest: true, Limit: 1, Types: []core.EventType{
		core.AgentPrompted, core.AgentOutput, core.AgentToolCall, core.NoteUpdated, core.MessageSent,
	}})
	if len(events) == 0 {
		return time.Time{}, err
	}
	return events[0].CreatedAt, err
}

// finalChecks joins the receipts that were stored together, when the last of their commands had ended.
func finalChecks(receipts []*core.Receipt) (periods []core.Period) {
	for _, receipt := range receipts {
		if receipt.Stage != core.StageFinal {
			continue
		}
		if len(periods) == 0 || !periods[len(periods)-1].End.Equal(receipt.CreatedAt) {
			periods = append(periods, core.Period{Kind: core.PeriodChecks, Start: receipt.CreatedAt, End: receipt.CreatedAt})
		}
		period := &periods[len(periods)-1]
		period.Start = period.Start.Add(-time.Duration(receipt.Duration) * time.Millisecond)
	}
	return periods
}

// Notices lists the latest things that Routa had to say about a run, the newest first.
func (s *Service) Notices(ctx context.Context, runID string) ([]core.Event, error) {
	return s.store.Events(ctx, EventFilter{RunID: runID, Types: []core.EventType{core.Notice}, Newest: true, Limit: 20})
}
