package cli

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   `routa -p "goal"`,
		Short: "Routa turns a goal into a verified git branch, with a team of the coding agents that you have.",
		Example: `  routa demo                    watch a whole run, with scripted agents
  routa -p "Add CSV export"     plan it, ask for your approval, build it
  routa --spec plan.md --yes    build your own spec, unattended
  routa diff && routa apply     read the result, and merge it`,
		SilenceUsage: true, SilenceErrors: true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON alone on stdout, and progress on stderr")
	a.addMainJob(root)
	root.Args = onlyCommands
	root.SetFlagErrorFunc(explainFlag)
	root.SetUsageFunc(usage)

	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Steer a run:", []*cobra.Command{a.demoCommand(), a.chatCommand(), a.approveCommand(), a.replyCommand(), a.resumeCommand(), a.cancelCommand()}},
		{"See and take its work:", []*cobra.Command{a.statusCommand(), a.logsCommand(), a.diffCommand(), a.reportCommand(), a.applyCommand(), a.pullRequestCommand()}},
		{"Work while nobody watches:", []*cobra.Command{a.backgroundCommands(), a.scheduleCommands(), a.workflowCommands()}},
		{"Records:", []*cobra.Command{
			a.runCommands(), a.specCommands(), a.taskCommands(), a.agentCommands(), a.noteCommands(), a.workspaceCommands(), a.specialistCommands(),
		}},
		{"For editors and assistants:", []*cobra.Command{a.acpCommand(), a.mcpCommand()}},
		{"This machine:", []*cobra.Command{a.serverCommand(), a.workerCommand(), a.openCommand(), a.tokenCommand(), a.providerCommands(), a.doctorCommand(), a.gcCommand(), a.versionCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, command := range section.commands {
			command.GroupID = section.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(a.bridgeCommand(), a.demoAgentCommand())
	return root
}

func (a *app) addMainJob(root *cobra.Command) {
	var request service.NewRun
	var specFile string
	flags := root.Flags()
	flags.StringVarP(&request.Prompt, "prompt", "p", "", "the `goal`, or the URL of a GitHub issue; - reads it from stdin")
	flags.StringVar(&specFile, "spec", "", "start from your own spec in this `file`")
	flags.StringVar(&request.Specialist, "specialist", "", "the `id` of who leads; developer works alone (default routa)")
	flags.StringVar(&request.Base, "base", "", "the `ref` to start from (default HEAD)")
	flags.StringVar(&request.WorkspaceID, "workspace-id", "", "work in the workspace with this `id`, such as an imported one (default: this repository)")
	version := flags.BoolP("version", "v", false, "print Routa's version")
	options := optionFlags(root)
	a.completeFlag(root, "workspace-id", a.workspaceIDs)
	a.completeFlag(root, "specialist", a.specialistIDs)
	a.completeFlag(root, "provider", a.providerIDs)

	a.command(root, func(ctx context.Context, _ []string) (err error) {
		switch {
		case flags.NFlag() == 0:
			return root.Help()
		case *version:
			return a.showVersion()
		case strings.TrimSpace(request.Prompt) == "" && specFile == "":
			return usagef(`a run needs a goal: routa -p "your goal"`)
		}
		if err := checkGoal(root, request.Prompt); err != nil {
			return err
		}
		if request.Options, err = options(); err != nil {
			return err
		}
		if request.Prompt, err = textOrStdin(request.Prompt); err != nil {
			return err
		}
		if specFile != "" {
			if request.Spec, err = readText(specFile); err != nil {
				return err
			}
			if err := core.Require("the spec in "+specFile, request.Spec, core.MaxTextBytes); err != nil {
				return err
			}
		}
		if err := orchestrator.RequireConfinement(request.Options, a.interactive()); err != nil {
			return err
		}
		if err := a.open(ctx); err != nil {
			return err
		}
		if request.WorkspaceID == "" {
			request.Dir = "."
		}
		state, err := a.svc.StartRun(ctx, request)
		if err != nil {
			return err
		}
		return a.carry(ctx, &state.Run, 0)
	})
}

// optionFlags adds the flags of a command that may carry a run.
func optionFlags(c *cobra.Command) func() (core.Options, error) {
	var options core.Options
	flags := c.Flags()
	flags.BoolVarP(&options.AutoApprove, "yes", "y", false, "approve the plan, and revisions that only add to it or change its Setup")
	flags.StringVar(&options.Provider, "provider", "", "the `name` of the coding agent to use (default: the first one installed)")
	flags.IntVar(&options.Parallel, "parallel", 0, "at most `N` agents at work at once (default: limits.parallel)")
	budget := flags.Float64("budget", 0, "pause once the reported cost reaches this many `USD`; 0 for no bound")
	flags.BoolVar(&options.NoSandbox, "no-sandbox", false, "let agents and checks do all that you can")
	return func() (core.Options, error) {
		if flags.Changed("budget") {
			options.Budget = budget
		}
		if flags.Changed("parallel") && options.Parallel < 1 {
			return options, usagef("--parallel must be at least 1")
		}
		if err := options.Check(); err != nil {
			return options, usagef("--%w", err)
		}
		return options, nil
	}
}

// usage is cobra's own, without the "[=true|false]" that pflag puts after every switch.
func usage(c *cobra.Command) error {
	const values = "[=true|false]"
	out := c.OutOrStderr()
	var text strings.Builder
	c.SetOut(&text)
	defer c.SetOut(out)
	if err := new(cobra.Command).UsageFunc()(c); err != nil {
		return err
	}
	_, err := io.WriteString(out, strings.ReplaceAll(text.String(), values, strings.Repeat(" ", len(values))))
	return err
}
