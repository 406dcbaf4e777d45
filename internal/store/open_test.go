package store_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(err), part) {
			t.Errorf("missing %q in: %v", part, err)
		}
	}
}

func TestSeveralMayBeFirstToOpen(t *testing.T) {
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		together(t, 6, func(int) error {
			s, err := connect(db)
			if err != nil {
				return err
			}
			defer s.Close()
			return s.Write(ctx, func(tx *store.Tx) error {
				return store.Workspaces.Insert(ctx, tx, &core.Workspace{ID: store.NewID()})
			})
		})
		found, err := store.Workspaces.List(ctx, open(t, db).Reader, store.Filter{})
		check(t, err)
		same(t, "workspaces", len(found), 6)
	})
}

func TestANewerFormatIsRefused(t *testing.T) {
	storetest.EachShared(t, func(t *testing.T, db storetest.Database) {
		_, err := open(t, db).SQL().Exec("INSERT INTO routa_migrations (version_id, is_applied) VALUES (999, true)")
		check(t, err)
		_, err = connect(db)
		refused(t, err, "a newer Routa wrote it (format 999", "Upgrade Routa")
	})
}

func TestAForeignDatabaseIsRefusedUnlessChosen(t *testing.T) {
	address := storetest.Postgres(t)
	storetest.Exec(t, address, "CREATE TABLE customers (name TEXT)")
	for range 2 { // the first refusal leaves no mark
		_, err := store.OpenPostgres(ctx, address, false)
		refused(t, err, "ROUTA_DB_DRIVER=sqlite", "ROUTA_DB_DRIVER=postgres")
	}
	for _, share := range []bool{true, false} { // once chosen, it is Routa's too
		s, err := store.OpenPostgres(ctx, address, share)
		check(t, err)
		check(t, s.Close())
	}
}

func TestAnErrorNeverShowsThePassword(t *testing.T) {
	address, err := url.Parse(storetest.Postgres(t))
	check(t, err)
	address.User = url.UserPassword("nobody", "hunter2")
	for _, address.Scheme = range []string{"postgres", "mysql"} {
		if _, err := store.OpenPostgres(ctx, address.String(), false); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", address.Scheme, err)
		}
	}
}
