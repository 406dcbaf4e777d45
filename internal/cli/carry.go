package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/footprint"
	"routa/internal/mcp"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/term"
	"routa/internal/tui"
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
	url, stopListening, err := mcp.Listen(a.svc)
	if err != nil {
		return tools, nil, err
	}
	tools.URL = url
	stopKeeping := footprint.Keep() // every host comes here, and no command that ends soon
	return tools, func() {
		stopListening()
		stopKeeping()
	}, nil
}

// width is the number of columns within which progress is printed, or 0 for no bound.
func (a *app) width() int {
	if a.json {
		return 0
	}
	return term.Width(os.Stdout)
}

// outliveReader keeps a reader of stdout that leaves from ending the run.
func outliveReader() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// carry hosts a run that this command has started.
func (a *app) carry(ctx context.Context, run *core.Run, after int64) error {
	return a.carryWith(ctx, run, after, run.Options)
}

// carryWith hosts a run in the foreground, unless another process does, and shows its events after
// the given one. The options are those of this command line.
func (a *app) carryWith(ctx context.Context, run *core.Run, after int64, options core.Options) error {
	outliveReader()
	tools, stopTools, err := a.serveTools()
	if err != nil {
		return err
	}
	defer stopTools()

	var outcome tui.Outcome
	if !a.interactive() {
		events := service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID, After: after}
		err = a.hostPlainly(ctx, events, orchestrator.Options{Tools: tools})
	} else if hosted, _ := a.svc.Hosted(ctx, run.ID); hosted { // the host meets the same failures
		err = service.ErrHosted
	} else {
		outcome, err = tui.Run(ctx, tui.Config{Service: a.svc, Host: a.attendedHost(tools, !options.AutoApprove && run.Workflow == nil), Run: run, After: after, Options: options})
		fmt.Fprintln(a.progress())
	}
	if errors.Is(err, service.ErrHosted) {
		fmt.Fprintf(a.progress(), "Recorded. Another process carries the run; follow it with: routa logs -f %s\n", run.ID)
		_, err := a.showRun(ctx, run.ID, false)
		return err
	}

	view, cannotShow := a.showEnd(context.WithoutCancel(ctx), run.ID, outcome.Seen, err)
	if err != nil || cannotShow != nil && !errors.Is(cannotShow, syscall.EPIPE) {
		return errors.Join(err, cannotShow)
	}
	if view.Run.Workflow != nil && view.Run.Failed { // to a script, that is not a question
		return exitFailed
	}
	return exitOf(view.Run.Status, outcome.Interrupted || ctx.Err() != nil)
}

func exitOf(status core.RunStatus, interrupted bool) error {
	switch {
	case status == core.RunCompleted:
		return nil
	case interrupted:
		return exitInterrupted
	case status == core.RunCancelled:
		return exitFailed
	}
	return exitWaiting
}

// attendedHost hosts runs for whoever is at this terminal, if anyone is. With stay, it keeps a run while they are asked.
func (a *app) attendedHost(tools acp.Tools, stay bool) func(context.Context, string) error {
	return func(ctx context.Context, runID string) error {
		state, err := a.svc.State(context.WithoutCancel(ctx), runID)
		if err != nil {
			return err
		}
		allowAll := state.Run.Options.NoSandbox && state.Run.Options.AutoApprove
		options := orchestrator.Options{Tools: tools, Attended: a.interactive() && !allowAll}
		if stay {
			options.Stay = tui.Waits
		}
		return orchestrator.Host(ctx, a.svc, runID, options)
	}
}

// showEnd is showRun, without the plan or the question again if the user has just seen it, and without
// a reason that the host's failure is about to give.
func (a *app) showEnd(ctx context.Context, runID string, seen bool, failure error) (service.RunView, error) {
	view, err := a.svc.View(ctx, runID)
	if err != nil {
		return view, err
	}
	repeated := failure != nil && view.Run.Reason != "" && strings.Contains(failure.Error(), view.Run.Reason)
	if a.json || !seen && !repeated {
		return a.showRun(ctx, runID, false)
	}
	view.Run.Reason = ""
	_, err = fmt.Fprint(a.progress(), term.Summary(view, a.width()))
	return view, err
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
	text, width := "", a.width()
	if view.Run.Status == core.RunAwaitingApproval {
		proposal, err := a.svc.Proposal(ctx, runID)
		if err != nil {
			return view, err
		}
		text = term.Wrap(term.Proposal(proposal), width) + "\n"
	}
	if withAgents {
		text += term.Agents(view.Agents) + "\n"
	}
	if _, err = fmt.Fprint(a.progress(), text+term.Summary(view, width)); a.json {
		err = a.printJSON(view)
	}
	return view, err
}
