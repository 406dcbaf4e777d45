// Package storetest gives tests databases of their own.
package storetest

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Database is an empty database that lasts as long as its test.
type Database struct {
	Driver string // memory, sqlite or postgres
	Path   string // of the SQLite file
	URL    string // of Postgres
}

// Each runs a test on each of the three databases.
func Each(t *testing.T, test func(*testing.T, Database)) {
	run(t, test, "memory", "sqlite", "postgres")
}

// EachShared runs a test on each database that several processes can open.
func EachShared(t *testing.T, test func(*testing.T, Database)) { run(t, test, "sqlite", "postgres") }

func run(t *testing.T, test func(*testing.T, Database), drivers ...string) {
	for _, driver := range drivers {
		t.Run(driver, func(t *testing.T) {
			t.Parallel()
			db := Database{Driver: driver, Path: filepath.Join(t.TempDir(), "routa.db")}
			if driver == "postgres" {
				db.URL = Postgres(t)
			}
			test(t, db)
		})
	}
}

// Env lists the variables that make routa use the database.
func (db Database) Env() []string {
	return []string{"ROUTA_DB_DRIVER=" + db.Driver, "ROUTA_DB_PATH=" + db.Path, "DATABASE_URL=" + db.URL}
}

// Postgres returns the URL of a new database on the server that ROUTA_TEST_POSTGRES names.
func Postgres(t testing.TB) string {
	t.Helper()
	admin := os.Getenv("ROUTA_TEST_POSTGRES")
	if admin == "" {
		const missing = "ROUTA_TEST_POSTGRES is not set. Run the tests through scripts/with-postgres"
		if os.Getenv("ROUTA_TEST_REQUIRE") == "1" {
			t.Fatal(missing)
		}
		t.Skip(missing)
	}
	address, err := url.Parse(admin)
	if err != nil || address.Hostname() != "localhost" && !net.ParseIP(address.Hostname()).IsLoopback() {
		t.Fatal("ROUTA_TEST_POSTGRES must be a URL on loopback, like postgres://user:password@127.0.0.1:5432/postgres")
	}
	name := "routa_test_" + strings.ToLower(rand.Text())
	Exec(t, admin, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, admin, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	return address.String()
}

// Exec runs SQL on a Postgres database.
func Exec(t testing.TB, url, query string) {
	t.Helper()
	ctx := context.Background() // the test's own has ended when it cleans up
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, query); err != nil {
		t.Fatal(err)
	}
}
