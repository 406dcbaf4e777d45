package store

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"github.com/pressly/goose/v3"

	"routa/internal/core"
)

//go:embed migrations/*.sql
var migrations embed.FS

const versionTable = "routa_migrations"

// Alone runs a change to the schema while no other process runs one.
func (s *Store) Alone(ctx context.Context, change func() error) error {
	return s.dialect.alone(ctx, change)
}

// migrate calls upgrade if the database is older than this program. It closes the store if it fails.
func (s *Store) migrate(ctx context.Context, upgrade func() error) error {
	files, _ := migrations.ReadDir("migrations") // embedded, and numbered from 1
	var version int
	_ = s.writer.db.GetContext(ctx, &version, "SELECT max(version_id) FROM "+versionTable) // a new database has no such table

	var err error
	switch {
	case version > len(files):
		err = core.Errorf(core.Conflict, "a newer Routa wrote it (format %d; this one reads up to %d). Upgrade Routa; nothing was changed", version, len(files))
	case version < len(files):
		err = s.Alone(ctx, upgrade)
	}
	if err != nil {
		return errors.Join(err, s.Close())
	}
	return nil
}

func (s *Store) applyMigrations(ctx context.Context, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.writer.db.DB, files, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
