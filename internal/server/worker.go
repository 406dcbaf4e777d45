package server

import (
	"context"
	"log/slog"
	"os"
	"sync/atomic"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/jobs"
	"routa/internal/orchestrator"
	"routa/internal/service"
)

// Hosting says how a server or a worker hosts runs.
type Hosting struct {
	Workers   int // runs that it hosts at once
	NoSandbox bool
	// Tools is where agents reach this process's MCP server, which has to outlast the hosting.
	Tools  acp.Tools
	Logger *slog.Logger
}

// Work hosts runs from the queue until ctx ends. Then it checkpoints them, and hands them over.
// ready is called once it takes runs, and its error stops it.
func Work(ctx context.Context, svc *service.Service, hosting Hosting, ready func() error) error {
	queue, err := (&hosts{Hosting: hosting, svc: svc, choosy: true, automates: !svc.Shared()}).open(ctx)
	if err != nil {
		return err
	}
	hosting.Logger.Info("working", "database", svc.Driver(), "capacity", hosting.Workers, "version", core.Version, "pid", os.Getpid())
	if err = ready(); err == nil {
		<-ctx.Done()
	}
	hosting.Logger.Info("stopping")
	queue.Close()
	hosting.Logger.Info("stopped")
	return err
}

// hosts carries the runs that one process takes from the queue.
type hosts struct {
	Hosting
	svc    *service.Service
	choosy bool // it leaves to others a run that it cannot carry, instead of pausing it with the cause
	count  atomic.Int64

	automates bool // it is a server, or on the one machine that has every codebase
}

func (h *hosts) open(ctx context.Context) (*jobs.Queue, error) {
	options := jobs.Options{Workers: h.Workers, NoSandbox: h.NoSandbox, Logger: h.Logger, Host: h.host, Automates: h.automates}
	if h.choosy {
		options.CanHost = h.canHost
	}
	return jobs.Open(ctx, h.svc, options)
}

func (h *hosts) canHost(ctx context.Context, state *core.State) error {
	if !h.NoSandbox && state.Run.Status.Working() {
		if err := orchestrator.RequireConfinement(state.Run.Options, false); err != nil {
			return err
		}
	}
	return h.svc.CanHost(ctx, state)
}

func (h *hosts) host(ctx context.Context, runID string) error {
	h.count.Add(1)
	defer h.count.Add(-1)
	h.Logger.Info("hosting a run", "run", runID)
	err := orchestrator.Host(ctx, h.svc, runID, orchestrator.Options{Tools: h.Tools, Queued: true, NoSandbox: h.NoSandbox})
	if state, unknown := h.svc.State(context.WithoutCancel(ctx), runID); unknown == nil {
		h.Logger.Info("left a run", "run", runID, "status", state.Run.Status)
	}
	return err
}
