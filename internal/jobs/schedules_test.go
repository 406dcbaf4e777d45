package jobs_test

import (
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"routa/internal/core"
	"routa/internal/jobs"
	"routa/internal/service"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func (p *process) newSchedule(expr, zone string) *core.Schedule {
	p.t.Helper()
	workspace, err := p.CreateWorkspace(ctx, service.NewWorkspace{Title: "Sample"})
	check(p.t, err)
	schedule, err := p.CreateSchedule(ctx, service.NewSchedule{WorkspaceID: workspace.ID, Name: "Sample", CronExpr: expr, Timezone: zone, TaskPrompt: "Work"})
	check(p.t, err)
	return schedule
}

func (p *process) reread(schedule *core.Schedule) *core.Schedule {
	p.t.Helper()
	schedule, err := p.Schedule(ctx, schedule.ID)
	check(p.t, err)
	return schedule
}

func (p *process) tasksOf(schedule *core.Schedule) []*core.BackgroundTask {
	p.t.Helper()
	tasks, _, err := p.BackgroundTasks(ctx, service.Filter{OriginID: schedule.ID})
	check(p.t, err)
	return tasks
}

// Two servers sweep at once: at each time that is due, and at the hour after it, which in autumn shows the same time again.
func TestSchedulesFireOnceADayForAYear(t *testing.T) {
	t.Parallel()
	for zone, clock := range map[string]string{"America/New_York": "30 1", "Europe/Berlin": "30 2", "Australia/Lord_Howe": "15 2"} {
		t.Run(zone, func(t *testing.T) {
			t.Parallel()
			storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
				servers := []*process{open(t, db), open(t, db)}
				p := servers[0]
				schedule := p.newSchedule(clock+" * * *", zone)
				location, _ := time.LoadLocation(zone)
				first := schedule.NextRunAt.In(location)
				for day := range 366 {
					due := *schedule.NextRunAt
					if got, want := due.In(location).Format(time.DateOnly), first.AddDate(0, 0, day).Format(time.DateOnly); got != want {
						t.Fatalf("it is next due on %s, want %s", got, want)
					}
					for _, now := range []time.Time{due.Add(-time.Second), due, due.Add(30 * time.Minute), due.Add(time.Hour)} {
						var sweeping sync.WaitGroup
						for _, server := range servers {
							sweeping.Go(func() {
								if err := server.FireSchedules(ctx, now); err != nil {
									t.Error(err)
								}
							})
						}
						sweeping.Wait()
					}
					if schedule = p.reread(schedule); !schedule.LastRunAt.Equal(due) || schedule.LastSkippedAt != nil {
						t.Fatalf("due at %v, it fired at %v and skipped %v", due, schedule.LastRunAt, schedule.LastSkippedAt)
					}
					_, err := p.CancelBackgroundTask(ctx, schedule.LastTaskID)
					check(t, err)
				}
				if made := len(p.tasksOf(schedule)); made != 366 {
					t.Errorf("%d tasks in 366 days", made)
				}
			})
		})
	}
}

func TestAScheduleFiresOnceAfterDowntimeAndNeverOverlaps(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db)
		schedule := p.newSchedule("@hourly", "")
		back := schedule.NextRunAt.Add(100*time.Hour + time.Minute)
		check(t, p.FireSchedules(ctx, back))
		check(t, p.FireSchedules(ctx, back.Add(time.Minute)))
		if now := p.reread(schedule); len(p.tasksOf(schedule)) != 1 || !now.NextRunAt.Equal(back.Add(59*time.Minute)) || now.LastSkippedAt != nil {
			t.Fatalf("after downtime: %+v", now)
		}

		check(t, p.FireSchedules(ctx, back.Add(time.Hour)))
		tasks := p.tasksOf(schedule)
		if len(tasks) != 1 || p.reread(schedule).LastSkippedAt == nil {
			t.Fatalf("%d tasks at once", len(tasks))
		}
		_, err := p.CancelBackgroundTask(ctx, tasks[0].ID)
		check(t, err)
		check(t, p.FireSchedules(ctx, back.Add(2*time.Hour)))
		if _, err := p.RetryBackgroundTask(ctx, tasks[0].ID); len(p.tasksOf(schedule)) != 2 || err == nil {
			t.Errorf("%d tasks, and a retry beside the live one gave: %v", len(p.tasksOf(schedule)), err)
		}
	})
}

func TestAServerMakesUpForAMissedFiringAsItStarts(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		p := open(t, db)
		schedule := p.newSchedule("0 0 29 2 *", "")
		schedule.NextRunAt = new(time.Now().Add(-time.Hour))
		p.write(func(tx *store.Tx) error { return store.Schedules.Update(ctx, tx, schedule) })

		queue, err := jobs.Open(ctx, p.Service, jobs.Options{Automates: true, Logger: slog.New(slog.NewTextHandler(t.Output(), nil))})
		check(t, err)
		defer queue.Close()
		attempted := func(task *core.BackgroundTask) bool { return task.Attempts == 1 }
		for deadline, tick := time.After(time.Minute), time.Tick(10*time.Millisecond); !slices.ContainsFunc(p.tasksOf(schedule), attempted); {
			select {
			case <-tick:
			case <-deadline:
				t.Fatalf("no attempt was made: %+v", p.reread(schedule))
			}
		}
	})
}
