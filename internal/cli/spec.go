package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) specCommands() *cobra.Command {
	check := &cobra.Command{Use: "check FILE", Short: "Show what Routa reads from a spec; - reads stdin", Example: "  routa spec check plan.md", Args: cobra.ExactArgs(1)}
	return group("spec", "Check a spec", a.command(check, func(_ context.Context, args []string) error {
		text, err := readText(args[0])
		if err != nil {
			return err
		}
		plan, problems := service.CheckSpec(text)
		tasks, errors := []object{}, []string{}
		for _, task := range plan.Tasks {
			tasks = append(tasks, object{"title": task.Title, "dependsOn": task.DependsOn, "checks": task.Checks, "manualSteps": task.ManualSteps})
		}
		for _, problem := range problems {
			errors = append(errors, problem.String())
		}

		err = a.show(object{
			"tasks": tasks, "setup": plan.Terms.Setup, "verificationPlan": plan.Terms.Checks, "acceptanceCriteria": plan.Terms.Criteria,
			"warnings": plan.Warnings, "errors": errors,
		}, func() string {
			if len(plan.Tasks) == 0 {
				return "The spec has no task. Put each between a line @@@task and a line @@@.\n" + term.Plan(plan)
			}
			return term.Plan(plan)
		})
		for _, problem := range errors {
			fmt.Fprintln(a.stderr, term.Bad.Render("error:"), term.Safe(args[0]+": "+problem))
		}
		if err == nil && len(errors) > 0 {
			return exitFailed
		}
		return err
	}))
}
