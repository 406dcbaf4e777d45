package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"routa/internal/core"
	"routa/internal/jobs"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var ctx = context.Background()

// process is a service with its queue. The test plays its hosts.
type process struct {
	*service.Service
	t     *testing.T
	queue *jobs.Queue
	calls chan call
}

// call is one call of Options.Host, which lasts until the test answers.
type call struct {
	ctx    context.Context
	runID  string
	answer chan error
}

func open(t *testing.T, db storetest.Database) *process {
	t.Helper()
	svc, err := service.Open(ctx, t.TempDir(), service.Database{Driver: db.Driver, Path: db.Path, URL: db.URL})
	check(t, err)
	t.Cleanup(func() { svc.Close() })
	return &process{Service: svc, t: t, calls: make(chan call, 100)}
}

func (p *process) serve(workers int) *process {
	var err error
	p.queue, err = jobs.Open(ctx, p.Service, jobs.Options{Workers: workers, Logger: slog.New(slog.NewTextHandler(p.t.Output(), nil)), Host: func(ctx context.Context, runID string) error {
		c := call{ctx, runID, make(chan error, 1)}
		p.calls <- c
		select {
		case err := <-c.answer:
			return err
		case <-ctx.Done():
			return nil
		}
	}})
	check(p.t, err)
	p.t.Cleanup(p.queue.Close)
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *process) write(fn func(*store.Tx) error) {
	p.t.Helper()
	db, _ := p.Storage()
	check(p.t, db.Write(ctx, fn))
}

// newRun stores a paused run, which no queue knows of.
func (p *process) newRun() string {
	run := core.Run{ID: store.NewID(), WorkspaceID: store.NewID(), Options: core.Options{Demo: true, NoSandbox: true}}
	p.write(func(tx *store.Tx) error {
		err := store.Workspaces.Insert(ctx, tx, &core.Workspace{ID: run.WorkspaceID})
		_, cannotCreate := tx.CreateState(ctx, run, func(s *core.State) error {
			s.Open(core.Profile{Role: core.Routa}, false)
			s.Pause("It is new.")
			return nil
		})
		return errors.Join(err, cannotCreate)
	})
	return run.ID
}

func (p *process) resume(runID string) string {
	p.t.Helper()
	check(p.t, p.Resume(ctx, runID, core.Options{}))
	return runID
}

// leaseAbroad gives a run to a process on another machine.
func (p *process) leaseAbroad(runID string, until time.Time) {
	p.write(func(tx *store.Tx) error {
		return tx.SetLease(ctx, runID, store.Lease{Epoch: 7, Holder: `{"machine":"elsewhere","pid":1}`, Until: until})
	})
}

func (p *process) hosting() call {
	p.t.Helper()
	select {
	case c := <-p.calls:
		return c
	case <-time.After(time.Minute):
		p.t.Fatal("no run was hosted")
		return call{}
	}
}

// finish lets a host leave its run paused, and waits for the job to end.
func (p *process) finish(c call, failure error) {
	p.t.Helper()
	check(p.t, p.Pause(ctx, c.runID))
	c.answer <- failure
	p.awaitEnd(c.runID)
}

func (p *process) holds(runID string) bool {
	p.t.Helper()
	held, err := p.queue.Holding(ctx, runID)
	check(p.t, err)
	return held[runID]
}

func (p *process) awaitEnd(runID string) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); p.holds(runID); time.Sleep(2 * time.Millisecond) { // a job's end gives no signal
		if time.Now().After(deadline) {
			p.t.Fatal("the job has not ended")
		}
	}
	if len(p.calls) > 0 {
		p.t.Fatal("a run was hosted once too often")
	}
}

func TestRunsAreHostedTogetherUpToTheBound(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db).serve(2)
		p.resume(p.newRun())
		p.resume(p.newRun())
		first, second := p.hosting(), p.hosting()

		third := p.resume(p.newRun())
		view, err := p.View(ctx, third)
		if err != nil || view.Run.Reason != "It waits for a free worker." || len(p.calls) > 0 {
			t.Fatalf("the third run says %q, %v", view.Run.Reason, err)
		}
		for range 5 { // one job serves them all
			p.resume(second.runID)
		}
		check(t, p.Pause(ctx, first.runID))
		first.answer <- nil
		if next := p.hosting(); next.runID != third {
			t.Fatalf("hosted %s, want %s", next.runID, third)
		}
		p.finish(second, errors.New("a failure that paused the run"))
	})
}

