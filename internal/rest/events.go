package rest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"routa/internal/core"
	"routa/internal/jsonout"
	"routa/internal/service"
)

// maxStalled is how long a reader may take nothing. Then it is dropped, and can resume.
const maxStalled = time.Minute

var keepAlive = 15 * time.Second // well within the idle limit of common proxies

type streamRequest struct {
	WorkspaceID string `query:"workspaceId" required:"true"`
	RunID       string `query:"runId"`
	After       string `query:"lastEventId" doc:"Last-Event-ID for a client that cannot set headers"`
	LastEventID string `header:"Last-Event-ID" doc:"Go on after this event; 0 is from the start. Without it, only new events come"`
}

func (a *api) eventRoutes() {
	a.streamRoute("GET /events", "followEvents", "Follow a workspace's events")
	a.streamRoute("GET /notes/events", "followNotes", "Follow the changes to a workspace's notes", core.NoteUpdated, core.NoteDeleted)
}

func (a *api) streamRoute(pattern, id, summary string, types ...core.EventType) {
	op := operation(pattern, id, summary)
	event := a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[core.Event](), true, "")
	op.Responses = map[string]*huma.Response{"200": {
		Description: "Server-sent events, each with an Event as its data", Content: map[string]*huma.MediaType{"text/event-stream": {Schema: event}},
	}}
	huma.Register(a.huma, op, func(ctx context.Context, in *streamRequest) (*huma.StreamResponse, error) {
		filter := service.EventFilter{WorkspaceID: in.WorkspaceID, RunID: in.RunID, Types: types}
		newest, err := a.svc.CheckStream(ctx, filter)
		if err == nil {
			filter.After, err = in.start(newest)
		}
		if err != nil {
			return nil, errorOf(ctx, a.logger, err)
		}
		return &huma.StreamResponse{Body: func(c huma.Context) {
			r, w := humago.Unwrap(c)
			a.stream(w, r, filter)
		}}, nil
	})
}

// start returns the id after which the stream begins.
func (in *streamRequest) start(newest int64) (int64, error) {
	given := cmp.Or(in.LastEventID, in.After) // an EventSource that reconnects repeats its first URL
	if given == "" {
		return newest, nil
	}
	id, err := strconv.ParseInt(given, 10, 64)
	if err != nil || id < 0 {
		return 0, core.Errorf(core.Invalid, "Last-Event-ID must be the id of an event, or 0 for all, not %q", core.Clip(given, 80))
	}
	return min(id, newest), nil
}

// stream writes events until the reader leaves. It reads them from the database, so it holds up no writer.
func (a *api) stream(w http.ResponseWriter, r *http.Request, filter service.EventFilter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	connection := http.NewResponseController(w)
	send := func(text []byte) error {
		_ = connection.SetWriteDeadline(time.Now().Add(maxStalled)) // a wrapped writer may not have one
		_, err := w.Write(text)
		return cmp.Or(err, connection.Flush())
	}
	deliver := func(events []core.Event) error {
		var text []byte
		for _, event := range events {
			data, err := jsonout.Marshal(event)
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", event.ID, data)
		}
		return send(text)
	}

	for send([]byte(": keep-alive\n\n")) == nil && r.Method == http.MethodGet {
		ctx, cancel := context.WithTimeout(r.Context(), keepAlive)
		err := a.svc.Follow(ctx, &filter, deliver)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || r.Context().Err() != nil {
			return
		}
		if a.options.authenticate(a.svc, r) != nil { // its token or session has ended
			return
		}
	}
}
