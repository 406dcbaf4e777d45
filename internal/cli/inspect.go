package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) statusCommand() *cobra.Command {
	c := &cobra.Command{Use: "status [RUN]", Short: "Show a run's tasks, agents and cost, and what it needs", Example: "  routa status --json | jq -r .run.status"}
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		if a.json {
			view, err := a.svc.View(ctx, run.ID)
			if err != nil {
				return err
			}
			return a.printJSON(view)
		}
		_, err := a.showRun(ctx, run.ID, true)
		return err
	})
}

func (a *app) logsCommand() *cobra.Command {
	c := &cobra.Command{Use: "logs [RUN]", Short: "Show a run's history, with what its agents said and did", Example: "  routa logs -f"}
	follow := c.Flags().BoolP("follow", "f", false, "go on while the run is at work; with --json, print one event a line")
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		var log term.Log
		all := []core.Event{}
		deliver := func(events []core.Event) error {
			state, err := a.svc.State(ctx, run.ID)
			for _, event := range events {
				switch {
				case err != nil:
				case !a.json:
					_, err = io.WriteString(a.stdout, log.Entry(state, event))
				case *follow:
					err = a.printJSON(event)
				default:
					all = append(all, event)
				}
			}
			return err
		}

		events := &service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID}
		read := a.svc.Replay
		if *follow {
			read = a.svc.FollowWork
		}
		if err := read(ctx, events, deliver); err != nil || a.json && *follow {
			return err
		}
		return a.show(object{"events": all}, log.End)
	})
}

func (a *app) diffCommand() *cobra.Command {
	c := &cobra.Command{Use: "diff [RUN]", Short: "Show what has landed", Example: "  routa diff --stat"}
	stat := c.Flags().Bool("stat", false, "show only which files changed, and how much")
	task := c.Flags().String("task", "", "show only the work of the task with this `id`")
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		if !a.json && !term.IsTerminal(os.Stdout) { // byte for byte, so that it applies
			return a.svc.Diff(ctx, os.Stdout, run.ID, *task, *stat)
		}
		var patch strings.Builder
		if err := a.svc.Diff(ctx, &patch, run.ID, *task, *stat); err != nil {
			return err
		}
		return a.show(object{"runId": run.ID, "base": run.Base, "tip": run.Tip, "diff": patch.String()}, func() string {
			return cmp.Or(term.Diff(patch.String()), "Nothing has landed.\n")
		})
	})
}

func (a *app) reportCommand() *cobra.Command {
	c := &cobra.Command{Use: "report [RUN]", Short: "Print Markdown that puts each criterion beside its evidence", Example: "  routa report > report.md"}
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		report, err := a.svc.Report(ctx, run.ID)
		if err != nil {
			return err
		}
		receipts, err := a.svc.Receipts(ctx, run.ID, "")
		if err != nil {
			return err
		}
		return a.show(object{"runId": run.ID, "report": report, "receipts": receipts}, func() string { return term.Safe(report) })
	})
}

func (a *app) applyCommand() *cobra.Command {
	c := &cobra.Command{Use: "apply [RUN]", Short: "Merge a completed run into your current branch", Example: "  routa apply"}
	force := c.Flags().Bool("force", false, "apply a run that is not verified")
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		applied, err := a.svc.ApplyIn(ctx, ".", run.ID, *force)
		if err != nil {
			return err
		}
		return a.show(applied, func() string {
			into := term.Safe(cmp.Or(applied.Into, "HEAD") + " in " + applied.RepoPath)
			if !applied.Changed {
				return fmt.Sprintf("%s has all of run %s already.\n", into, run.ID)
			}
			return fmt.Sprintf("Merged run %s into %s, which is now at %s.\n", run.ID, into, brief.Short(applied.Commit))
		})
	})
}
