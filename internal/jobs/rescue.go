package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"routa/internal/core"
	"routa/internal/service"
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
		if err := q.rescue(ctx, service.LeaseTerm/3); err != nil {
			q.options.Logger.Error("cannot look for runs that have lost their host", "error", err)
		}
	}
}

// rescue queues anew each run whose job is taken while its lease is not. If its worker was only
// about to take the lease, the new job waits behind it. Jobs taken and leases renewed within quiet
// are passed over, or every worker would read every lease.
func (q *Queue) rescue(ctx context.Context, quiet time.Duration) error {
	ctx = context.WithoutCancel(ctx)
	const pageSize = 1000
	const unrenewed = "NOT EXISTS (SELECT 1 FROM runs WHERE runs.id = args ->> 'runId' AND runs.lease_until > @renewed)"
	renewed := river.NamedArgs{"renewed": time.Now().Add(service.LeaseTerm - quiet).UnixNano()}
	for taken := runJobs(rivertype.JobStateRunning).Where(unrenewed, renewed).First(pageSize); ; {
		page, err := q.client.JobList(ctx, taken)
		if err != nil {
			return err
		}
		for _, job := range page.Jobs {
			if time.Since(*job.AttemptedAt) < quiet {
				continue
			}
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
	runID := runOf(job)
	if _, own := q.carrying.Load(runID); own { // its lease lapses while a laptop sleeps, too
		return nil
	}
	if hosted, err := q.svc.Hosted(ctx, runID); hosted || err != nil && core.CodeOf(err) != core.NotFound {
		return err
	}
	q.options.Logger.Info("queueing a run that has no host", "run", runID)
	return q.requeue(ctx, job.ID, runID)
}
