package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/mcp"
	"routa/internal/orchestrator"
	"routa/internal/term"
)

func (a *app) doctorCommand() *cobra.Command {
	c := &cobra.Command{Use: "doctor", Short: "Test git, the sandbox and each installed agent; it spends no tokens", Example: "  routa doctor", Args: cobra.NoArgs}
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		tools, stop, err := a.serveTools()
		if err != nil {
			return err
		}
		defer stop()
		findings := orchestrator.Diagnose(ctx, a.svc, tools)
		healthy := !slices.ContainsFunc(findings, func(f orchestrator.Finding) bool { return !f.OK && !f.Skipped })

		err = a.show(object{"ok": healthy, "checks": findings}, func() string {
			rows := make([][]string, len(findings))
			for i, f := range findings {
				result := term.Bad.Render("FAILED")
				if f.OK {
					result = term.Good.Render("ok")
				} else if f.Skipped {
					result = term.Faint.Render("-")
				}
				rows[i] = []string{term.Safe(f.Name), result, term.Indent("    ", f.Detail)[4:]}
			}
			return term.Table([]string{"TEST", "RESULT", "DETAIL"}, rows)
		})
		if err == nil && !healthy {
			return exitFailed
		}
		return err
	})
}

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
