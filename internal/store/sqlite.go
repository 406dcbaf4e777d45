package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// In WAL mode, synchronous NORMAL loses nothing when a process dies, and stays consistent when the power does.
const sqliteOptions = "_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)&_pragma=synchronous(NORMAL)"

// pollInterval is how late a process may learn of another's write to the same SQLite file.
const pollInterval = 20 * time.Millisecond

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

	s := newStore(writer, readers, sqliteDialect{writer})
	err := s.migrate(ctx, func() error {
		folder, err := os.Open(filepath.Dir(path))
		if err != nil {
			return err
		}
		defer folder.Close()
		if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX); err != nil { // two processes may both be first
			return err
		}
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
	db := sqlx.MustOpen("sqlite", ":memory:?"+sqliteOptions)
	db.SetMaxOpenConns(1) // each connection would be a database of its own
	s := newStore(db, db, sqliteDialect{})
	return s, s.migrate(ctx, func() error { return s.applyMigrations(ctx, goose.DialectSQLite3) })
}

type sqliteDialect struct {
	file *sqlx.DB // the writing connection; nil in memory
}

func (sqliteDialect) forUpdate() string { return "" } // a write transaction locks the whole file

func (sqliteDialect) announce(context.Context, *Tx, []string) error { return nil }

func (d sqliteDialect) listen(ctx context.Context, changed func(string)) {
	if d.file == nil {
		return
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for seen := int64(-1); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		var version int64 // moves only when another connection commits
		if err := d.file.Get(&version, "PRAGMA data_version"); err == nil && version != seen {
			seen = version
			changed("")
		}
	}
}
