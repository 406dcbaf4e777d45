package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) taskCommands() *cobra.Command {
	get := &cobra.Command{Use: "get ID", Short: "Show a task", Example: "  routa task get k3v9a2xq7m4d"}
	cancel := &cobra.Command{Use: "cancel ID", Short: "Give a task up; in a run, its agent stops", Example: "  routa task cancel k3v9a2xq7m4d"}
	remove := &cobra.Command{Use: "delete ID", Short: "Delete a task that is in no run", Example: "  routa task delete k3v9a2xq7m4d"}
	return group("task", "List, add and change tasks",
		a.taskListCommand(), a.taskCreateCommand(), a.taskUpdateCommand(),
		a.recordCommand(get, 0, a.taskIDs, func(ctx context.Context, id string, _ []string) error { return a.showTask(a.svc.Task(ctx, id)) }),
		a.recordCommand(cancel, 0, a.taskIDs, func(ctx context.Context, id string, _ []string) error {
			return a.updateTask(ctx, id, service.TaskChange{Status: string(core.TaskCancelled)})
		}),
		a.deleteCommand(remove, a.taskIDs, func(ctx context.Context, id string) error { return a.svc.DeleteTask(ctx, id) }),
	)
}

func (a *app) taskListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the tasks of a workspace, or of a run", Example: "  routa task list --status blocked\n  routa task list --ready --json"}
	f := pageFlags(c, "status", core.TaskStatuses)
	ready := c.Flags().Bool("ready", false, "list only the pending tasks that wait for no other")
	c.MarkFlagsMutuallyExclusive("ready", "status")
	return a.listCommand(c, f, func(ctx context.Context, f service.Filter) error {
		list := a.svc.Tasks
		if *ready {
			list = a.svc.ReadyTasks
		}
		tasks, next, err := list(ctx, f)
		if err != nil {
			return err
		}
		return showPage(a, "tasks", tasks, next, tableOf("TASK STATUS RUN TITLE", func(t *core.Task) []string {
			return []string{t.ID, term.Status(t.Status), cmp.Or(t.RunID, "-"), term.Brief(t.Title, 120)}
		}))
	})
}

func (a *app) taskFlags(c *cobra.Command) *service.NewTask {
	var task service.NewTask
	flags := c.Flags()
	flags.StringVar(&task.Title, "title", "", "a few `words` that name it")
	flags.StringVar(&task.Objective, "objective", "", "the `text` of what is to be done")
	flags.StringVar(&task.Scope, "scope", "", "the `files` that it may touch")
	flags.StringArrayVar(&task.AcceptanceCriteria, "acceptance-criteria", nil, "a `criterion` of done; may be repeated")
	flags.StringArrayVar(&task.VerificationCommands, "verification-commands", nil, "a `command` that must pass; may be repeated")
	flags.StringSliceVar(&task.Dependencies, "dependencies", nil, "the `ids` of tasks that come first, with commas between")
	a.completeFlag(c, "dependencies", a.taskIDs)
	return &task
}

func (a *app) taskCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create --title TITLE --objective TEXT", Short: "Add a task to the workspace, or with --run have a run do it", Args: cobra.NoArgs,
		Example: `  routa task create --title "CSV export" --objective "Export invoices as CSV" --acceptance-criteria "Commas are quoted"`,
	}
	request := a.taskFlags(c)
	a.placeFlags(c)
	required(c, "title", "objective")
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		at, err := a.place(c)
		if err != nil {
			return err
		}
		defer a.noteIfIdle(ctx, at.RunID)
		return a.showTask(a.svc.CreateTask(ctx, at, *request))
	})
}

func (a *app) taskUpdateCommand() *cobra.Command {
	c := &cobra.Command{Use: "update ID", Short: "Change a task that is in no run", Example: "  routa task update k3v9a2xq7m4d --status completed"}
	given := a.taskFlags(c)
	var status string
	choiceFlag(c, &status, "status", "its `status`", core.TaskStatuses)
	return a.recordCommand(c, 0, a.taskIDs, func(ctx context.Context, id string, _ []string) error {
		return a.updateTask(ctx, id, service.TaskChange{
			Title: changed(c, "title"), Objective: changed(c, "objective"), Scope: changed(c, "scope"), Status: status,
			AcceptanceCriteria: given.AcceptanceCriteria, VerificationCommands: given.VerificationCommands, Dependencies: given.Dependencies,
		})
	})
}

func (a *app) updateTask(ctx context.Context, id string, change service.TaskChange) error {
	task, err := a.svc.UpdateTask(ctx, id, change)
	if err == nil {
		defer a.noteIfIdle(ctx, task.RunID)
	}
	return a.showTask(task, err)
}

func (a *app) showTask(t *core.Task, err error) error {
	if err != nil {
		return err
	}
	return a.show(object{"task": t}, func() string {
		return facts(
			"Task", t.ID, "Title", t.Title, "Status", string(t.Status), "Reason", t.Reason, "Run", t.RunID, "Agent", t.AssignedTo,
			"Objective", t.Objective, "Scope", t.Scope, "Depends on", strings.Join(t.Dependencies, ", "),
			"Criteria", strings.Join(t.Criteria, "\n"), "Checks", strings.Join(t.Checks, "\n"),
			"Summary", t.CompletionSummary, "Verdict", string(t.Verdict), "Report", t.VerificationReport,
		)
	})
}
