package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/mcp"
	"routa/internal/orchestrator"
	"routa/internal/term"
)

func (a *app) gcCommand() *cobra.Command {
	c := &cobra.Command{Use: "gc", Short: "Free the disk that idle runs' checkouts take; their work is saved first", Example: "  routa gc", Args: cobra.NoArgs}
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		collected, err := orchestrator.Collect(ctx, a.svc)
		if err != nil {
			return err
		}
		caches, bytes, err := a.svc.RemoveUnusedCaches(ctx)
		if err != nil {
			return err
		}
		collected.Removed, collected.FreedBytes = collected.Removed+caches, collected.FreedBytes+bytes
		return a.show(collected, func() string {
			freed := fmt.Sprintf("Checkouts removed: %d, which freed %s.", collected.Removed, humanize.Bytes(uint64(max(0, collected.FreedBytes))))
			return term.Safe(strings.Join(append([]string{freed}, collected.Kept...), "\nKept ")) + "\n"
		})
	})
}

func (a *app) versionCommand() *cobra.Command {
	c := &cobra.Command{Use: "version", Short: "Print Routa's version", Example: "  routa version", Args: cobra.NoArgs}
	return a.command(c, func(context.Context, []string) error { return a.showVersion() })
}

func (a *app) showVersion() error {
	return a.show(object{"version": core.Version}, func() string { return "routa version " + core.Version + "\n" })
}

const bridgeCommandName = "mcp-bridge"

func (a *app) bridgeCommand() *cobra.Command {
	return a.command(&cobra.Command{Use: bridgeCommandName, Hidden: true}, untilSignal(func(ctx context.Context) error {
		return mcp.Bridge(ctx, os.Stdin, os.Stdout, os.Getenv("ROUTA_MCP_URL"), os.Getenv("ROUTA_MCP_TOKEN"))
	}))
}
