// Package jobs finds hosts for runs through River, whose tables lie in the same database as the runs.
package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/store"
)

// MaxWorkers is the most runs that one process can be asked to host at once.
const MaxWorkers = river.QueueNumWorkersMax

// outagePatience is how long agents and requests wait for a Postgres that restarts, before hosts give their runs back.
const outagePatience = 10 * time.Second

// Options say how a process takes part in the queue.
type Options struct {
	// Workers is how many runs it hosts at once. With none, it only queues them for others.
	Workers int
	// Host carries one run, as orchestrator.Host does.
	Host func(ctx context.Context, runID string) error
	// CanHost, if set, says why a run has to be left to another process.
	CanHost func(context.Context, *core.State) error
	// Automates has it fire schedules, and make runs of background tasks.
	Automates bool
	// NoSandbox is the user's --no-sandbox, for every run that this process queues.
	NoSandbox bool
	Logger    *slog.Logger
}

// Queue is one process's access to the queue.
type Queue struct {
	options  Options
	svc      *service.Service
	store    *store.Store
	driver   riverdriver.Driver[*sql.Tx]
	client   *river.Client[*sql.Tx]
	listener *pgxpool.Pool // nil but on Postgres
	carrying sync.Map      // the ids of the runs whose jobs this process works
	declined sync.Map      // the causes for which it has left runs to others

	stop     context.CancelCauseFunc
	stopping sync.WaitGroup
}

// Open makes the service queue its runs, and starts to host those in the queue.
func Open(ctx context.Context, svc *service.Service, options Options) (*Queue, error) {
	q := &Queue{options: options, svc: svc}
	var working context.Context
	working, q.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	err := q.connect(ctx)
	if err == nil {
		svc.UseQueue(q)
		err = q.start(working)
	}
	if err != nil {
		q.Close()
		return nil, fmt.Errorf("cannot open the job queue: %w", err)
	}
	return q, nil
}

func (q *Queue) connect(ctx context.Context) (err error) {
	var database service.Database
	q.store, database = q.svc.Storage()
	inserted := make(chan struct{}, 1)
	q.driver = sqliteDriver{riversqlite.New(q.store.SQL()), q.store, inserted}
	if database.Driver == "postgres" {
		if q.listener, err = q.listen(ctx, database.URL); err != nil {
			return err
		}
		q.store.RideOut(outagePatience)
		q.driver = riverdatabasesql.NewWithPgxListener(q.store.SQL(), q.listener)
	}
	logger := slog.New(troubleOnly{q.options.Logger.Handler()})
	if err := q.migrate(ctx, logger); err != nil {
		return err
	}

	config := &river.Config{
		Logger: logger, Workers: river.NewWorkers(), FetchCooldown: time.Millisecond,
		JobTimeout: startLimit, // without one, River would keep the job of a process that died as running for ever
		Hooks:      []rivertype.Hook{signalInserts(inserted)},
	}
	river.AddWorker(config.Workers, &runWorker{queue: q})
	if config.Queues = (map[string]river.QueueConfig{}); q.options.Workers > 0 {
		config.Queues[runQueue] = river.QueueConfig{MaxWorkers: q.options.Workers}
	}
	q.automate(config)
	q.client, err = river.NewClient(q.driver, config)
	return err
}

func (q *Queue) listen(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if q.options.Automates {
		config.ConnConfig.RuntimeParams["application_name"] = serverName
	}
	return pgxpool.NewWithConfig(ctx, config)
}

// migrate is apart from the store's migrations, so that only those who use the queue pay for it.
func (q *Queue) migrate(ctx context.Context, logger *slog.Logger) error {
	migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: logger})
	if err != nil {
		return err
	}
	if found, err := migrator.Validate(ctx, nil); err == nil && found.OK {
		return nil
	}
	return q.store.Alone(ctx, func() error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}

func (q *Queue) start(ctx context.Context) error {
	if q.options.Workers == 0 && !q.options.Automates {
		return nil
	}
	if err := q.rescue(ctx, 0); err != nil {
		return err
	}
	if err := q.client.Start(ctx); err != nil {
		return err
	}
	q.stopping.Go(func() { <-q.client.Stopped() })
	q.stopping.Go(func() { q.keepRescuing(ctx) })
	return nil
}

// Close checkpoints the runs that this process hosts, and leaves them in the queue.
func (q *Queue) Close() {
	q.stop(orchestrator.ErrHandOver)
	q.stopping.Wait()
	if q.listener != nil {
		q.listener.Close()
	}
}

// Hosts implements service.Queue.
func (q *Queue) Hosts() bool { return q.options.Workers > 0 }

// Admit implements service.Queue.
func (q *Queue) Admit(options core.Options) (core.Options, error) {
	options.NoSandbox = options.NoSandbox || q.options.NoSandbox
	if q.options.Workers > 0 && orchestrator.RequireConfinement(options, false) != nil {
		return options, core.Errorf(core.Forbidden, "The server's machine has no sandbox, and nobody is there to answer the agents' permission requests. "+
			"See why with: routa doctor. To let agents act unconfined, start it with: routa server --no-sandbox")
	}
	return options, nil
}

// troubleOnly keeps River's account of its routine out of the log.
type troubleOnly struct{ slog.Handler }

func (h troubleOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
