package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"routa/internal/core"
	"routa/internal/jsonout"
	"routa/internal/service"
)

// api is what a file of routes adds them to.
type api struct {
	huma    huma.API
	svc     *service.Service
	logger  *slog.Logger
	options Options
}

func newRouter(svc *service.Service, options Options) http.Handler {
	mux := http.NewServeMux()
	a := &api{humago.New(mux, humaConfig()), svc, options.logger(), options}
	for _, add := range []func(){
		a.workspaceRoutes, a.codebaseRoutes, a.runRoutes, a.steeringRoutes, a.resultRoutes,
		a.taskRoutes, a.agentRoutes, a.noteRoutes, a.specialistRoutes, a.eventRoutes,
		a.backgroundRoutes, a.scheduleRoutes, a.workflowRoutes, a.githubRoutes,
	} {
		add()
	}

	// Handler answers before a request gets here. This puts the route into the document.
	route(a, "GET /health", "getHealth", "Say that the server is up", func(context.Context, *struct{}) (health, error) { return health{}, nil })
	a.huma.OpenAPI().Paths[healthPath].Get.Security = []map[string][]string{{}}

	document := sync.OnceValues(a.huma.OpenAPI().MarshalJSON)
	route(a, "GET /openapi.json", "getOpenAPI", "Describe the API", func(context.Context, *struct{}) (json.RawMessage, error) { return document() })
	if options.Metrics != nil {
		mux.Handle("GET /api/metrics", options.Metrics)
		mux.Handle("GET /metrics", options.Metrics)
	}
	return router{mux}
}

func humaConfig() huma.Config {
	format := huma.Format{Marshal: jsonout.Write, Unmarshal: func(data []byte, value any) error {
		return json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), value)
	}}
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info:       &huma.Info{Title: "Routa", Version: core.Version},
			Components: &huma.Components{SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}},
			Security:   []map[string][]string{{"token": {}}},
		},
		Formats: map[string]huma.Format{"application/json": format},
	}
}

// operation describes a route, whose pattern is a method and a path under /api. One whose id starts with "create" answers 201.
func operation(pattern, id, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		Method: method, Path: "/api" + path, OperationID: id, Summary: summary, Tags: []string{strings.Split(path, "/")[1]},
		DefaultStatus: http.StatusOK, MaxBodyBytes: core.MaxBodyBytes, BodyReadTimeout: time.Minute,
	}
	if strings.HasPrefix(id, "create") {
		op.DefaultStatus = http.StatusCreated
	}
	return op
}

// route adds an operation that reads an In from the request, and answers with an Out as JSON.
func route[In, Out any](a *api, pattern, id, summary string, do func(context.Context, *In) (Out, error)) {
	type response struct{ Body Out }
	huma.Register(a.huma, operation(pattern, id, summary), func(ctx context.Context, in *In) (*response, error) {
		out, err := do(ctx, in)
		if err != nil {
			return nil, errorOf(ctx, a.logger, err)
		}
		return &response{out}, nil
	})
}

// The parts that requests and answers share. huma reads an embedded struct only if it is exported.
type (
	// ByID is a request about one record.
	ByID struct {
		ID string `path:"id"`
	}

	// Paging is a request for part of a list.
	Paging struct {
		Limit  int    `query:"limit" minimum:"1" maximum:"1000000" doc:"Without it, the list is whole"`
		Cursor string `query:"cursor" doc:"The nextCursor of the page before"`
	}

	// Scope narrows a request to a workspace or a run.
	Scope struct {
		WorkspaceID string `query:"workspaceId"`
		RunID       string `query:"runId"`
	}

	// Listing is a request for a list of records.
	Listing struct {
		Scope
		Status string `query:"status"`
		Paging
	}

	// More ends a list.
	More struct {
		NextCursor string `json:"nextCursor,omitempty" doc:"Present if there is more"`
	}

	posted[Body any] struct{ Body Body }

	postedTo[Body any] struct {
		ByID
		Body Body
	}

	// maybePostedTo is postedTo with a body that may be left out.
	maybePostedTo[Body any] struct {
		ByID
		Body *Body
	}

	deleted struct {
		Deleted bool `json:"deleted"`
	}
)

func (l Listing) filter() service.Filter {
	return service.Filter{WorkspaceID: l.WorkspaceID, RunID: l.RunID, Status: l.Status, Limit: l.Limit, Cursor: l.Cursor}
}

func (in maybePostedTo[Body]) body() (body Body) {
	if in.Body != nil {
		body = *in.Body
	}
	return body
}
