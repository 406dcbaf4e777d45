package cluster

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestARemovedCodebaseLeavesNoLoginAndNoClone(t *testing.T) {
	database := storetest.Postgres(t)
	c := newCluster(t, database)
	workspace := rig.Decode[struct{ Workspace struct{ ID string } }](c.Routa(0, "workspace", "create", "Sample", "--json").Stdout).Workspace.ID
	add := func(place string) string {
		return rig.Decode[struct{ Codebases []struct{ ID string } }](c.Routa(0, "workspace", "add-codebase", workspace, place, "--json").Stdout).Codebases[0].ID
	}
	logins := func() (all string) {
		db, err := pgx.Connect(t.Context(), database)
		if err == nil {
			defer db.Close(t.Context())
			err = db.QueryRow(t.Context(), "SELECT coalesce(string_agg(login, ''), '') FROM remote_logins").Scan(&all)
		}
		if err != nil {
			t.Fatal(err)
		}
		return all
	}
	clones := func() string {
		c.Routa(0, "gc")
		return c.Sh("find " + c.RoutaHome + "/caches -name objects | wc -l")
	}

	remote := add("file://" + c.Remote)
	rig.Equal(t, "clones in use", clones(), "1")
	c.Routa(0, "workspace", "remove-codebase", workspace, remote)
	c.Sh("mkdir -p " + c.RoutaHome + "/checkouts/unknown")
	rig.Equal(t, "clones beside an unknown checkout", clones(), "1")
	c.Sh("rmdir " + c.RoutaHome + "/checkouts/unknown")
	rig.Equal(t, "clones that nothing needs", clones(), "0")

	// Adding a folder only reads its remote's URL.
	c.Sh("git remote set-url origin https://robot:own@127.0.0.1/a.git")
	folder := add(c.Repo)
	rig.Equal(t, "the login in the URL", logins(), "robot:own")
	c.Routa(0, "workspace", "remove-codebase", workspace, folder)
	rig.Equal(t, "after its codebase", logins(), "")

	c.Sh("git remote set-url origin https://127.0.0.1/a.git; git config --global url.https://me:personal@127.0.0.1/.insteadOf https://127.0.0.1/")
	add(c.Repo)
	rig.Equal(t, "the user's own login", logins(), "")
}
