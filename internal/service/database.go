package service

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"routa/internal/core"
)

// DesktopDatabase is the desktop window's file in Routa's home.
const DesktopDatabase = "desktop.db"

// Database says where the records are.
type Database struct {
	Driver string // sqlite, memory or postgres
	Path   string // of the SQLite file
	URL    string // of Postgres
	chosen bool   // the user named the driver
}

// DatabaseFromEnv reads the environment. DATABASE_URL alone selects Postgres only for a process that
// serves, since a developer's shell often holds the URL of their own application.
func DatabaseFromEnv(home string, serving bool) (Database, error) {
	path, err := filepath.Abs(cmp.Or(os.Getenv("ROUTA_DB_PATH"), filepath.Join(home, "routa.db")))
	if err != nil {
		return Database{}, err
	}
	db := Database{Driver: "sqlite", Path: path}
	url := strings.TrimSpace(os.Getenv("DATABASE_URL"))
	if driver := strings.TrimSpace(os.Getenv("ROUTA_DB_DRIVER")); driver != "" {
		db.chosen = true
		if db.Driver, err = core.OneOf("ROUTA_DB_DRIVER", driver, []string{"sqlite", "memory", "postgres"}); err != nil {
			return db, err
		}
	} else if serving && url != "" {
		db.Driver = "postgres"
	}
	if db.Driver == "postgres" {
		if db.URL = url; url == "" {
			return db, core.Errorf(core.Invalid, "ROUTA_DB_DRIVER is postgres, but DATABASE_URL is empty. Set it like postgres://user:password@host/database")
		}
	}
	return db, nil
}

// Driver names the kind of database: sqlite, memory or postgres.
func (s *Service) Driver() string { return s.database.Driver }

// Shared reports whether other machines may use the database.
func (s *Service) Shared() bool { return s.database.Driver == "postgres" }

// Secrets lists the files and environment variables through which an agent could act as the user.
func (s *Service) Secrets() (files, variables []string) {
	files = []string{filepath.Join(s.Home, "config.yaml")}
	for _, database := range []string{s.database.Path, filepath.Join(s.Home, "routa.db"), filepath.Join(s.Home, DesktopDatabase)} {
		for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
			files = append(files, database+suffix)
		}
	}
	if s.database.URL == "" {
		return files, nil
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.Contains(value, s.database.URL) || name == "PGPASSWORD" {
			variables = append(variables, name)
		}
	}
	return files, variables
}
