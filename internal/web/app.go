// Package web is the browser's door: pages rendered on the service, and kept current over one event stream.
package web

//go:generate go tool templ generate -include-version=false

import (
	"bytes"
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

// Options configure Handler.
type Options struct {
	Logger *slog.Logger
}

type app struct {
	svc      *service.Service
	logger   *slog.Logger
	mux      *http.ServeMux // behind the login
	sections []section
}

// section is an entry of the navigation. The keys g and then Key lead there.
type section struct{ Title, Path, Key string }

// page is what a GET shows. The stream builds it again after each change, so it must have no effect.
type page struct {
	Title   string
	Section string // the Path of its section
	Body    templ.Component
	// The stream follows every workspace's events. These add a run's state, and a workspace's notes.
	RunID, WorkspaceID string
}

type pageFunc func(*http.Request) (page, error)

// actionFunc handles a form, and returns where the browser goes next; with "" it stays.
type actionFunc func(*http.Request) (next string, err error)

// Handler serves the pages. Whoever mounts it checks the Host.
func Handler(svc *service.Service, options Options) http.Handler {
	routes := sync.OnceValue(func() http.Handler {
		a := &app{svc: svc, logger: cmp.Or(options.Logger, slog.Default()), mux: http.NewServeMux()}
		// Each adds its pages and actions, and its section in this order.
		a.homeRoutes()
		a.runRoutes()
		a.reviewRoutes()
		a.backgroundRoutes()
		a.scheduleRoutes()
		a.workflowRoutes()
		a.noteRoutes()
		a.specialistRoutes()
		a.providerRoutes()
		a.workspaceRoutes()
		a.githubRoutes()

		a.mux.HandleFunc("GET /live", a.live)
		a.mux.HandleFunc("POST /logout", a.logOut)
		a.page("/", func(*http.Request) (page, error) { return page{}, core.Errorf(core.NotFound, "There is no such page.") })
		return a.guard()
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { routes().ServeHTTP(w, r) })
}

func (a *app) section(title, path, key string) {
	a.sections = append(a.sections, section{title, path, key})
}

func (a *app) page(path string, build pageFunc) {
	a.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		p, err := build(r)
		if into, streaming := w.(*pageCatcher); streaming {
			into.page, into.err = p, err
			return
		}
		var inbox []service.Waiting
		if err == nil {
			inbox, err = a.svc.Inbox(r.Context())
		}
		if err != nil {
			a.fail(w, r, err)
			return
		}
		a.render(w, r, http.StatusOK, document(p.Title, a.frame(p, inbox)))
	})
}

func (a *app) action(path string, do actionFunc) {
	a.mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			a.fail(w, r, core.Errorf(core.Invalid, "The form cannot be read: %v. Its limit is %d bytes", err, core.MaxBodyBytes))
			return
		}
		switch next, err := do(r); {
		case err != nil:
			a.fail(w, r, err)
		case scripted(r):
			w.Header().Set("Routa-Location", next)
			w.WriteHeader(http.StatusNoContent)
		default:
			http.Redirect(w, r, cmp.Or(next, r.Referer(), "/"), http.StatusSeeOther)
		}
	})
}

// scripted reports whether forms.js sent the request, which shows an error beside its form.
func scripted(r *http.Request) bool { return r.Header.Get("Routa-Form") != "" }

// field returns what was typed. Browsers send every line break as CRLF.
func field(r *http.Request, name string) string {
	return strings.ReplaceAll(r.FormValue(name), "\r\n", "\n")
}

func word(r *http.Request, name string) string { return strings.TrimSpace(r.FormValue(name)) }

func (a *app) render(w http.ResponseWriter, r *http.Request, status int, content templ.Component) {
	var html bytes.Buffer
	if err := content.Render(r.Context(), &html); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // it fails only if the browser has gone
}

var statuses = map[core.Code]int{
	core.Invalid: http.StatusBadRequest, core.NotFound: http.StatusNotFound, core.Conflict: http.StatusConflict,
	core.Unauthorized: http.StatusUnauthorized, core.Forbidden: http.StatusForbidden, core.Internal: http.StatusInternalServerError,
}

func (a *app) fail(w http.ResponseWriter, r *http.Request, err error) {
	status := statuses[core.CodeOf(err)]
	if status == http.StatusInternalServerError && !errors.Is(err, r.Context().Err()) {
		a.logger.ErrorContext(r.Context(), "a page failed", "error", err)
	}
	switch {
	case scripted(r): // a refusal is an answer to show, and no failure for the browser's console
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write([]byte(err.Error()))
	case status == http.StatusUnauthorized:
		a.renderMove(w, r, status, loggedOut(err, atSharedName(r)))
	default:
		a.render(w, r, status, document(http.StatusText(status), failure(http.StatusText(status), err)))
	}
}
