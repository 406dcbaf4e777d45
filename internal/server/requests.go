package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"routa/internal/a2a"
	"routa/internal/mcp"
)

// observe logs and counts each request. It ends event streams once serving has, since they never end by themselves.
func observe(serving context.Context, next http.Handler, logger *slog.Logger, metrics *metrics) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		r = r.WithContext(ctx)

		stream := false
		response := &response{ResponseWriter: w, began: func() {
			if stream = strings.HasPrefix(w.Header().Get("Content-Type"), "text/event-stream"); stream {
				forget := context.AfterFunc(serving, func() {
					cancel()
					_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(100 * time.Millisecond)) // its reader may not be reading
				})
				context.AfterFunc(ctx, func() { forget() })
			}
		}}
		next.ServeHTTP(response, r)

		status, took := cmp.Or(response.status, http.StatusOK), time.Since(began)
		route := routeOf(r, status)
		metrics.count(route, status, took, stream)
		level := slog.LevelInfo
		if r.Method == http.MethodGet && status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		logger.Log(ctx, level, "request", "route", route, "status", status, "took", took, "from", r.RemoteAddr)
	})
}

// routeOf names a request in words that its sender did not choose, and that thus hold no secret.
func routeOf(r *http.Request, status int) string {
	switch {
	case r.Pattern != "":
		return r.Pattern
	case r.URL.Path == mcp.Path, r.URL.Path == a2a.Path, r.URL.Path == a2a.CardPath:
		return r.URL.Path
	case r.URL.Path == "/api/health" && status == http.StatusOK:
		return "GET /api/health"
	}
	return "other"
}

// response notes the status, and says when the headers are final.
type response struct {
	http.ResponseWriter
	status int
	began  func()
}

func (r *response) begin(status int) {
	if r.status == 0 {
		r.status = status
		r.began()
	}
}

func (r *response) WriteHeader(status int) {
	r.begin(status)
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(data []byte) (int, error) {
	r.begin(http.StatusOK)
	return r.ResponseWriter.Write(data)
}

func (r *response) FlushError() error {
	r.begin(http.StatusOK)
	return http.NewResponseController(r.ResponseWriter).Flush()
}

func (r *response) Flush() { _ = r.FlushError() } // the next write fails too

// Unwrap lets http.ResponseController reach the connection.
func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }
