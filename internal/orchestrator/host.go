// Package orchestrator hosts a run: it decides what comes next, which is pure, and then acts.
package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/sandbox"
	"routa/internal/service"
)

// Options say how a process hosts runs.
type Options struct {
	// Tools is where agents reach this process's MCP server.
	Tools acp.Tools
	// Attended says that a person answers permission requests, where there is no sandbox to make them needless.
	Attended bool
	// Queued says that the run is tried again if this host fails, so that an Outage need not pause it.
	Queued bool
	// NoSandbox leaves every run unconfined on this host.
	NoSandbox bool
	// Stay, if set, says in which statuses an idle host keeps its run, and the lead's process, for the user's next word.
	Stay func(core.RunStatus) bool
}

// ErrHandOver, as the cause that ends a host's context, leaves the run working for the next host.
// Any other cause pauses it.
var ErrHandOver = errors.New("the host is handing its runs over")

// RequireConfinement refuses to let agents run with neither a sandbox nor a person watching, unless the user asked for it.
func RequireConfinement(options core.Options, attended bool) error {
	if err := sandbox.Available(); err != nil && !options.NoSandbox && !attended {
		return core.Errorf(core.Forbidden, "This machine has no sandbox (%v), and nobody is here to answer the agents' permission requests. "+
			"Run this in a terminal, or add --no-sandbox to let agents act unconfined", err)
	}
	return nil
}

type host struct {
	Options
	svc   *service.Service
	lease *service.Lease
	repo  *git.Repository

	roams     bool // the next host may have none of this one's checkouts
	confined  bool
	protected []string // the repository's folders, which no agent may write
	logins    []string // the repository's files that none may read
	rush      rush
	train     train
	throttle  throttle

	checksLitter atomic.Bool // with files that are not ignored, so that an agent's writes cannot be told from theirs

	mu      sync.Mutex
	workers map[string]*worker // by agent
	handed  map[string]*spare  // by agent, until it has a worker

	// The loop's own.
	spares   spares
	running  map[string]runningEffect // by lane
	finished chan finishedEffect
}

// Host carries a run until it is finished or waits for the user, or ctx ends. It fails with
// service.ErrHosted if another process has the run. After any other failure, but for a queued run's
// Outage, the run is paused with the cause, and can be resumed.
func Host(ctx context.Context, svc *service.Service, runID string, options Options) error {
	h, err := takeOver(context.WithoutCancel(ctx), svc, runID, options)
	if err != nil {
		return err
	}
	return h.carry(ctx)
}

func takeOver(ctx context.Context, svc *service.Service, runID string, options Options) (*host, error) {
	lease, err := svc.Acquire(ctx, runID)
	if err != nil {
		return nil, err
	}
	h := &host{
		Options: options, svc: svc, lease: lease,
		workers: map[string]*worker{}, handed: map[string]*spare{}, spares: spares{gone: make(chan struct{}, 1)},
		running: map[string]runningEffect{}, finished: make(chan finishedEffect),
	}
	if lease.Usurped {
		h.evict()
	}
	return h, nil
}

// evict fences a frozen host out of the run's checkouts, as the lease does out of the database.
func (h *host) evict() {
	sites, _ := os.ReadDir(h.runDir()) // there are none of another machine's host
	var evicting sync.WaitGroup
	for _, site := range sites {
		evicting.Go(func() { _ = sandbox.Evict(filepath.Join(h.runDir(), site.Name(), "hold")) }) // not every site has one
	}
	evicting.Wait()
}

