package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) workspaceImportCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "import OWNER/REPO[@REF]", Short: "Make a workspace of a repository on GitHub, with no clone",
		Example: "  routa workspace import acme/billing\n  routa workspace import https://github.com/acme/billing/tree/next",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
	}
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		codebase, err := a.svc.ImportWorkspace(ctx, service.GitHubSource{URL: args[0]})
		if err != nil {
			return err
		}
		if err := a.showWorkspace(ctx, codebase.WorkspaceID); err != nil {
			return err
		}
		_, err = fmt.Fprintf(a.progress(), "\nStart a run on it with: routa --workspace-id %s -p \"your goal\"\n", codebase.WorkspaceID)
		return err
	})
}

func (a *app) pullRequestCommand() *cobra.Command {
	c := &cobra.Command{Use: "pr [RUN]", Short: "Push a completed run, and open or update its pull request on GitHub", Example: "  routa pr\n  routa pr --draft --base release"}
	var request service.NewPullRequest
	c.Flags().StringVar(&request.Base, "base", "", "the `branch` to merge into (default: the one that the run started from)")
	c.Flags().BoolVar(&request.Draft, "draft", false, "open it as a draft")
	c.Flags().BoolVar(&request.Force, "force", false, "propose a run that is not verified")
	return a.runCommand(c, 0, func(ctx context.Context, run *core.Run, _ []string) error {
		pull, err := a.svc.OpenPullRequest(ctx, run.ID, request)
		if err != nil {
			return err
		}
		return a.show(object{"pullRequest": pull}, func() string { return term.Safe(pull.Summary() + "\n" + pull.URL + "\n") })
	})
}
