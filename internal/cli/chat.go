package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/term"
	"routa/internal/tui"
)

func (a *app) chatCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "chat [RUN]", Short: "Talk to the team: start a run, or reopen one", Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeRuns,
		Example: "  routa chat\n  routa chat --specialist developer\n  printf 'Add CSV export\\n/approve\\n' | routa chat",
	}
	config := tui.Config{Chat: true}
	config.NewRun.Dir = "."
	c.Flags().StringVar(&config.NewRun.Specialist, "specialist", "", "the `id` of who leads a new run; developer works alone (default routa)")
	c.Flags().StringVar(&config.NewRun.Base, "base", "", "the `ref` from which a new run starts (default HEAD)")
	ref := c.Flags().String("id", "", "the `run` to reopen: its id or a unique prefix")
	readOptions := optionFlags(c)

	return a.databaseCommand(c, func(ctx context.Context, args []string) (err error) {
		if config.Options, err = readOptions(); err != nil {
			return err
		}
		if len(args) > 0 && *ref != "" {
			return usagef("name the run once: as an argument, or with --id")
		} else if len(args) > 0 {
			*ref = args[0]
		}
		switch {
		case *ref == "":
			err = a.welcome(ctx, config.Options)
		case config.NewRun.Specialist != "" || config.NewRun.Base != "":
			err = usagef("--specialist and --base are for a new run. Leave them out, or leave out the run")
		default:
			config.Run, err = a.svc.FindRun(ctx, ".", *ref)
		}
		if err != nil {
			return err
		}
		return a.chat(ctx, config)
	})
}

// welcome fails before the user has written a goal in vain, and names the run that they may have meant to reopen.
func (a *app) welcome(ctx context.Context, options core.Options) error {
	runs, _, err := a.svc.RunsOf(ctx, ".", service.Filter{Newest: true, Limit: 1})
	if err != nil {
		return err
	}
	if len(runs) > 0 && a.interactive() {
		hint := fmt.Sprintf("This starts a new run. To reopen “%s”: routa chat %s", term.Brief(runs[0].Prompt, 30), runs[0].ID)
		fmt.Fprintln(a.stdout, term.Wrap(term.Faint.Render(hint), a.width()))
	}
	return orchestrator.RequireConfinement(options, a.interactive())
}

func (a *app) chat(ctx context.Context, config tui.Config) error {
	outliveReader()
	tools, stopTools, err := a.serveTools()
	if err != nil {
		return err
	}
	defer stopTools()

	config.Service, config.Host = a.svc, a.attendedHost(tools, true)
	var outcome tui.Outcome
	if a.interactive() {
		outcome, err = tui.Run(ctx, config)
	} else {
		outcome, err = tui.RunPlainly(ctx, config, os.Stdin, a.progress())
	}
	ending := a.endChat(context.WithoutCancel(ctx), outcome)
	switch {
	case errors.Is(err, tui.ErrLastLine):
		return exitFailed
	case err != nil:
		return err
	case outcome.Interrupted:
		return exitInterrupted
	}
	return ending
}

// endChat says how to come back, and gives the run's exit code unless the user has quit.
func (a *app) endChat(ctx context.Context, outcome tui.Outcome) error {
	if outcome.RunID == "" {
		return a.show(object{"run": nil, "tasks": []object{}, "agents": []object{}}, func() string { return "" })
	}
	view, err := a.svc.View(ctx, outcome.RunID)
	if err != nil {
		return err
	}
	farewell := "\n" + term.Headline(view) + "\nGo on with: " + term.Accent.Render("routa chat "+outcome.RunID)
	if fmt.Fprintln(a.progress(), term.Wrap(farewell, a.width())); a.json {
		err = a.printJSON(view)
	}
	if err != nil || outcome.Quit {
		return err
	}
	return exitOf(view.Run.Status, false)
}
