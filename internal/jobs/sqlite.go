package jobs

import (
	"context"
	"database/sql"
	"errors"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"

	"routa/internal/store"
)

// sqliteDriver has River read its notifications when the database has changed, and not every 50 ms.
type sqliteDriver struct {
	riverdriver.Driver[*sql.Tx]
	store    *store.Store
	inserted <-chan struct{} // by this process
}

// signalInserts need not wait for the commit: the listener does, for the one connection that writes.
func signalInserts(inserted chan<- struct{}) rivertype.Hook {
	return river.HookInsertBeginFunc(func(context.Context, *rivertype.JobInsertParams) error {
		select {
		case inserted <- struct{}{}:
		default:
		}
		return nil
	})
}

func (d sqliteDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return &sqliteListener{Listener: d.Driver.GetListener(params), driver: d, unwatch: func() {}}
}

type sqliteListener struct {
	riverdriver.Listener
	driver  sqliteDriver
	last    int64           // the id of the last notification
	changed <-chan struct{} // by another process
	unwatch func()
}

func (l *sqliteListener) Connect(ctx context.Context) error {
	l.changed, l.unwatch = l.driver.store.Watch("jobs")
	err := l.driver.store.SQL().QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM river_notification").Scan(&l.last)
	return errors.Join(err, l.Listener.Connect(ctx))
}

func (l *sqliteListener) Close(ctx context.Context) error {
	l.unwatch()
	return l.Listener.Close(ctx)
}

func (l *sqliteListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	const next = "SELECT id, topic, payload FROM river_notification WHERE id > ? ORDER BY id LIMIT 1"
	for {
		var n riverdriver.Notification
		err := l.driver.store.SQL().QueryRowContext(context.WithoutCancel(ctx), next, l.last).Scan(&l.last, &n.Topic, &n.Payload)
		if !errors.Is(err, sql.ErrNoRows) {
			return &n, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-l.driver.inserted:
		case <-l.changed:
		}
	}
}
