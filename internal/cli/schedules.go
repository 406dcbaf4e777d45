package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) scheduleCommands() *cobra.Command {
	onSchedule := func(verb, short string, do func(ctx context.Context, id string) error) *cobra.Command {
		c := &cobra.Command{Use: verb + " ID", Short: short, Example: "  routa schedule " + verb + " k3v9a2xq7m4d"}
		return a.recordCommand(c, 0, a.scheduleIDs, func(ctx context.Context, id string, _ []string) error { return do(ctx, id) })
	}
	setEnabled := func(enabled bool) func(context.Context, string) error {
		return func(ctx context.Context, id string) error {
			return a.queueing(ctx, enabled, func() error {
				return a.showSchedule(a.svc.UpdateSchedule(ctx, id, service.ScheduleChange{Enabled: &enabled}))
			})
		}
	}
	remove := &cobra.Command{Use: "delete ID", Short: "Delete a schedule; its tasks stay", Example: "  routa schedule delete k3v9a2xq7m4d"}
	return group("schedule", "Queue a prompt or a workflow at the times of a cron expression",
		a.scheduleCreateCommand(), a.scheduleListCommand(), a.scheduleUpdateCommand(), a.scheduleHistoryCommand(),
		onSchedule("get", "Show a schedule, with its next three times", func(ctx context.Context, id string) error { return a.showSchedule(a.svc.Schedule(ctx, id)) }),
		onSchedule("enable", "Let a schedule fire again, from now on", setEnabled(true)),
		onSchedule("disable", "Keep a schedule from firing", setEnabled(false)),
		onSchedule("run", "Fire a schedule now", func(ctx context.Context, id string) error {
			return a.queueing(ctx, true, func() error { return a.showBackgroundTask(a.svc.RunSchedule(ctx, id)) })
		}),
		a.deleteCommand(remove, a.scheduleIDs, func(ctx context.Context, id string) error { return a.svc.DeleteSchedule(ctx, id) }),
	)
}

func (a *app) scheduleFlags(c *cobra.Command) *service.NewSchedule {
	var request service.NewSchedule
	flags := c.Flags()
	flags.StringVar(&request.Name, "name", "", "a few `words` that name it")
	flags.StringVar(&request.CronExpr, "cron", "", "when it fires: a five-field `expression`, or such as @daily")
	flags.StringVar(&request.Timezone, "timezone", "", "the `zone` of those times, such as Europe/Berlin (default UTC)")
	flags.StringVarP(&request.TaskPrompt, "prompt", "p", "", "the `prompt` of each task, or a workflow's payload; - reads it from stdin")
	approvalFlags(c, &request.AutoApprove)
	a.agentFlag(c, &request.AgentID)
	return &request
}

func (a *app) scheduleCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create --name NAME --cron EXPRESSION --prompt TEXT", Aliases: []string{"add"}, Short: "Add a schedule, and show its next three times", Args: cobra.NoArgs,
		Example: `  routa schedule create --name Dependencies --cron "0 9 * * MON" --timezone Europe/Berlin --prompt "Update the dependencies" --yes`,
	}
	request := a.scheduleFlags(c)
	c.Flags().StringVar(&request.WorkflowID, "workflow", "", "run the workflow with this `id`")
	a.completeFlag(c, "workflow", a.workflowIDs)
	a.workspaceFlag(c)
	required(c, "name", "cron")
	c.MarkFlagsOneRequired("prompt", "workflow")
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		at, err := a.place(c)
		if err != nil {
			return err
		}
		request.WorkspaceID = at.WorkspaceID
		if request.TaskPrompt, err = textOrStdin(request.TaskPrompt); err != nil {
			return err
		}
		return a.queueing(ctx, true, func() error { return a.showSchedule(a.svc.CreateSchedule(ctx, *request)) })
	})
}

