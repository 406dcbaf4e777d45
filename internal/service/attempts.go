package service

import (
	"context"
	"errors"
	"time"

	"routa/internal/core"
	"routa/internal/store"
)

var errOvertaken = errors.New("another process has dealt with this attempt")

// AdvanceBackgroundTask begins a task's next attempt if one is due, and records how far its run is.
// It says how long until the next is due, or 0 if none is planned. It is safe to repeat, also at once.
func (s *Service) AdvanceBackgroundTask(ctx context.Context, id string) (wait time.Duration, err error) {
	mustStart := false
	task, err := s.changeBackgroundTask(ctx, id, func(tx *store.Tx, task *core.BackgroundTask) error {
		if !task.AwaitsAttempt() {
			return nil
		}
		if task.RetryAt.IsZero() && task.Attempts > 0 {
			task.RetryAt = tx.Now.Add(task.Backoff())
		}
		if task.RetryAt.After(tx.Now) {
			wait = task.RetryAt.Sub(tx.Now)
			return nil
		}
		if mustStart = task.RunID == ""; mustStart {
			return nil
		}
		state, err := tx.UpdateState(ctx, task.RunID, 0, func(state *core.State) error {
			state.TryAgain()
			return nil
		})
		if task.Attempts++; err == nil {
			task.Follow(state)
		}
		return err
	})
	if err != nil || !mustStart {
		return wait, err
	}

	failure := s.startRunOf(ctx, task)
	if failure == nil || errors.Is(failure, errOvertaken) {
		return 0, nil
	}
	if ctx.Err() != nil && !errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(failure, ErrDatabase) { // not the task's fault
		return 0, failure
	}
	lasting := context.WithoutCancel(ctx)
	_, err = s.changeBackgroundTask(lasting, id, func(tx *store.Tx, now *core.BackgroundTask) error {
		if !sameAttempt(task, now) {
			return nil
		}
		now.Attempts, now.RetryAt = now.Attempts+1, time.Time{}
		now.Fail(failure.Error())
		return s.attend(lasting, tx, now)
	})
	return 0, err
}

func sameAttempt(seen, now *core.BackgroundTask) bool {
	return now.AwaitsAttempt() && now.RunID == "" && now.Attempts == seen.Attempts
}

func (s *Service) startRunOf(ctx context.Context, task *core.BackgroundTask) error {
	request, err := s.requestFor(ctx, task.WorkspaceID, task.AgentID)
	if err == nil && task.WorkflowID != "" {
		definition, unusable := s.Workflow(ctx, Shelf{WorkspaceID: task.WorkspaceID}, task.WorkflowID)
		request.workflow, err = &definition, unusable
	}
	if err != nil {
		return err
	}
	request.Prompt, request.Options.AutoApprove, request.task = task.Prompt, task.AutoApprove, task
	if request.workflow != nil {
		_, err = s.StartWorkflow(ctx, request, *request.workflow)
	} else {
		_, err = s.StartRun(ctx, request)
	}
	return err
}

// link ties a new run to its workflow and its background task, in the transaction that stores it.
func (n NewRun) link(ctx context.Context, tx *store.Tx, run *core.Run) error {
	if n.workflow != nil && n.workflow.ID != "" {
		mark := &store.WorkflowRun{Record: newRecord(tx, run.WorkspaceID), WorkflowID: n.workflow.ID}
		mark.ID = run.ID
		if err := store.WorkflowRuns.Insert(ctx, tx, mark); err != nil {
			return err
		}
	}
	if n.task == nil {
		return nil
	}
	task, err := lockBackgroundTask(ctx, tx, n.task.ID)
	if err != nil {
		return err
	}
	if !sameAttempt(n.task, task) {
		return errOvertaken
	}
	run.BackgroundTaskID, run.Priority = task.ID, task.Priority
	task.RunID, task.Attempts, task.ErrorMessage, task.RetryAt = run.ID, task.Attempts+1, "", time.Time{}
	return store.BackgroundTasks.Update(ctx, tx, task)
}

// SweepBackgroundTasks queues a look at each task that may have been left without one: by a crash,
// or by a run that ended in someone's terminal.
func (s *Service) SweepBackgroundTasks(ctx context.Context) error {
	for _, status := range []core.JobStatus{core.JobRunning, core.JobPending} {
		tasks, err := store.BackgroundTasks.List(ctx, s.store.Reader, Filter{Status: string(status)})
		if err != nil {
			return err
		}
		var behind []*core.BackgroundTask
		var runIDs []string
		for _, task := range tasks {
			if _, err := s.followed(ctx, task); err != nil {
				return err
			}
			if task.FollowsRun() {
				runIDs = append(runIDs, task.RunID)
			}
			if !task.Status.Live() || task.AwaitsAttempt() && !task.RetryAt.After(time.Now()) {
				behind = append(behind, task)
			}
		}
		if err := s.adopt(ctx, runIDs); err != nil {
			return err
		}
		if len(behind) == 0 {
			continue
		}
		if err := s.write(ctx, func(tx *store.Tx) (err error) {
			for i := 0; i < len(behind) && err == nil; i++ {
				err = s.attend(ctx, tx, behind[i])
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// adopt queues the runs that were carried on in a terminal, whose process has died since.
func (s *Service) adopt(ctx context.Context, runIDs []string) error {
	if s.queue == nil {
		return nil
	}
	views, err := s.Views(ctx, runIDs...)
	for _, view := range views {
		if view.stranded && err == nil {
			err = s.write(ctx, func(tx *store.Tx) error { return s.queue.Enqueue(ctx, tx, view.Run.ID) })
		}
	}
	return err
}
