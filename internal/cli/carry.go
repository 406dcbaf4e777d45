package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/mcp"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/term"
)

// interactive reports whether a person can be asked.
func (a *app) interactive() bool {
	return !a.json && term.IsTerminal(os.Stdin) && term.IsTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

// serveTools opens this process's MCP server for its agents.
func (a *app) serveTools() (tools acp.Tools, stop func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return tools, nil, err
	}
	tools.Bridge = []string{self, bridgeCommandName}
	tools.URL, stop, err = mcp.Listen(a.svc)
	return tools, stop, err
}

// carry hosts a run in the foreground, unless another process does, and shows its events after the given one.
func (a *app) carry(ctx context.Context, run *core.Run, after int64) error {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader that leaves must not end the run
	tools, stopTools, err := a.serveTools()
	if err != nil {
		return err
	}
	defer stopTools()

	events := service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID, After: after}
	err = a.hostPlainly(ctx, events, orchestrator.Options{Tools: tools})
	if errors.Is(err, service.ErrHosted) {
		fmt.Fprintf(a.progress(), "Recorded. Another process carries the run; follow it with: routa logs -f %s\n", run.ID)
		_, err := a.showRun(ctx, run.ID, false)
		return err
	}

	interrupted := ctx.Err() != nil
	view, cannotShow := a.showRun(context.WithoutCancel(ctx), run.ID, false)
	switch status := view.Run.Status; {
	case err != nil || cannotShow != nil && !errors.Is(cannotShow, syscall.EPIPE):
		return errors.Join(err, cannotShow)
	case status == core.RunCompleted:
		return nil
	case interrupted:
		return exitInterrupted
	case status == core.RunCancelled:
		return exitFailed
	}
	return exitWaiting
}

// hostPlainly hosts a run, and prints a line for each of its milestones.
func (a *app) hostPlainly(ctx context.Context, events service.EventFilter, options orchestrator.Options) error {
	events.Types = term.Milestones
	lasting := context.WithoutCancel(ctx)
	printLines := func(batch []core.Event) error {
		state, err := a.svc.State(lasting, events.RunID)
		for _, event := range batch {
			if err == nil {
				if line := term.Milestone(state, event); line != "" {
					fmt.Fprintln(a.progress(), line)
				}
			}
		}
		return err
	}

	followCtx, stopFollowing := context.WithCancel(lasting)
	var following sync.WaitGroup
	following.Go(func() { _ = a.svc.Follow(followCtx, &events, printLines) }) // the host meets the same failures
	err := orchestrator.Host(ctx, a.svc, events.RunID, options)
	stopFollowing()
	following.Wait()
	_ = a.svc.Replay(lasting, &events, printLines)
	fmt.Fprintln(a.progress())
	return err
}

// showRun prints where a run stands, with its plan if that awaits approval.
func (a *app) showRun(ctx context.Context, runID string, withAgents bool) (service.RunView, error) {
	view, err := a.svc.View(ctx, runID)
	if err != nil {
		return view, err
	}
	text := ""
	if view.Run.Status == core.RunAwaitingApproval {
		proposal, err := a.svc.Proposal(ctx, runID)
		if err != nil {
			return view, err
		}
		text = term.Proposal(proposal) + "\n"
	}
	if withAgents {
		text += term.Agents(view.Agents) + "\n"
	}
	if _, err = fmt.Fprint(a.progress(), text+term.Summary(view)); a.json {
		err = a.printJSON(view)
	}
	return view, err
}
