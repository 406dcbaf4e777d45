package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/jobs"
	"routa/internal/service"
	"routa/internal/term"
)

// queueing runs do with access to the job queue, of which this process works nothing. With warn, it
// then says so if no other does either.
func (a *app) queueing(ctx context.Context, warn bool, do func() error) error {
	queue, err := jobs.Open(ctx, a.svc, jobs.Options{Logger: a.logger(slog.LevelError)})
	if err != nil {
		return err
	}
	defer queue.Close()
	if err = do(); err == nil && warn && !a.svc.ServerRuns(ctx) {
		fmt.Fprintln(a.stderr, term.Warn.Render("No server is running")+" on this database, so this waits. Start one with: routa server")
	}
	return err
}

// workspaceFlag adds --workspace-id, which a.place reads.
func (a *app) workspaceFlag(c *cobra.Command) {
	c.Flags().String("workspace-id", "", "the workspace's `id` (default: this repository's)")
	a.completeFlag(c, "workspace-id", a.workspaceIDs)
}

// agentFlag adds the flag that says who does a queued prompt.
func (a *app) agentFlag(c *cobra.Command, id *string) {
	c.Flags().StringVar(id, "agent-id", "", "the `id` of a specialist or a provider (default: the coordinator)")
	a.completeFlag(c, "agent-id", func(c *cobra.Command, prefix string) []cobra.Completion {
		return append(a.specialistIDs(c, prefix), a.providerIDs(c, prefix)...)
	})
}

func (a *app) backgroundCommands() *cobra.Command {
	get := &cobra.Command{Use: "get ID", Short: "Show a background task, with its output", Example: "  routa background get k3v9a2xq7m4d"}
	cancel := &cobra.Command{Use: "cancel ID", Aliases: []string{"delete"}, Short: "End a task and its run; the work is kept", Example: "  routa background cancel k3v9a2xq7m4d"}
	retry := &cobra.Command{Use: "retry ID", Short: "Give a failed or cancelled task one more attempt", Example: "  routa background retry k3v9a2xq7m4d"}
	return group("background", "Queue prompts for a server, and see what became of them",
		a.backgroundCreateCommand(), a.backgroundListCommand(),
		a.recordCommand(get, 0, a.backgroundIDs, func(ctx context.Context, id string, _ []string) error {
			return a.showBackgroundTask(a.svc.BackgroundTask(ctx, id))
		}),
		a.recordCommand(cancel, 0, a.backgroundIDs, func(ctx context.Context, id string, _ []string) error {
			return a.queueing(ctx, false, func() error { return a.showBackgroundTask(a.svc.CancelBackgroundTask(ctx, id)) })
		}),
		a.recordCommand(retry, 0, a.backgroundIDs, func(ctx context.Context, id string, _ []string) error {
			return a.queueing(ctx, true, func() error { return a.showBackgroundTask(a.svc.RetryBackgroundTask(ctx, id)) })
		}),
	)
}

func (a *app) backgroundCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create PROMPT", Aliases: []string{"add"}, Short: "Queue a prompt, which a server makes a run of; - reads stdin", Args: cobra.MaximumNArgs(1),
		Example: "  routa background create \"Update the dependencies\" --yes\n  routa background create \"Fix the typos in docs/\" --agent-id crafter --priority low",
	}
	var request service.NewBackgroundTask
	flags := c.Flags()
	flags.StringVarP(&request.Prompt, "prompt", "p", "", "the `prompt`, instead of the argument")
	flags.StringVar(&request.Title, "title", "", "a few `words` that name it (default: the start of the prompt)")
	choiceFlag(c, &request.Priority, "priority", "its `priority` among the tasks that wait", core.Priorities)
	request.MaxAttempts = flags.Int("max-attempts", 1, "try at most `N` times, with a growing wait between")
	approvalFlags(c, &request.AutoApprove)
	a.agentFlag(c, &request.AgentID)
	a.workspaceFlag(c)
	return a.databaseCommand(c, func(ctx context.Context, args []string) (err error) {
		if (request.Prompt == "") == (len(args) == 0) {
			return usagef(`give the prompt once: routa background create "your goal"`)
		}
		if request.Prompt, err = textOrStdin(request.Prompt + strings.Join(args, "")); err != nil {
			return err
		}
		return a.queueTask(c, request)
	})
}

// approvalFlags adds --yes, also under the name that the API gives it.
func approvalFlags(c *cobra.Command, yes *bool) {
	c.Flags().BoolVarP(yes, "yes", "y", false, "approve each plan, which otherwise waits for you")
	c.Flags().BoolVar(yes, "auto-approve", false, "the same as --yes")
}

func (a *app) queueTask(c *cobra.Command, request service.NewBackgroundTask) error {
	at, err := a.place(c)
	if err != nil {
		return err
	}
	request.WorkspaceID = at.WorkspaceID
	return a.queueing(c.Context(), true, func() error { return a.showBackgroundTask(a.svc.CreateBackgroundTask(c.Context(), request)) })
}

func (a *app) backgroundListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List background tasks, newest first", Example: "  routa background list --status failed"}
	return a.listCommand(c, pageFlags(c, "status", core.JobStatuses), a.listBackgroundTasks)
}

func (a *app) listBackgroundTasks(ctx context.Context, f service.Filter) error {
	tasks, next, err := a.svc.BackgroundTasks(ctx, f)
	if err != nil {
		return err
	}
	return showPage(a, "tasks", tasks, next, tableOf("TASK STATUS PRIORITY QUEUED RUN TITLE", func(t *core.BackgroundTask) []string {
		status := term.Status(t.Status)
		if t.WaitsFor != "" {
			status = term.Warn.Render("WAITS FOR YOU")
		}
		return []string{t.ID, status, string(t.Priority), localTime(t.CreatedAt), cmp.Or(t.RunID, "-"), term.Brief(t.Title, 120)}
	}))
}

func (a *app) showBackgroundTask(t *core.BackgroundTask, err error) error {
	if err != nil {
		return err
	}
	return a.show(object{"task": t}, func() string {
		waits, next := "", ""
		if t.WaitsFor != "" {
			waits = t.WaitsFor + "\nSee it with: routa status " + t.RunID
		}
		if !t.RetryAt.IsZero() {
			next = localTime(t.RetryAt)
		}
		return facts(
			"Task", t.ID, "Title", t.Title, "Status", string(t.Status), "Waits", waits, "Priority", string(t.Priority), "Agent", t.AgentID, "Workflow", t.WorkflowID,
			"Schedule", t.ScheduleID, "Attempts", fmt.Sprintf("%d of %d", t.Attempts, t.MaxAttempts), "Next attempt", next, "Run", t.RunID,
			"Error", t.ErrorMessage, "Output", t.TaskOutput,
		)
	})
}

func (a *app) backgroundIDs(c *cobra.Command, prefix string) []cobra.Completion {
	var tasks []*core.BackgroundTask
	if f, found := a.recentHere(c, prefix); found {
		tasks, _, _ = a.svc.BackgroundTasks(c.Context(), f)
	}
	return offer(tasks, prefix, func(t *core.BackgroundTask) (string, string) { return t.ID, t.Title })
}
