package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/term"
	"routa/internal/workflow"
)

// shelf is the workspace that the command names, or else the current folder.
func shelf(c *cobra.Command) service.Shelf {
	if id, _ := c.Flags().GetString("workspace-id"); strings.TrimSpace(id) != "" { // a command that lacks the flag has not been given it
		return service.Shelf{WorkspaceID: strings.TrimSpace(id)}
	}
	return service.Shelf{Dir: "."}
}

func (a *app) workflowCommands() *cobra.Command {
	get := &cobra.Command{Use: "get ID", Short: "Print a workflow's YAML", Example: "  routa workflow get parallel-review > review.yaml"}
	update := &cobra.Command{Use: "update ID FILE", Short: "Keep a workflow in the database, instead of any with its id", Example: "  routa workflow update review review.yaml"}
	remove := &cobra.Command{Use: "delete ID", Short: "Remove a workflow from the database, with the schedule of its trigger", Example: "  routa workflow delete review"}
	trigger := &cobra.Command{Use: "trigger ID", Short: "Queue a workflow for a server, as a background task", Example: `  routa workflow trigger implement-review --payload "Add CSV export"`}
	payload := payloadFlag(trigger)
	for _, c := range []*cobra.Command{get, update, remove, trigger} {
		a.workspaceFlag(c)
	}
	return group("workflow", "Run fixed steps of specialists, from a YAML file",
		a.workflowRunCommand(), a.workflowValidateCommand(), a.workflowListCommand(), a.workflowCreateCommand(), a.workflowHistoryCommand(),
		a.recordCommand(get, 0, a.workflowIDs, func(ctx context.Context, id string, _ []string) error {
			found, err := a.svc.Workflow(ctx, shelf(get), id)
			if found.YAMLContent == "" {
				return err
			}
			return a.show(object{"workflow": found}, func() string { return term.Safe(found.YAMLContent) })
		}),
		a.recordCommand(update, 1, a.workflowIDs, func(_ context.Context, id string, args []string) error {
			if len(args) == 0 {
				return usagef("give the workflow's file after its id")
			}
			return a.saveWorkflow(update, id, args[0], true)
		}),
		a.deleteCommand(remove, a.workflowIDs, func(ctx context.Context, id string) error { return a.svc.DeleteWorkflow(ctx, shelf(remove), id) }),
		a.recordCommand(trigger, 0, a.workflowIDs, func(_ context.Context, id string, _ []string) error {
			text, err := textOrStdin(*payload)
			if err != nil {
				return err
			}
			return a.queueTask(trigger, service.NewBackgroundTask{WorkflowID: id, Prompt: text})
		}),
	)
}

func payloadFlag(c *cobra.Command) *string {
	payload := c.Flags().StringP("payload", "p", "", "the `text` for ${trigger.payload}; - reads it from stdin")
	c.Flags().StringVar(payload, "trigger-payload", "", "the same as --payload `text`")
	return payload
}

// readWorkflow reads a file or, if there is none of that name, the workflow with that id.
func (a *app) readWorkflow(ctx context.Context, name string) (workflow.Definition, error) {
	library, err := a.svc.Library(ctx, service.Shelf{Dir: "."})
	if err != nil {
		return workflow.Definition{}, err
	}
	if info, err := os.Stat(name); name != "-" && !workflow.IsFile(name) && !strings.Contains(name, "/") && (err != nil || info.IsDir()) {
		return library.Find(name)
	}
	text, err := readText(name)
	if err != nil {
		return workflow.Definition{}, err
	}
	return library.Define(cmp.Or(workflow.IDOf(name), "-"), name, text)
}

func (a *app) workflowRunCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "run FILE", Short: "Run a workflow's file, or the one with that id, in the foreground", Args: cobra.ExactArgs(1),
		Example: "  routa workflow run implement-review --payload \"Add CSV export\"\n  routa workflow run release.yaml --var version=1.4",
	}
	payload, options := payloadFlag(c), optionFlags(c)
	base := c.Flags().String("base", "", "the `ref` to start from (default HEAD)")
	variables := c.Flags().StringArray("var", nil, "a variable's `name=value`, instead of the file's; may be repeated")
	cobra.CheckErr(c.Flags().MarkHidden("yes")) // starting it is the approval
	return a.databaseCommand(c, func(ctx context.Context, args []string) (err error) {
		request := service.NewRun{Dir: ".", Base: *base}
		if request.Options, err = options(); err != nil {
			return err
		}
		found, err := a.readWorkflow(ctx, args[0])
		if err != nil {
			return err
		}
		for _, setting := range *variables {
			name, value, hasValue := strings.Cut(setting, "=")
			if _, declared := found.Variables[core.TitleKey(name)]; !declared || !hasValue {
				return usagef("--var takes name=value for one of the workflow's variables, not %q", core.Clip(setting, 80))
			}
			found.Variables[core.TitleKey(name)] = value
		}
		if request.Prompt, err = textOrStdin(*payload); err != nil {
			return err
		}
		if err := orchestrator.RequireConfinement(request.Options, a.interactive()); err != nil {
			return err
		}
		state, err := a.svc.StartWorkflow(ctx, request, found)
		if err != nil {
			return err
		}
		return a.carry(ctx, &state.Run, 0)
	})
}

