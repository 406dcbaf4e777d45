package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	"routa/internal/core"
)

const notifyChannel = "routa"

// OpenPostgres connects to a database, and creates or migrates Routa's tables in it. Unless share
// is set, it refuses a database that holds tables and is not yet Routa's.
func OpenPostgres(ctx context.Context, url string, share bool) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // its text could show the password
		return nil, core.Errorf(core.Invalid, "DATABASE_URL is not a Postgres URL. Set it like postgres://user:password@host/database, or set ROUTA_DB_DRIVER=sqlite")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	db := sqlx.NewDb(stdlib.OpenDB(*config, stdlib.OptionAfterConnect(boundTransactions)), "pgx")
	db.SetMaxOpenConns(8)
	db.SetMaxIdleConns(8)

	s := newStore(db, db, postgresDialect{config})
	err = s.migrate(ctx, func() error {
		var ours, all int
		const count = `SELECT count(*) FILTER (WHERE tablename = $1), count(*) FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`
		if err := db.QueryRowContext(ctx, count, versionTable).Scan(&ours, &all); err != nil {
			return err
		}
		if !share && ours == 0 && all > 0 {
			return core.Errorf(core.Conflict, "it holds other tables, so DATABASE_URL may be your own application's. Set ROUTA_DB_DRIVER=sqlite to leave it alone, or ROUTA_DB_DRIVER=postgres to use it anyway")
		}
		return s.applyMigrations(ctx, goose.DialectPostgres)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open the Postgres database %q: %w", config.Database, err)
	}
	return s, nil
}

// boundTransactions takes its locks from a process that freezes in a transaction, well before the
// leases of those who wait for them run out.
func boundTransactions(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '5s'")
	return err
}

type postgresDialect struct {
	config *pgx.ConnConfig
}

func (postgresDialect) forUpdate() string { return " FOR NO KEY UPDATE" }

func (postgresDialect) lockName(ctx context.Context, tx *Tx, name string) error {
	return tx.exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", name)
}

func (d postgresDialect) alone(ctx context.Context, fn func() error) error {
	conn, err := pgx.ConnectConfig(ctx, d.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx) // and with it the lock
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtextextended($1, 0))", versionTable); err != nil {
		return err
	}
	return fn()
}

func (postgresDialect) committed()   {}
func (postgresDialect) close() error { return nil }

func (postgresDialect) announce(ctx context.Context, tx *Tx, topics []string) error {
	if len(topics) == 0 {
		return nil
	}
	return tx.exec(ctx, "SELECT pg_notify($1, topic) FROM unnest($2::text[]) AS topic", notifyChannel, topics)
}

func (d postgresDialect) listen(ctx context.Context, changed func(string)) {
	for {
		d.listenOnce(ctx, changed)
		select {
		case <-ctx.Done():
			return
		case <-time.After(500 * time.Millisecond):
		}
	}
}

// listenOnce returns when the connection fails.
func (d postgresDialect) listenOnce(ctx context.Context, changed func(string)) {
	conn, err := pgx.ConnectConfig(ctx, d.config)
	if err != nil {
		return
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "LISTEN "+notifyChannel); err != nil {
		return
	}
	changed("") // for what happened while nobody listened
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		changed(notification.Payload)
	}
}
