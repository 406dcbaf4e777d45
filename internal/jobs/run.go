package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/store"
)

const runQueue = "runs"

// The priorities of a runJob. A run that has lost its host does not queue behind those that have yet to start.
const (
	interrupted = 1
	waiting     = 2
)

// retryAfter is when a job looks again at a run that it could not carry.
const retryAfter = time.Second

// runJob sees to it that a run has a host until it needs none. A run has at most one such job. That
// loses no wake-up, since a job ends only in a transaction that has locked its run and looked at it.
type runJob struct {
	RunID string `json:"runId"`
}

func (runJob) Kind() string { return "run" }

func runOf(job *rivertype.JobRow) string {
	var args runJob
	_ = json.Unmarshal(job.EncodedArgs, &args) // River has encoded it
	return args.RunID
}

type runWorker struct {
	river.WorkerDefaults[runJob]
	queue *Queue
}

func (w *runWorker) Work(ctx context.Context, job *river.Job[runJob]) error {
	return w.queue.carry(ctx, job)
}

// Timeout is none: a run takes as long as it takes, and rescue finds those whose host is gone.
func (*runWorker) Timeout(*river.Job[runJob]) time.Duration { return -1 }

var unfinished = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

func (runJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: runQueue, Priority: waiting, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished}}
}

func runJobs(states ...rivertype.JobState) *river.JobListParams {
	return river.NewJobListParams().Queues(runQueue).Kinds(runJob{}.Kind()).States(states...)
}

// Enqueue implements service.Queue.
func (q *Queue) Enqueue(ctx context.Context, tx *store.Tx, runID string) error {
	var options river.InsertOpts
	if state, err := tx.LockState(ctx, runID, 0); err == nil { // a job ends by itself if its run is gone
		options.Priority = max(rank(state.Run.Priority), waiting)
	}
	_, err := q.client.InsertTx(context.WithoutCancel(ctx), tx.SQL(), runJob{runID}, &options)
	return err
}

// Holding implements service.Queue. No index finds a run's job, so one search serves many runs.
func (q *Queue) Holding(ctx context.Context, runIDs ...string) (map[string]bool, error) {
	const perSearch = 500
	held := map[string]bool{}
	for batch := range slices.Chunk(runIDs, perSearch) {
		args := river.NamedArgs{}
		for i, runID := range batch {
			args[fmt.Sprintf("run%03d", i)] = runID
		}
		among := "args ->> 'runId' IN (@" + strings.Join(slices.Sorted(maps.Keys(args)), ", @") + ")"
		found, err := q.client.JobList(context.WithoutCancel(ctx), runJobs(unfinished...).Where(among, args).First(perSearch))
		if err != nil {
			return nil, err
		}
		for _, job := range found.Jobs {
			held[runOf(job)] = true
		}
	}
	return held, nil
}

// carry works a runJob. It snoozes where others would fail, since River gives up on a job that keeps failing.
func (q *Queue) carry(ctx context.Context, job *river.Job[runJob]) error {
	runID, lasting := job.Args.RunID, context.WithoutCancel(ctx)
	if _, already := q.carrying.LoadOrStore(runID, nil); already { // under a job that was replaced
		return river.JobSnooze(retryAfter)
	}
	defer q.carrying.Delete(runID)
	logger := q.options.Logger.With("run", runID)
	var failure error
	for {
		var state *core.State
		ended, err := q.endUnless(lasting, job.ID, runID, func(s *core.State) bool {
			state = s
			// A host that fails pauses its run. Tidying up after it is left to routa gc, or it could fail for ever.
			return s.Run.Status.Working() || (failure == nil || orchestrator.Outage(failure)) && s.NeedsHost()
		})
		switch {
		case err != nil:
			logger.Error("cannot look at the run", "error", err)
			return river.JobSnooze(retryAfter)
		case ended:
			return nil
		case ctx.Err() != nil:
			if q.requeue(lasting, job.ID, runID) == nil {
				return nil
			}
			return river.JobSnooze(0)
		case failure != nil:
			return leaveToOthers()
		}
		if hosted, _ := q.svc.Hosted(lasting, runID); hosted { // if that cannot be read, Host will say why
			return river.JobSnooze(retryAfter) // its host steers by the database; the job stays in case that one dies
		}
		if failure = q.decline(lasting, state); failure != nil {
			continue
		}
		if failure = q.options.Host(ctx, runID); failure != nil && !errors.Is(failure, service.ErrHosted) {
			logger.Error("cannot carry the run", "error", failure)
		}
	}
}

// leaveToOthers snoozes a job for a random time. With a fixed one, the same process's next poll would keep finding it first.
func leaveToOthers() error { return river.JobSnooze(retryAfter/10 + rand.N(3*retryAfter)) }

// decline says why this process cannot host a run, and logs each cause once.
func (q *Queue) decline(ctx context.Context, state *core.State) error {
	if q.options.CanHost == nil {
		return nil
	}
	cause := q.options.CanHost(ctx, state)
	if cause != nil {
		if _, logged := q.declined.LoadOrStore(cause.Error(), nil); !logged {
			q.options.Logger.Info("leaving runs to other workers", "run", state.Run.ID, "cause", cause)
		}
	}
	return cause
}

// endUnless ends a job, unless its run still needs it.
func (q *Queue) endUnless(ctx context.Context, jobID int64, runID string, needed func(*core.State) bool) (ended bool, err error) {
	err = q.store.Write(ctx, func(tx *store.Tx) error {
		state, err := tx.LockState(ctx, runID, 0)
		if err != nil && core.CodeOf(err) != core.NotFound || err == nil && needed(state) {
			return err
		}
		if ended = true; err == nil && state.Run.BackgroundTaskID != "" {
			if err := q.Attend(ctx, tx, state.Run.BackgroundTaskID, state.Run.Priority); err != nil {
				return err
			}
		}
		return q.complete(ctx, tx, jobID)
	})
	return ended, err
}

// requeue replaces the job of a run that was interrupted, so that a worker which comes back late cannot end it.
func (q *Queue) requeue(ctx context.Context, jobID int64, runID string) error {
	return q.store.Write(ctx, func(tx *store.Tx) error {
		if err := q.complete(ctx, tx, jobID); err != nil {
			return err
		}
		_, err := q.client.InsertTx(ctx, tx.SQL(), runJob{runID}, &river.InsertOpts{Priority: interrupted})
		return err
	})
}

// complete is river.JobCompleteTx for any process's job. Whatever its worker reports later is ignored.
func (q *Queue) complete(ctx context.Context, tx *store.Tx, jobID int64) error {
	_, err := q.driver.UnwrapExecutor(tx.SQL()).JobSetStateIfRunningMany(ctx, &riverdriver.JobSetStateIfRunningManyParams{
		ID: []int64{jobID}, State: []rivertype.JobState{rivertype.JobStateCompleted}, FinalizedAt: []*time.Time{&tx.Now},
		Attempt: []*int{nil}, ErrData: [][]byte{nil}, MetadataDoMerge: []bool{false}, MetadataUpdates: [][]byte{nil}, ScheduledAt: []*time.Time{nil},
	})
	return err
}
