// Package a2a is the door for other agents: A2A 1.0 over JSON-RPC. An A2A task is a view of a run,
// so this package stores nothing.
package a2a

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"routa/internal/core"
	"routa/internal/service"
)

// Where the protocol and the agent's card are served.
const (
	Path     = "/api/a2a/rpc"
	CardPath = a2asrv.WellKnownAgentCardPath
)

const keepAlive = 15 * time.Second

// Handler serves the protocol. Whoever mounts it checks the token.
func Handler(svc *service.Service, logger *slog.Logger) http.Handler {
	checked := &a2asrv.InterceptedHandler{Handler: &agent{svc, logger}, Logger: logger} // it checks the client's version
	rpc := http.MaxBytesHandler(a2asrv.NewJSONRPCHandler(checked, a2asrv.WithTransportKeepAlive(keepAlive)), core.MaxBodyBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := new(bytes.Buffer)
		r.Body = io.NopCloser(io.TeeReader(r.Body, body))
		rpc.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), bodyKey{}, body)))
	})
}

// bodyKey finds a request as it came, with what the SDK has dropped from it.
type bodyKey struct{}

// ServeCard describes Routa, at the address by which the client has reached it.
func ServeCard(w http.ResponseWriter, r *http.Request) {
	scheme := "http"
	if r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	url := scheme + "://" + cmp.Or(r.Header.Get("X-Forwarded-Host"), r.Host) + Path
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(sdk.AgentCard{ // it fails only if the client has gone
		Name: "Routa", Version: core.Version,
		Description:          "Turns a goal into a verified git branch, with a team of coding agents.",
		SupportedInterfaces:  []*sdk.AgentInterface{sdk.NewAgentInterface(url, sdk.TransportProtocolJSONRPC)},
		Capabilities:         sdk.AgentCapabilities{Streaming: true},
		SecuritySchemes:      sdk.NamedSecuritySchemes{"token": sdk.HTTPAuthSecurityScheme{Scheme: "Bearer", Description: "From: routa token"}},
		SecurityRequirements: sdk.SecurityRequirementsOptions{{"token": {}}},
		DefaultInputModes:    []string{"text/plain"},
		DefaultOutputModes:   []string{"text/plain", "text/markdown", "text/x-diff"},
		Skills: []sdk.AgentSkill{{
			ID: "build", Name: "Build a change", Tags: []string{"coding", "git"}, Examples: []string{"Add CSV export to the invoices page"},
			Description: `Plans a change to a repository, builds it once the plan is answered with "approve", and returns a report and a diff. ` +
				"Where there are several workspaces, metadata.workspaceId picks one.",
		}},
	})
}

// agent answers the protocol's methods. The SDK's own handler would keep a second copy of each task.
type agent struct {
	svc    *service.Service
	logger *slog.Logger
}

var kinds = map[core.Code]error{
	core.Invalid:      sdk.ErrInvalidParams,
	core.NotFound:     sdk.ErrInvalidParams, // lookupError has told a missing task apart
	core.Conflict:     sdk.ErrUnsupportedOperation,
	core.Unauthorized: sdk.ErrUnauthenticated,
	core.Forbidden:    sdk.ErrUnauthorized,
	core.Internal:     sdk.ErrInternalError,
}

// translate gives an error of the service its A2A code, and logs one that is not the caller's doing.
func (a *agent) translate(ctx context.Context, err error) error {
	if _, translated := errors.AsType[*sdk.Error](err); translated || err == nil {
		return err
	}
	code := core.CodeOf(err)
	if code == core.Internal && ctx.Err() == nil {
		a.logger.ErrorContext(ctx, "an A2A request failed", "error", err)
	}
	return sdk.NewError(kinds[code], err.Error())
}

func invalid(format string, args ...any) error { return core.Errorf(core.Invalid, format, args...) }

func (a *agent) GetTaskPushConfig(context.Context, *sdk.GetTaskPushConfigRequest) (*sdk.PushConfig, error) {
	return nil, sdk.ErrPushNotificationNotSupported
}

func (a *agent) ListTaskPushConfigs(context.Context, *sdk.ListTaskPushConfigRequest) (*sdk.ListTaskPushConfigResponse, error) {
	return nil, sdk.ErrPushNotificationNotSupported
}

func (a *agent) CreateTaskPushConfig(context.Context, *sdk.PushConfig) (*sdk.PushConfig, error) {
	return nil, sdk.ErrPushNotificationNotSupported
}

func (a *agent) DeleteTaskPushConfig(context.Context, *sdk.DeleteTaskPushConfigRequest) error {
	return sdk.ErrPushNotificationNotSupported
}

func (a *agent) GetExtendedAgentCard(context.Context, *sdk.GetExtendedAgentCardRequest) (*sdk.AgentCard, error) {
	return nil, sdk.ErrUnsupportedOperation
}
