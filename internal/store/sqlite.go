package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"syscall"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// In WAL mode, synchronous NORMAL loses nothing when a process dies, and stays consistent when the power does.
const sqliteOptions = "_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)&_pragma=synchronous(NORMAL)"

// OpenSQLite opens a database file, and creates or migrates it if need be.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	source := "file:" + (&url.URL{Path: path}).EscapedPath() + "?" + sqliteOptions
	writer, readers := sqlx.MustOpen("sqlite", source+"&_txlock=immediate"), sqlx.MustOpen("sqlite", source)
	writer.SetMaxOpenConns(1)
	readers.SetMaxOpenConns(4)
	readers.SetMaxIdleConns(4)

	s := newStore(writer, readers, sqliteDialect{path: path, writer: writer, bell: bellOf(path)})
	err := s.migrate(ctx, func() error {
		if _, err := writer.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
		return s.applyMigrations(ctx, goose.DialectSQLite3)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, nil
}

// createPrivate makes the file before SQLite would, which gives its journals the same permissions.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// OpenMemory returns an empty database that ends with the process.
func OpenMemory(ctx context.Context) (*Store, error) {
	source := "file:" + NewID() + "?mode=memory&cache=shared&" + sqliteOptions
	db, anchor := sqlx.MustOpen("sqlite", source), sqlx.MustOpen("sqlite", source)
	db.SetMaxOpenConns(1) // connections that share a cache fail on each other's locks
	s := newStore(db, db, sqliteDialect{anchor: anchor})
	if err := anchor.Ping(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, s.migrate(ctx, func() error { return s.applyMigrations(ctx, goose.DialectSQLite3) })
}

type sqliteDialect struct {
	// Of a file.
	path   string
	writer *sqlx.DB
	bell   bell

	// A memory database ends with its last connection, and a cancelled transaction may cost the one that ran it.
	anchor *sqlx.DB
}

// A write transaction locks the whole file.
func (sqliteDialect) forUpdate() string                           { return "" }
func (sqliteDialect) lockName(context.Context, *Tx, string) error { return nil }

func (d sqliteDialect) alone(_ context.Context, fn func() error) error {
	if d.path == "" {
		return fn()
	}
	folder, err := os.Open(filepath.Dir(d.path)) // closing the file itself would drop SQLite's locks
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	return fn()
}

func (sqliteDialect) announce(context.Context, *Tx, []string) error { return nil }

func (d sqliteDialect) committed() {
	if d.path != "" {
		d.bell.ring()
	}
}

func (d sqliteDialect) listen(ctx context.Context, changed func(string)) {
	if d.path == "" {
		return
	}
	var seen dataVersion
	d.bell.listen(ctx, func() {
		if version, err := d.dataVersion(); err == nil && version != seen {
			seen = version
			changed("")
		}
	})
}

// dataVersion moves only when another connection commits. Each connection counts for itself.
type dataVersion struct {
	connection any
	count      int64
}

func (d sqliteDialect) dataVersion() (version dataVersion, err error) {
	ctx := context.Background()
	conn, err := d.writer.Conn(ctx)
	if err != nil {
		return version, err
	}
	defer conn.Close()
	err = conn.Raw(func(connection any) error {
		version.connection = connection
		return nil
	})
	return version, errors.Join(err, conn.QueryRowContext(ctx, "PRAGMA data_version").Scan(&version.count))
}

func (d sqliteDialect) close() error {
	if d.anchor == nil {
		return nil
	}
	return d.anchor.Close()
}