func TestARefusedChangeQueuesNothing(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db).serve(0)
		runID := p.newRun()
		if err := p.Reply(ctx, runID, "", " ", core.Options{}); err == nil || p.holds(runID) {
			t.Fatalf("a blank reply gave %v, or queued the run", err)
		}
		if check(t, p.Reply(ctx, runID, "", "Go on", core.Options{})); !p.holds(runID) {
			t.Fatal("a reply did not queue the run")
		}
	})
}

func TestViewsTellQueuedRunsFromOthers(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		p, terminal := open(t, db).serve(0), open(t, db)
		paused, stranded, queued := p.newRun(), terminal.resume(p.newRun()), p.resume(p.newRun())
		views, err := p.Views(ctx, slices.Concat([]string{paused}, slices.Repeat([]string{stranded}, 600), []string{queued})...)
		check(t, err)
		for i, want := range map[int]string{0: "It is new.", 600: "No process is carrying", 601: "It waits for a free worker."} {
			if !strings.HasPrefix(views[i].Run.Reason, want) {
				t.Errorf("run %d says %q, want %q", i, views[i].Run.Reason, want)
			}
		}
	})
}

func TestNoWakeUpIsLostAsAJobEnds(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db).serve(4)
		runID := p.resume(p.newRun())
		for i := range 24 {
			c := p.hosting()
			check(t, p.Pause(ctx, runID))
			c.answer <- nil
			time.Sleep(time.Duration(i) * 100 * time.Microsecond) // to land before, within and after the job's end
			p.resume(runID)
		}
		p.finish(p.hosting(), nil)
	})
}

func TestClosingHandsRunsOver(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db).serve(2)
		p.resume(p.newRun())
		p.resume(p.newRun())
		working, stopped := p.hosting(), p.hosting()
		p.queue.Close()
		if cause := context.Cause(working.ctx); !errors.Is(cause, orchestrator.ErrHandOver) {
			t.Fatalf("the host was ended by %v", cause)
		}

		next := open(t, db)
		check(t, next.Pause(ctx, stopped.runID))
		if c := next.serve(2).hosting(); c.runID != working.runID {
			t.Fatalf("hosted %s, want %s", c.runID, working.runID)
		}
		next.awaitEnd(stopped.runID)
	})
}

func TestAJobWaitsBehindAnotherHost(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db).serve(1)
		held, until := p.newRun(), time.Now().Add(1500*time.Millisecond)
		p.leaseAbroad(held, until)
		p.resume(held)

		if c := p.hosting(); c.runID != held || time.Now().Before(until) {
			t.Fatal("the run was hosted under another's lease")
		}
	})
}

func TestARunIsRescuedOnceItsLeaseIsOverAndALateWorkerChangesNothing(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		frozen := open(t, db).serve(1)
		runID := frozen.resume(frozen.newRun())
		late, until := frozen.hosting(), time.Now().Add(2*time.Second)
		frozen.leaseAbroad(runID, until)
		records, _ := frozen.Storage()
		_, err := records.SQL().Exec("UPDATE river_job SET attempted_at = '2020-01-01 00:00:00'") // a job just taken is passed over
		check(t, err)

		p := open(t, db).serve(1)
		taken := p.hosting()
		if time.Now().Before(until) {
			t.Fatal("the run was taken before its lease was over")
		}
		p.leaseAbroad(runID, time.Now().Add(time.Hour))
		late.answer <- service.ErrFenced
		frozen.queue.Close()

		var running int
		check(t, records.SQL().QueryRow("SELECT count(*) FROM river_job WHERE state = 'running'").Scan(&running))
		if running != 1 {
			t.Fatalf("%d jobs are running, want the new worker's", running)
		}
		p.finish(taken, nil)
	})
}

func TestSeveralMayBeFirstToOpenTheQueue(t *testing.T) {
	t.Parallel()
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		var opening sync.WaitGroup
		for _, p := range []*process{open(t, db), open(t, db), open(t, db)} {
			opening.Go(func() {
				queue, err := jobs.Open(ctx, p.Service, jobs.Options{Logger: slog.Default()})
				if err != nil {
					t.Error(err)
					return
				}
				queue.Close()
			})
		}
		opening.Wait()
	})
}
