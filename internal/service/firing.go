package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"routa/internal/core"
	"routa/internal/cron"
	"routa/internal/store"
)

// RunSchedule fires a schedule now, enabled or not, and leaves its times as they are.
func (s *Service) RunSchedule(ctx context.Context, id string) (task *core.BackgroundTask, err error) {
	_, err = s.changeSchedule(ctx, id, func(tx *store.Tx, schedule *core.Schedule) error {
		task, err = s.fire(ctx, tx, schedule, tx.Now)
		return err
	})
	return task, err
}

// fire fails with core.Conflict if the schedule's workspace is archived, or its last task is not over.
func (s *Service) fire(ctx context.Context, tx *store.Tx, schedule *core.Schedule, now time.Time) (*core.BackgroundTask, error) {
	if err := requireIdle(ctx, tx, schedule); err != nil {
		return nil, err
	}
	task := &core.BackgroundTask{
		Title: schedule.Name, Prompt: schedule.TaskPrompt, AgentID: schedule.AgentID, WorkflowID: schedule.WorkflowID, ScheduleID: schedule.ID,
		AutoApprove: schedule.AutoApprove, Priority: core.PriorityNormal, MaxAttempts: 1,
	}
	if err := s.addBackgroundTask(ctx, tx, schedule.WorkspaceID, task); err != nil {
		return nil, err
	}
	schedule.LastRunAt, schedule.LastTaskID = new(now.UTC()), task.ID
	return task, nil
}

func requireIdle(ctx context.Context, tx *store.Tx, schedule *core.Schedule) error {
	if schedule.LastTaskID == "" {
		return nil
	}
	last, err := lockBackgroundTask(ctx, tx, schedule.LastTaskID)
	if err == nil && last.Status.Live() {
		return core.Errorf(core.Conflict, "Schedule %s never overlaps itself, and its last task is %s. Wait for that, or end it with: routa background cancel %s", schedule.ID, last.Status, last.ID)
	}
	return err
}

// rejoinSchedule makes a task that is retried its schedule's present one, if it has a schedule.
func rejoinSchedule(ctx context.Context, tx *store.Tx, task *core.BackgroundTask) error {
	schedule, err := store.Schedules.Get(ctx, tx.Reader, task.ScheduleID)
	if core.CodeOf(err) == core.NotFound {
		return nil
	}
	if err == nil {
		err = requireIdle(ctx, tx, schedule)
	}
	if err != nil {
		return err
	}
	schedule.LastTaskID = task.ID
	return store.Schedules.Update(ctx, tx, schedule)
}

// FireSchedules fires each schedule that is due at an instant, once, however many times it has missed.
// The transaction that makes a task also moves its schedule on, so any number of servers may call it.
func (s *Service) FireSchedules(ctx context.Context, now time.Time) error {
	due := func(schedule *core.Schedule) bool { return schedule.NextRunAt != nil && !schedule.NextRunAt.After(now) }
	schedules, failures := store.Schedules.List(ctx, s.store.Reader, Filter{})
	for _, seen := range schedules {
		if !due(seen) {
			continue
		}
		_, err := s.changeSchedule(ctx, seen.ID, func(tx *store.Tx, schedule *core.Schedule) error {
			table, err := cron.Parse(schedule.CronExpr, schedule.Timezone)
			if err != nil || !due(schedule) {
				return err
			}
			planFirings(schedule, table, now)
			if _, err = s.fire(ctx, tx, schedule, now); core.CodeOf(err) == core.Conflict {
				schedule.LastSkippedAt, err = new(now.UTC()), nil
			}
			return err
		})
		if err != nil && core.CodeOf(err) != core.NotFound {
			failures = errors.Join(failures, fmt.Errorf("schedule %s: %w", seen.ID, err))
		}
	}
	return failures
}
