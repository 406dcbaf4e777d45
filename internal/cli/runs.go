package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) runCommands() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List this repository's runs, newest first", Example: "  routa run list --all --status needs_input"}
	f := pageFlags(c, "status", core.RunStatuses)
	all := c.Flags().Bool("all", false, "list the runs of every repository")
	c.Flags().String("workspace-id", "", "list the runs of the workspace with this `id`")
	a.completeFlag(c, "workspace-id", a.workspaceIDs)
	return group("run", "List runs", a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		at, err := a.namedPlace(c)
		if f.WorkspaceID = at.WorkspaceID; err == nil && at.WorkspaceID == "" && !*all {
			if f.RepoPaths, err = service.FoldersOf(ctx, "."); err != nil {
				return fmt.Errorf("%w\nOr list the runs of every repository: routa run list --all", err)
			}
		}
		if err != nil {
			return err
		}
		runs, next, err := a.svc.ListRuns(ctx, *f)
		if err != nil {
			return err
		}
		return showPage(a, "runs", runs, next, tableOf("RUN STATUS STARTED COST GOAL", func(run *core.Run) []string {
			return []string{run.ID, term.Status(run.Status), localTime(run.CreatedAt), brief.Cost(run.Usage), term.Brief(run.Prompt, 80)}
		}))
	}))
}
