package jobs

import (
	"context"
	"encoding/json"
	"time"

	"github.com/riverqueue/river/rivertype"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/store"
)

// keepRescuing stands in for River's rescuer, which looks twice a minute, and only once a leader is elected.
func (q *Queue) keepRescuing(ctx context.Context) {
	ticker := time.NewTicker(service.LeaseTerm / 5)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := q.rescue(ctx); err != nil {
			q.options.Logger.Error("cannot look for runs that have lost their host", "error", err)
		}
	}
}

// rescue queues anew each run whose job is taken while its lease is not. The job is replaced, so that
// a worker that comes back late cannot end it. If that worker was only about to take the lease,
// the new job waits behind it.
func (q *Queue) rescue(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	const pageSize = 1000
	for taken := runJobs(rivertype.JobStateRunning).First(pageSize); ; {
		page, err := q.client.JobList(ctx, taken)
		if err != nil {
			return err
		}
		for _, job := range page.Jobs {
			if err := q.rescueJob(ctx, job); err != nil {
				return err
			}
		}
		if len(page.Jobs) < pageSize {
			return nil
		}
		taken = taken.After(page.LastCursor)
	}
}

func (q *Queue) rescueJob(ctx context.Context, job *rivertype.JobRow) error {
	var args runJob
	if err := json.Unmarshal(job.EncodedArgs, &args); err != nil {
		return err
	}
	if _, own := q.carrying.Load(args.RunID); own { // its lease lapses while a laptop sleeps, too
		return nil
	}
	if hosted, err := q.svc.Hosted(ctx, args.RunID); hosted || err != nil && core.CodeOf(err) != core.NotFound {
		return err
	}
	q.options.Logger.Info("queueing a run that has no host", "run", args.RunID)
	return q.store.Write(ctx, func(tx *store.Tx) error {
		if err := q.complete(ctx, tx, job.ID); err != nil {
			return err
		}
		return q.Enqueue(ctx, tx, args.RunID)
	})
}
