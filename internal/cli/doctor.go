package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"routa/internal/config"
	"routa/internal/orchestrator"
	"routa/internal/service"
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
		if a.interactive() {
			fmt.Fprintln(a.progress(), term.Faint.Render("Starting each installed agent…"))
		}
		badFiles, err := a.badFiles(ctx)
		if err != nil {
			return err
		}
		findings := append(orchestrator.Diagnose(ctx, a.svc, tools), badFiles...)
		healthy := !slices.ContainsFunc(findings, func(f orchestrator.Finding) bool { return !f.OK && !f.Skipped })
		err = a.show(object{"ok": healthy, "checks": findings}, func() string { return findingsTable(findings) })
		if err == nil && !healthy {
			return exitFailed
		}
		return err
	})
}

// badFiles finds what a run in this folder could not read: its repository's config, and specialists.
func (a *app) badFiles(ctx context.Context) (findings []orchestrator.Finding, err error) {
	root, _ := service.RepositoryOf(ctx, ".") // outside one, there are still the user's specialists
	if root != "" {
		if _, err := config.LoadRepository(root); err != nil {
			findings = append(findings, orchestrator.Finding{Name: "repository", Detail: err.Error()})
		}
	}
	catalog, err := a.svc.Catalog(ctx, root)
	for _, problem := range catalog.Problems {
		findings = append(findings, orchestrator.Finding{Name: "specialist", Detail: problem})
	}
	return findings, err
}

func findingsTable(findings []orchestrator.Finding) string {
	noProvider := slices.ContainsFunc(findings, func(f orchestrator.Finding) bool { return f.Name == "provider" && !f.OK })
	var rows [][]string
	for _, f := range findings {
		result := term.Bad.Render("FAILED")
		switch {
		case f.OK:
			result = term.Good.Render("ok")
		case f.Skipped && noProvider: // that finding says what to install
			continue
		case f.Skipped:
			result = term.Faint.Render("-")
		}
		rows = append(rows, []string{term.Safe(f.Name), result, term.Indent("    ", f.Detail)[4:]})
	}
	return term.Table([]string{"TEST", "RESULT", "DETAIL"}, rows)
}