func (a *app) scheduleUpdateCommand() *cobra.Command {
	c := &cobra.Command{Use: "update ID", Short: "Change a schedule", Example: `  routa schedule update k3v9a2xq7m4d --cron "0 6 * * 1-5"`}
	given := a.scheduleFlags(c)
	return a.recordCommand(c, 0, a.scheduleIDs, func(ctx context.Context, id string, _ []string) (err error) {
		change := service.ScheduleChange{
			Name: changed(c, "name"), CronExpr: changed(c, "cron"), Timezone: changed(c, "timezone"), TaskPrompt: changed(c, "prompt"), AgentID: changed(c, "agent-id"),
		}
		if c.Flags().Changed("yes") || c.Flags().Changed("auto-approve") {
			change.AutoApprove = &given.AutoApprove
		}
		if change.TaskPrompt != nil {
			if *change.TaskPrompt, err = textOrStdin(*change.TaskPrompt); err != nil {
				return err
			}
		}
		return a.showSchedule(a.svc.UpdateSchedule(ctx, id, change))
	})
}

func (a *app) scheduleListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the schedules of a workspace", Example: "  routa schedule list"}
	return a.listCommand(c, pageFlags(c, "", []string{}), func(ctx context.Context, f service.Filter) error {
		schedules, next, err := a.svc.Schedules(ctx, f)
		if err != nil {
			return err
		}
		return showPage(a, "schedules", schedules, next, tableOf("SCHEDULE CRON ZONE NEXT NAME", func(s *core.Schedule) []string {
			next := "disabled"
			if s.Enabled && s.Problem != "" {
				next = term.Bad.Render("cannot run; see: routa schedule get " + s.ID)
			} else if s.Enabled {
				next = s.NextRuns[0].Format(zonedTime)
			}
			return []string{s.ID, term.Brief(s.CronExpr, 40), term.Safe(s.Timezone), next, term.Brief(s.Name, 80)}
		}))
	})
}

func (a *app) scheduleHistoryCommand() *cobra.Command {
	c := &cobra.Command{Use: "history ID", Short: "List the tasks that a schedule has made, newest first", Example: "  routa schedule history k3v9a2xq7m4d --limit 5"}
	f := pageFlags(c, "status", core.JobStatuses)
	return a.recordCommand(c, 0, a.scheduleIDs, func(ctx context.Context, id string, _ []string) error {
		if _, err := a.svc.Schedule(ctx, id); err != nil {
			return err
		}
		f.OriginID = id
		return a.listBackgroundTasks(ctx, *f)
	})
}

const zonedTime = "Mon 2006-01-02 15:04 -07:00"

func nextTimes(s *core.Schedule) string {
	var times []string
	for _, at := range s.NextRuns {
		times = append(times, at.Format(zonedTime))
	}
	return strings.Join(times, "\n")
}

func (a *app) showSchedule(s *core.Schedule, err error) error {
	if err != nil {
		return err
	}
	ifEver := func(t *time.Time) string {
		if t == nil {
			return ""
		}
		return localTime(*t)
	}
	return a.show(object{"schedule": s}, func() string {
		return facts(
			"Schedule", s.ID, "Name", s.Name, "When", s.CronExpr+" in "+s.Timezone, "Enabled", yesNo(s.Enabled), "Next", nextTimes(s), "Problem", s.Problem,
			"Last fired", ifEver(s.LastRunAt), "Last skipped", ifEver(s.LastSkippedAt), "Agent", s.AgentID, "Workflow", s.WorkflowID,
			"Auto-approve", yesNo(s.AutoApprove), "Prompt", s.TaskPrompt,
		)
	})
}

func (a *app) scheduleIDs(c *cobra.Command, prefix string) []cobra.Completion {
	var schedules []*core.Schedule
	if f, found := a.recentHere(c, prefix); found {
		schedules, _, _ = a.svc.Schedules(c.Context(), f)
	}
	return offer(schedules, prefix, func(s *core.Schedule) (string, string) { return s.ID, s.Name })
}
