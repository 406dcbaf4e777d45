package server

import (
	"net/http"
	"strings"

	"routa/internal/rest"
	"routa/internal/service"
	"routa/internal/web"
)

// doors gives the API its paths, and the web app all others.
func doors(svc *service.Service, options Options, metrics *metrics) http.Handler {
	hosts := append([]string{options.Host}, options.AllowHosts...)
	api := rest.Handler(svc, rest.Options{
		Hosts: hosts, Logger: options.Logger, Metrics: metrics.handler(),
		LoggedIn: func(r *http.Request) bool { return web.Authenticate(svc, r) == nil },
	})
	pages := rest.CheckOrigin(hosts, web.Handler(svc, web.Options{Logger: options.Logger}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/"); first {
		case "api", "metrics", ".well-known":
			api.ServeHTTP(w, r)
		default:
			pages.ServeHTTP(w, r)
		}
	})
}
