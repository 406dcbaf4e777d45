package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

const (
	minPause   = 80 * time.Millisecond // between two updates
	recheck    = 3 * time.Second       // for what raises no event, such as a new workspace or the clock
	maxStalled = time.Minute           // a browser that takes nothing for this long is dropped, and reconnects
)

// pageCatcher stands in for a response, to get a page from the router that serves it.
type pageCatcher struct {
	page page
	err  error
}

func (*pageCatcher) Header() http.Header            { return http.Header{} }
func (*pageCatcher) Write(data []byte) (int, error) { return len(data), nil }
func (*pageCatcher) WriteHeader(int)                {}

// stream keeps one open page current.
type stream struct {
	*app
	w       http.ResponseWriter
	request *http.Request // for the page
	changed chan struct{}
	watched map[string]bool
	notes   service.EventFilter
	parts   parts
	sent    string
}

// live sends a page again whenever it differs, without the parts that the browser has.
func (a *app) live(w http.ResponseWriter, r *http.Request) {
	address, err := url.ParseRequestURI(r.FormValue("page"))
	if err != nil || address.Path == r.URL.Path {
		a.fail(w, r, core.Errorf(core.Invalid, "page must be the path of a page"))
		return
	}
	s := &stream{app: a, w: w, request: r.Clone(r.Context()), changed: make(chan struct{}, 1), watched: map[string]bool{}, parts: parts{had: map[string]string{}}}
	s.request.URL, s.request.Form = address, nil
	for _, have := range r.Form["have"] {
		id, version, _ := strings.Cut(have, " ")
		s.parts.had[id] = version
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if s.send("hello", assetVersion()) != nil {
		return
	}

	for ctx := r.Context(); r.Method == http.MethodGet && Authenticate(a.svc, r) == nil; {
		began := time.Now()
		if s.update(ctx) != nil {
			return
		}
		rest := time.After(min(max(minPause, 4*time.Since(began)), time.Second)) // so that a costly page leaves the processor to the agents
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
			<-rest
		case <-time.After(recheck):
			if s.send("beat", nil) != nil {
				return
			}
		}
	}
}

func (s *stream) send(event string, value any) error {
	connection := http.NewResponseController(s.w)
	_ = connection.SetWriteDeadline(time.Now().Add(maxStalled)) // a wrapped writer may not have one
	data := bytes.NewBufferString("event: " + event + "\ndata: ")
	encoder := json.NewEncoder(data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := s.w.Write(append(data.Bytes(), '\n'))
	return cmp.Or(err, connection.Flush())
}

func (s *stream) watch(ctx context.Context, topic string) {
	if topic == "" || s.watched[topic] {
		return
	}
	s.watched[topic] = true
	changed, stop := s.svc.Watch(topic)
	go func() {
		defer stop()
		for { // it signals once at the start, for what happened before it watched
			select {
			case s.changed <- struct{}{}:
			default:
			}
			select {
			case <-ctx.Done():
				return
			case <-changed:
			}
		}
	}()
}

func (s *stream) update(ctx context.Context) error {
	workspaces, _, err := s.svc.Workspaces(ctx, service.Filter{})
	if err != nil {
		return err
	}
	for _, workspace := range workspaces {
		s.watch(ctx, workspace.ID)
	}
	caught := &pageCatcher{}
	s.mux.ServeHTTP(caught, s.request)
	if caught.err != nil || caught.page.Body == nil {
		s.sent = ""
		return s.send("problem", fmt.Sprint(cmp.Or(caught.err, error(http.ErrNotSupported))))
	}
	s.watch(ctx, caught.page.RunID)
	if err := s.sendNotes(ctx, caught.page.WorkspaceID); err != nil {
		return err
	}
	inbox, err := s.svc.Inbox(ctx)
	if err != nil {
		return err
	}

	var html strings.Builder
	s.parts.has = map[string]string{}
	if err := s.frame(caught.page, inbox).Render(context.WithValue(ctx, partsKey{}, &s.parts), &html); err != nil {
		return err
	}
	s.parts.had = s.parts.has
	if html.String() == s.sent {
		return nil
	}
	s.sent = html.String()
	return s.send("page", s.sent)
}

// sendNotes says which notes have changed. The first time, it only says that it follows them from now on.
func (s *stream) sendNotes(ctx context.Context, workspaceID string) error {
	if workspaceID == "" {
		return nil
	}
	newest, err := s.svc.LastEvent(ctx, workspaceID)
	if err != nil {
		return err
	}
	if s.notes.WorkspaceID == "" {
		s.notes = service.EventFilter{WorkspaceID: workspaceID, Types: []core.EventType{core.NoteUpdated}, After: newest}
		return s.send("following", nil)
	}
	err = s.svc.Replay(ctx, &s.notes, func(events []core.Event) (err error) {
		for _, event := range events {
			err = cmp.Or(err, s.send("note", map[string]string{"runId": event.RunID, "noteId": event.Data.Text("noteId")}))
		}
		return err
	})
	s.notes.After = max(s.notes.After, newest)
	return err
}

// parts holds, by id, the versions that a browser had before an update and has after it.
type parts struct{ had, has map[string]string }

type partsKey struct{}

// part wraps what is costly to render or to send. A stream does neither while its version stays the same.
func part(id, version string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		if known, streaming := ctx.Value(partsKey{}).(*parts); streaming {
			if known.has[id] = version; known.had[id] == version {
				return samePart(id).Render(ctx, w)
			}
		}
		return newPart(id, version).Render(ctx, w)
	})
}
