package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/demo"
)

// runCommand completes a command whose first argument, which may be left out, is a run. It takes
// this many arguments after that.
func (a *app) runCommand(c *cobra.Command, further int, do func(ctx context.Context, run *core.Run, args []string) error) *cobra.Command {
	ref := c.Flags().String("id", "", "the `run`: its id or a unique prefix (default: this repository's latest)")
	c.Args = cobra.RangeArgs(further, further+1)
	c.ValidArgsFunction = a.completeRuns
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		if len(args) > further {
			if *ref != "" {
				return usagef("name the run once: as an argument, or with --id")
			}
			*ref, args = args[0], args[1:]
		}
		run, err := a.svc.FindRun(ctx, ".", *ref)
		switch {
		case err == nil:
			return do(ctx, run, args)
		case *ref == "" && core.CodeOf(err) == core.Invalid:
			return fmt.Errorf("%w\nOr name a run from: routa run list --all", err)
		case further > 0 && *ref != "" && !c.Flags().Changed("id") && core.CodeOf(err) == core.NotFound:
			return fmt.Errorf("%w\nIf that word belongs to your text, put the whole text in quotes", err)
		}
		return err
	})
}

// decisionCommand completes a command that records the user's decision and then carries the run on.
func (a *app) decisionCommand(c *cobra.Command, further int, decide func(ctx context.Context, runID string, args []string, options core.Options) error) *cobra.Command {
	readOptions := optionFlags(c)
	return a.runCommand(c, further, func(ctx context.Context, run *core.Run, args []string) error {
		options, err := readOptions()
		if err != nil {
			return err
		}
		seen, err := a.svc.LastEvent(ctx, run.WorkspaceID)
		if err != nil {
			return err
		}
		if err := decide(ctx, run.ID, args, options); err != nil {
			return err
		}
		return a.carryWith(ctx, run, seen, options)
	})
}

func (a *app) approveCommand() *cobra.Command {
	c := &cobra.Command{Use: "approve [RUN]", Short: "Approve the plan, or its revision, and carry the run on", Example: "  routa approve"}
	revision := c.Flags().Int("revision", 0, "refuse unless this `number` is still the run's planVersion")
	return a.decisionCommand(c, 0, func(ctx context.Context, runID string, _ []string, options core.Options) error {
		return a.svc.Approve(ctx, runID, *revision, options)
	})
}

func (a *app) replyCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "reply [RUN] TEXT", Short: "Answer the coordinator, ask for a change, or ask for more",
		Example: "  routa reply \"Use semicolons, not commas\"\n  routa reply - < review.md",
	}
	return a.decisionCommand(c, 1, func(ctx context.Context, runID string, args []string, options core.Options) error {
		if namesRun := len(args[0]) >= 4 && strings.HasPrefix(runID, args[0]); namesRun || strings.TrimSpace(args[0]) == "" {
			return usagef(`a reply needs its text: routa reply "your words"`)
		}
		text, err := textOrStdin(args[0])
		if err != nil {
			return err
		}
		return a.svc.Reply(ctx, runID, "", text, options)
	})
}

func (a *app) resumeCommand() *cobra.Command {
	c := &cobra.Command{Use: "resume [RUN]", Short: "Carry on a run that was paused, or whose process died", Example: "  routa resume\n  routa resume --budget 20"}
	return a.decisionCommand(c, 0, func(ctx context.Context, runID string, _ []string, options core.Options) error {
		return a.svc.Resume(ctx, runID, options)
	})
}

func (a *app) cancelCommand() *cobra.Command {
	c := &cobra.Command{Use: "cancel [RUN]", Short: "End a run for good; its work is saved first", Example: "  routa cancel"}
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		if err := a.svc.Cancel(ctx, run.ID); err != nil {
			return err
		}
		_, err := a.showRun(ctx, run.ID, false)
		return err
	})
}

func (a *app) demoCommand() *cobra.Command {
	c := &cobra.Command{Use: "demo", Short: "Watch a whole run on a sample repository, with scripted agents", Example: "  routa demo", Args: cobra.NoArgs}
	yes := c.Flags().BoolP("yes", "y", false, "do not stop for approval")
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		state, err := a.svc.StartDemo(ctx, *yes || !a.interactive())
		if err != nil {
			return err
		}
		return a.carry(ctx, &state.Run, 0)
	})
}

func (a *app) demoAgentCommand() *cobra.Command {
	return a.command(&cobra.Command{Use: demo.Command, Hidden: true}, untilSignal(func(ctx context.Context) error {
		return demo.Serve(ctx, os.Stdin, os.Stdout)
	}))
}

// untilSignal ends a command that waits on stdin, where no context can reach it.
func untilSignal(serve func(context.Context) error) action {
	return func(ctx context.Context, _ []string) error {
		done := make(chan error, 1)
		go func() { done <- serve(ctx) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}