func (a *app) workflowValidateCommand() *cobra.Command {
	c := &cobra.Command{Use: "validate FILE", Short: "Check a workflow's keys, specialists and references; - reads stdin", Example: "  routa workflow validate review.yaml", Args: cobra.ExactArgs(1)}
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		found, err := a.readWorkflow(ctx, args[0])
		if found.Error != "" && a.json {
			return errors.Join(err, a.printJSON(object{"valid": false, "error": found.Error, "errors": []string{found.Error}}))
		}
		if err != nil {
			return err
		}
		return a.show(object{"valid": true, "errors": []string{}, "workflow": found.Workflow}, func() string {
			return term.Safe(found.Name) + " is valid.\n\n" + tableOf("STEP SPECIALIST GROUP ON_FAILURE IF", func(s core.Step) []string {
				return []string{term.Brief(s.Name, 60), term.Brief(s.Specialist, 40), term.Brief(cmp.Or(s.Group, "-"), 40), string(s.OnFailure), term.Brief(cmp.Or(s.If, "-"), 80)}
			})(found.Steps)
		})
	})
}

func (a *app) workflowListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the workflows that this repository sees", Example: "  routa workflow list", Args: cobra.NoArgs}
	a.workspaceFlag(c)
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		workflows, err := a.svc.Workflows(ctx, shelf(c))
		if err != nil {
			return err
		}
		return showPage(a, "workflows", workflows, "", tableOf("WORKFLOW STEPS SOURCE NAME", func(d workflow.Definition) []string {
			name := term.Brief(d.Name, 80)
			if d.Error != "" {
				name = term.Bad.Render(term.Brief(d.Error, 300))
			}
			return []string{term.Brief(d.ID, 80), fmt.Sprint(len(d.Steps)), d.Source, name}
		}))
	})
}

func (a *app) workflowCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create FILE", Aliases: []string{"add"}, Short: "Keep a workflow in the database, and put its trigger's schedule into force", Args: cobra.ExactArgs(1),
		Example: "  routa workflow create nightly.yaml",
	}
	id := c.Flags().String("id", "", "its `id` (default: the file's name)")
	a.workspaceFlag(c)
	return a.databaseCommand(c, func(_ context.Context, args []string) error {
		return a.saveWorkflow(c, cmp.Or(*id, workflow.IDOf(args[0])), args[0], false)
	})
}

func (a *app) saveWorkflow(c *cobra.Command, id, file string, replace bool) error {
	text, err := readText(file)
	if err != nil {
		return err
	}
	saved, schedules, err := a.svc.SaveWorkflow(c.Context(), shelf(c), id, text, replace)
	if err != nil {
		return err
	}
	return a.queueing(c.Context(), len(schedules) > 0, func() error {
		return a.show(object{"workflow": saved, "schedules": append([]*core.Schedule{}, schedules...)}, func() string {
			pairs := []string{"Workflow", saved.ID, "Name", saved.Name}
			for _, schedule := range schedules {
				pairs = append(pairs, "Schedule", schedule.ID, "Next", nextTimes(schedule))
			}
			return facts(pairs...)
		})
	})
}

func (a *app) workflowHistoryCommand() *cobra.Command {
	c := &cobra.Command{Use: "history [ID]", Aliases: []string{"runs"}, Short: "List the runs of one workflow, or of all, newest first", Example: "  routa workflow history parallel-review"}
	f := pageFlags(c, "status", core.JobStatuses)
	c.Args = cobra.MaximumNArgs(1)
	return a.listCommand(c, f, func(ctx context.Context, f service.Filter) error {
		f.OriginID = c.Flags().Arg(0)
		runs, next, err := a.svc.WorkflowRuns(ctx, f)
		if err != nil {
			return err
		}
		return showPage(a, "workflowRuns", runs, next, tableOf("RUN STATUS STEPS STARTED WORKFLOW PAYLOAD", func(r *core.WorkflowRun) []string {
			return []string{r.ID, term.Status(r.Status), fmt.Sprintf("%d/%d", r.CompletedSteps, r.TotalSteps), localTime(r.CreatedAt), term.Brief(r.WorkflowID, 60), term.Brief(r.TriggerPayload, 60)}
		}))
	})
}

func (a *app) workflowIDs(c *cobra.Command, prefix string) []cobra.Completion {
	workflows, _ := a.svc.Workflows(c.Context(), shelf(c))
	return offer(workflows, prefix, func(d workflow.Definition) (string, string) { return d.ID, d.Name })
}
