// Package rest is the HTTP API: it reads requests, calls the service, and answers in JSON.
package rest

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"routa/internal/a2a"
	"routa/internal/core"
	"routa/internal/jsonout"
	"routa/internal/mcp"
	"routa/internal/service"
)

// Options configure Handler.
type Options struct {
	Hosts   []string // accepted Host names beside loopback ones
	Logger  *slog.Logger
	Metrics http.Handler // served at /api/metrics and /metrics, behind the token
	// LoggedIn reports whether a request with no valid token has the cookie of a browser's session.
	LoggedIn func(*http.Request) bool
}

const healthPath = "/api/health"

// Handler serves the API. Health and the A2A card are open, the agents' tools take an agent's token, and all else takes the user's.
func Handler(svc *service.Service, options Options) http.Handler {
	// Reflecting on every route takes longer than the rest of start-up, so the first request does it.
	routes := sync.OnceValue(func() http.Handler { return newRouter(svc, options) })
	guarded := Guard(svc, options, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { routes().ServeHTTP(w, r) }))
	health, tools := CheckOrigin(options.Hosts, http.HandlerFunc(serveHealth)), CheckOrigin(options.Hosts, mcp.Handler(svc))
	card, peers := CheckOrigin(options.Hosts, http.HandlerFunc(a2a.ServeCard)), Guard(svc, options, a2a.Handler(svc, options.logger()))

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case r.URL.Path == healthPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			health.ServeHTTP(w, r)
		case r.URL.Path == mcp.Path:
			tools.ServeHTTP(w, r)
		case r.URL.Path == a2a.CardPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			card.ServeHTTP(w, r)
		case r.URL.Path == a2a.Path:
			peers.ServeHTTP(w, r)
		default:
			guarded.ServeHTTP(w, r)
		}
	})
}

type health struct {
	Status  string `json:"status"`
	Version string `json:"version"`
}

func serveHealth(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, health{"ok", core.Version})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = jsonout.Write(w, body) // it fails only if the client has gone
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Logger, slog.Default()) }

// router is a ServeMux that refuses in JSON.
type router struct{ mux *http.ServeMux }

func (rt router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, pattern := rt.mux.Handler(r); pattern != "" {
		if r.ContentLength > core.MaxBodyBytes {
			tooLarge().write(w)
			return
		}
		r.Header.Set("Content-Type", "application/json") // curl -d calls it a form
		rt.mux.ServeHTTP(w, r)
		return
	}
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := rt.mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != "" {
			allowed = append(allowed, method)
		}
	}
	path := core.Clip(r.URL.Path, 200)
	if len(allowed) == 0 {
		refusal(http.StatusNotFound, "There is no route %s. They are listed at /api/openapi.json", path).write(w)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	refusal(http.StatusMethodNotAllowed, "%s takes %s, not %s", path, strings.Join(allowed, ", "), core.Clip(r.Method, 20)).write(w)
}
