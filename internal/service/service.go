// Package service holds each use case once, in one transaction. The doors only translate to it.
package service

import (
	"context"
	"os"
	"path/filepath"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/store"
)

// Service is Routa's use cases on one database.
type Service struct {
	Home string // ROUTA_HOME

	store       *store.Store
	database    Database
	connections connections
	queue       Queue // nil unless the process serves
	cleaner     Cleaner
}

// Open opens the database, and migrates it if need be.
func Open(ctx context.Context, home string, db Database) (*Service, error) {
	s := &Service{Home: home, database: db}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, core.Errorf(core.Invalid, "Cannot make Routa's home: %v. Set ROUTA_HOME to a folder that you can write", err)
	}
	hideFromGit(home)
	var err error
	switch db.Driver {
	case "memory":
		s.store, err = store.OpenMemory(ctx)
	case "postgres":
		s.store, err = store.OpenPostgres(ctx, db.URL, db.chosen)
	default:
		s.store, err = store.OpenSQLite(ctx, db.Path)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// hideFromGit keeps Routa's own files out of a repository that its home lies in. What the user writes there stays visible.
func hideFromGit(home string) {
	file, err := os.OpenFile(filepath.Join(home, ".gitignore"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil { // it is there, or the home is read-only
		return
	}
	defer file.Close()
	_, _ = file.WriteString("/.gitignore\n/*.db\n/*.db-*\n/caches/\n/checkouts/\n/demo/\n/imports/\n/servers/\n")
}

// Close closes the database.
func (s *Service) Close() error { return s.store.Close() }

// Config reads the user's configuration as it is now.
func (s *Service) Config() (config.Config, error) { return config.Load(s.Home) }

func requireUser(ctx context.Context) error {
	if _, isAgent := CallerOf(ctx); isAgent {
		return core.Errorf(core.Forbidden, "Only the user can do this. Say in your reply what you need")
	}
	return nil
}

// write runs one of the user's use cases in a transaction, which also queues the runs that it leaves in need of a host.
func (s *Service) write(ctx context.Context, fn func(*store.Tx) error) error {
	if err := requireUser(ctx); err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if err := fn(tx); err != nil {
			return err
		}
		if err := noteRequest(ctx, tx); err != nil {
			return err
		}
		return s.enqueue(ctx, tx)
	})
}

// steer applies one of the user's decisions to a run.
func (s *Service) steer(ctx context.Context, runID string, change func(*core.State) error) error {
	return s.write(ctx, func(tx *store.Tx) error {
		_, err := tx.UpdateState(ctx, runID, 0, change)
		return err
	})
}
