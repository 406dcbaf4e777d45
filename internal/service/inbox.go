package service

import (
	"context"
	"slices"

	"routa/internal/core"
	"routa/internal/store"
)

// Waiting is a need with its run.
type Waiting struct {
	core.Need
	Run *core.Run
}

// Inbox lists what waits for the user in every workspace, the newest run first.
func (s *Service) Inbox(ctx context.Context) ([]Waiting, error) {
	var inbox []Waiting
	counts, err := s.CountRuns(ctx)
	if err != nil {
		return nil, err
	}
	tasks, err := store.Tasks.List(ctx, s.store.Reader, Filter{Status: string(core.TaskBlocked)})
	if err != nil {
		return nil, err
	}
	blocked := map[string][]*core.Task{} // by run
	for _, task := range tasks {
		blocked[task.RunID] = append(blocked[task.RunID], task)
	}
	for _, status := range core.RunStatuses {
		if status.Finished() || counts[status] == 0 {
			continue
		}
		runs, _, err := s.ListRuns(ctx, Filter{Status: string(status)})
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			// Every page shows this, so a run is read whole only if it has agents that may ask for permission.
			state := &core.State{Run: *run}
			if state.Tasks.All = blocked[run.ID]; status.Working() {
				if state, err = s.State(ctx, run.ID); err != nil {
					return nil, err
				}
			}
			for _, need := range state.Needs() {
				inbox = append(inbox, Waiting{need, &state.Run})
			}
		}
	}
	slices.SortStableFunc(inbox, func(a, b Waiting) int { return b.Run.CreatedAt.Compare(a.Run.CreatedAt) })
	return inbox, nil
}
