package rig

import (
	"encoding/json"
	"strings"
)

// Serve starts `routa server` on a free port, and returns its address once it is ready.
func (r *Rig) Serve(args ...string) (server *Process, url string) {
	r.Helper()
	server = r.Start(append([]string{"server", "--port", "0", "--json"}, args...)...)
	server.AwaitOutput(`{"database":`)
	var ready struct{ URL string }
	if err := json.NewDecoder(strings.NewReader(server.Output())).Decode(&ready); err != nil {
		r.Fatal(err)
	}
	return server, ready.URL
}
