package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"routa/internal/editor"
	"routa/internal/mcp"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/tui"
)

func (a *app) acpCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "acp", Short: "Be the agent of an editor, such as Zed or a JetBrains IDE, over ACP on stdio", Args: cobra.NoArgs,
		Example: "  routa acp --provider codex --budget 20",
	}
	var request service.NewRun
	c.Flags().StringVar(&request.Specialist, "specialist", "", "the `id` of who leads; developer works alone (default routa)")
	options := optionFlags(c)
	return a.databaseCommand(c, func(ctx context.Context, _ []string) (err error) {
		if request.Options, err = options(); err != nil {
			return err
		}
		allowAll := request.Options.NoSandbox && request.Options.AutoApprove
		return a.keeping(orchestrator.Options{Attended: !allowAll, Stay: tui.Waits}, func(keeper *orchestrator.Keeper) error {
			return editor.Serve(ctx, editor.Config{Service: a.svc, Keeper: keeper, NewRun: request}, os.Stdin, os.Stdout)
		})
	})
}

func (a *app) mcpCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "mcp", Short: "Let your own assistant start, follow and read runs, over MCP on stdio", Args: cobra.NoArgs,
		Example: "  claude mcp add routa -- routa mcp",
	}
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		return a.keeping(orchestrator.Options{}, func(keeper *orchestrator.Keeper) error { return mcp.ServeAssistant(ctx, a.svc, keeper) })
	})
}

// keeping hosts runs in this process while serve lasts, and then pauses them.
func (a *app) keeping(options orchestrator.Options, serve func(*orchestrator.Keeper) error) (err error) {
	outliveReader()
	var stopTools func()
	if options.Tools, stopTools, err = a.serveTools(); err != nil {
		return err
	}
	defer stopTools()
	keeper := orchestrator.NewKeeper(a.svc, options)
	defer keeper.Close()
	return serve(keeper)
}
