package cli

import (
	"context"

	"github.com/spf13/cobra"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) runCommands() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List this repository's runs, newest first", Example: "  routa run list --all", Args: cobra.NoArgs}
	all := list.Flags().Bool("all", false, "list the runs of every repository")
	return group("run", "List runs", a.databaseCommand(list, func(ctx context.Context, _ []string) (err error) {
		var runs []*core.Run
		if filter := (service.Filter{Newest: true}); *all {
			runs, _, err = a.svc.Runs(ctx, filter)
		} else {
			runs, _, err = a.svc.RunsOf(ctx, ".", filter)
		}
		if err != nil {
			return err
		}
		return a.show(object{"runs": runs}, func() string {
			rows := make([][]string, len(runs))
			for i, run := range runs {
				rows[i] = []string{run.ID, term.Status(run.Status), run.CreatedAt.Local().Format("2006-01-02 15:04"), brief.Cost(run.Usage), term.Brief(run.Prompt, 80)}
			}
			return term.Table([]string{"RUN", "STATUS", "STARTED", "COST", "GOAL"}, rows)
		})
	}))
}

func (a *app) completeRuns(c *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	if len(args) == 0 && a.open(c.Context()) == nil {
		runs, _, _ := a.svc.RunsOf(c.Context(), ".", service.Filter{IDPrefix: prefix, Newest: true, Limit: 20}) // a shell shows no error
		for _, run := range runs {
			completions = append(completions, cobra.CompletionWithDesc(run.ID, term.Brief(run.Prompt, 60)))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
