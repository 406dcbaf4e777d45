package server

import (
	"strings"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestTheServerSaysHowToGetIn(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	plain := r.Start("server", "--port", "0")
	plain.AwaitOutput("Make a token with: routa token")
	rig.Contains(t, plain.Output(), "Routa is serving at http://127.0.0.1:")

	r.Env = append(r.Env, "ROUTA_DB_DRIVER=memory")
	s := serve(r)
	rig.Contains(t, s.call("GET", "/api/workspaces", nil), `"workspaces":[]`)
	rig.Equal(t, "times that its fresh token is printed", strings.Count(s.Output(), s.Token), 1)
}

func TestABadStartSaysWhatToType(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	s := serve(r)
	port := s.URL[strings.LastIndex(s.URL, ":")+1:]
	rig.Contains(t, r.Routa(1, "server", "--port", port).Stderr, "127.0.0.1:"+port+" is in use", "--port 0")
	for flag, value := range map[string]string{"--port": "70000", "--workers": "-1", "--host": "", "--log-level": "loud"} {
		rig.Contains(t, r.Routa(2, "server", flag, value).Stderr, flag+" must")
	}
}

func TestDatabaseURLSelectsPostgresOnlyForTheServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	foreign := storetest.Postgres(t)
	storetest.Exec(t, foreign, "CREATE TABLE customers (name TEXT)")
	r.Env = append(r.Env, "DATABASE_URL="+foreign)
	r.Routa(0, "run", "list")
	rig.Contains(t, r.Routa(1, "server", "--port", "0").Stderr, "ROUTA_DB_DRIVER=sqlite", "ROUTA_DB_DRIVER=postgres")

	r.Env = append(r.Env, "DATABASE_URL="+storetest.Postgres(t))
	rig.Equal(t, "database", serve(r).Database, "postgres")
}
