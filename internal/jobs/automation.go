package jobs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"routa/internal/core"
	"routa/internal/store"
)

// automationQueue holds short jobs that turn schedules into tasks, and tasks into runs. A server
// works one at a time, so tasks start in the order of their priority.
const automationQueue = "automation"

// startLimit bounds such a job, which may have to clone a repository.
const startLimit = 15 * time.Minute

// rank is River's priority. What someone started by hand, which has none, comes first.
func rank(priority core.Priority) int { return slices.Index(core.Priorities, priority) + 2 }

// taskJob looks at a background task. It may be queued any number of times.
type taskJob struct {
	TaskID string `json:"taskId"`
}

func (taskJob) Kind() string { return "background_task" }

// sweepJob fires the schedules that are due, and finds the tasks that have lost their job.
type sweepJob struct{}

func (sweepJob) Kind() string { return "sweep" }

func (sweepJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: automationQueue, MaxAttempts: 3}
}

// everyMinute is just past each full one, since River may queue a periodic job a moment early.
type everyMinute struct{}

func (everyMinute) Next(t time.Time) time.Time {
	return t.Truncate(time.Minute).Add(time.Minute + 200*time.Millisecond)
}

// automate has every process ready to queue sweeps, since any may be elected to.
func (q *Queue) automate(config *river.Config) {
	river.AddWorker(config.Workers, river.WorkFunc(q.advance))
	river.AddWorker(config.Workers, river.WorkFunc(q.sweep))
	config.PeriodicJobs = []*river.PeriodicJob{
		river.NewPeriodicJob(everyMinute{}, func() (river.JobArgs, *river.InsertOpts) { return sweepJob{}, nil }, &river.PeriodicJobOpts{RunOnStart: true}),
	}
	if q.options.Automates {
		config.Queues[automationQueue] = river.QueueConfig{MaxWorkers: 1}
	}
}

// Attend implements service.Queue.
func (q *Queue) Attend(ctx context.Context, tx *store.Tx, taskID string, priority core.Priority) error {
	_, err := q.client.InsertTx(context.WithoutCancel(ctx), tx.SQL(), taskJob{taskID}, &river.InsertOpts{Queue: automationQueue, Priority: rank(priority)})
	return err
}

// serverName is what Postgres calls the listening connection of a process that automates.
const serverName = "routa server"

// Served implements service.Queue. Some process that works the queue is always its leader, but on
// Postgres that may be a worker, which starts no task.
func (q *Queue) Served(ctx context.Context) bool {
	if q.options.Automates {
		return true
	}
	if q.listener != nil {
		const listens = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1)"
		var found bool
		return q.listener.QueryRow(ctx, listens, serverName).Scan(&found) == nil && found
	}
	leader, err := q.driver.GetExecutor().LeaderGetElectedLeader(ctx, &riverdriver.LeaderGetElectedLeaderParams{})
	return err == nil && leader.ExpiresAt.After(time.Now())
}

func (q *Queue) advance(ctx context.Context, job *river.Job[taskJob]) error {
	switch wait, err := q.svc.AdvanceBackgroundTask(ctx, job.Args.TaskID); {
	case core.CodeOf(err) == core.NotFound: // its workspace was deleted
		return nil
	case err != nil && ctx.Err() != nil:
		return river.JobSnooze(0)
	case err == nil && wait > 0:
		return river.JobSnooze(wait)
	default:
		return err
	}
}

func (q *Queue) sweep(ctx context.Context, _ *river.Job[sweepJob]) error {
	ctx = context.WithoutCancel(ctx)
	return errors.Join(q.svc.FireSchedules(ctx, time.Now()), q.svc.SweepBackgroundTasks(ctx))
}