func (h *host) carry(interrupt context.Context) error {
	ctx := context.WithoutCancel(interrupt) // what is under way has to be saved, whatever ends it
	defer h.keepLease(ctx)()

	err := h.open(interrupt)
	released := false
	if err == nil {
		released, err = h.loop(ctx, interrupt.Done())
	}
	if released {
		return nil
	}

	if interrupt.Err() != nil && h.repo == nil { // in the middle of a clone
		err = nil
	}

	reason := "Interrupted."
	if err != nil {
		if h.repo != nil {
			err = cmp.Or(h.diskFull(), err)
		}
		reason = err.Error()
	}
	retried := h.Queued && Outage(err)
	pause := func() error {
		switch {
		case fenced(err), err == nil && errors.Is(context.Cause(interrupt), ErrHandOver), retried && errors.Is(err, service.ErrDatabase):
			return nil
		case retried:
			return h.update(ctx, func(s *core.State) { s.Delay("It is tried again until this is fixed: " + reason) })
		}
		if err != nil {
			return h.update(ctx, func(s *core.State) { s.Fail(core.RunPaused, reason) })
		}
		return h.update(ctx, func(s *core.State) { s.Pause(reason) })
	}
	_ = pause() // first, since a second Ctrl-C does not wait for the agents
	h.stopAll(ctx)
	cannotPause := pause()
	var cannotRelease error
	if !fenced(errors.Join(err, cannotPause)) {
		_, cannotRelease = h.lease.Release(ctx, func(*core.State) bool { return true })
	}
	if fenced(errors.Join(err, cannotPause, cannotRelease)) { // whatever else failed, the run is another's now
		return service.ErrFenced
	}
	if retried {
		return err
	}
	if err != nil {
		return fmt.Errorf("%w\nThe run's work is kept. Once this is fixed, go on with: routa resume %s", err, h.lease.RunID)
	}
	return errors.Join(cannotPause, cannotRelease)
}

// open finds the run's repository, and how its agents will be confined. Only a transfer from its remote can be interrupted.
func (h *host) open(interrupt context.Context) error {
	ctx := context.WithoutCancel(interrupt)
	s, err := h.state(ctx)
	if err != nil {
		return err
	}
	if s.Run.Status.Working() && !h.NoSandbox {
		if err := RequireConfinement(s.Run.Options, h.Attended); err != nil {
			return err
		}
	}
	if !s.Run.Travels() {
		interrupt = ctx
	}
	repo, err := h.lease.Repository(interrupt, &s.Run)
	if err != nil {
		return err
	}
	h.repo, h.roams = repo, s.Run.Roams()
	h.confined = !s.Run.Options.NoSandbox && !h.NoSandbox && sandbox.Available() == nil
	if h.protected, err = h.repo.Folders(ctx); err != nil {
		return err
	}
	if h.logins, err = h.repo.FilesWithLogins(); err != nil {
		return err
	}
	if _, err := os.Stat(s.Run.RepoPath); err == nil && s.Run.Travels() { // this may be the user's machine all the same
		h.protected = append(h.protected, s.Run.RepoPath)
		if users, err := git.Open(ctx, s.Run.RepoPath); err == nil {
			logins, _ := users.FilesWithLogins() // the run does not depend on this repository
			h.logins = append(h.logins, logins...)
		}
	}
	if h.roams {
		err = h.arrive(ctx, s)
	}
	if err == nil && s.Run.Status.Working() && s.Run.Reason != "" {
		err = h.update(ctx, func(s *core.State) { s.Delay("") })
	}
	return err
}

// keepLease renews the lease until the returned function is called. It has a goroutine of its own,
// so that no slow step can lose the run. A failure shows in the host's next write.
func (h *host) keepLease(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		ticker := time.NewTicker(service.LeaseTerm / 5)
		defer ticker.Stop()
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-ticker.C:
				_ = h.lease.Renew(ctx)
			}
		}
	})
	return func() {
		cancel()
		renewing.Wait()
	}
}

func (h *host) state(ctx context.Context) (*core.State, error) { return h.lease.State(ctx) }

// update writes an effect's result. It does so even if the effect was called off meanwhile: the
// rules know what is still wanted.
func (h *host) update(ctx context.Context, change func(*core.State), receipts ...core.Receipt) error {
	return h.lease.Update(context.WithoutCancel(ctx), func(s *core.State) error {
		change(s)
		return nil
	}, receipts...)
}

// fatal returns the error with which the host has to stop, or nil if the failure is one task's own.
func (h *host) fatal(err error) error {
	if full := h.diskFull(); full != nil {
		return full
	}
	if _, ok := errors.AsType[*core.Error](err); ok || errors.Is(err, service.ErrDatabase) || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	return nil
}

// notice tells the user something that needs no answer.
func (h *host) notice(ctx context.Context, agentID, format string, args ...any) error {
	return h.update(ctx, func(s *core.State) { s.Emit(core.Notice, agentID, core.Data{"text": fmt.Sprintf(format, args...)}) })
}
