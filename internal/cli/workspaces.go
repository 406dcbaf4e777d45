package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) workspaceCommands() *cobra.Command {
	update := func(c *cobra.Command, further int, change func(args []string) service.WorkspaceChange) *cobra.Command {
		return a.workspaceCommand(c, further, func(ctx context.Context, id string, args []string) error {
			_, err := a.svc.UpdateWorkspace(ctx, id, change(args))
			return err
		})
	}
	setStatus := func(c *cobra.Command, status core.WorkspaceStatus) *cobra.Command {
		return update(c, 0, func([]string) service.WorkspaceChange { return service.WorkspaceChange{Status: string(status)} })
	}
	get := &cobra.Command{Use: "get [ID]", Short: "Show a workspace and its codebases", Example: "  routa workspace get"}
	rename := &cobra.Command{Use: "rename [ID] TITLE", Short: "Rename a workspace", Example: `  routa workspace rename "Billing"`}
	remove := &cobra.Command{Use: "delete ID", Short: "Delete a workspace's runs, tasks and notes; its repositories and their branches stay", Example: "  routa workspace delete w7d2m4qa5xkc"}
	c := group("workspace", "Group repositories, with their runs and notes",
		a.workspaceListCommand(), a.workspaceCreateCommand(), a.workspaceImportCommand(),
		a.workspaceCommand(get, 0, func(context.Context, string, []string) error { return nil }),
		update(rename, 1, func(args []string) service.WorkspaceChange { return service.WorkspaceChange{Title: &args[0]} }),
		setStatus(&cobra.Command{Use: "archive [ID]", Short: "Close a workspace to new work", Example: "  routa workspace archive"}, core.WorkspaceArchived),
		setStatus(&cobra.Command{Use: "unarchive [ID]", Short: "Open a workspace again", Example: "  routa workspace unarchive"}, core.WorkspaceActive),
		a.deleteCommand(remove, a.workspaceIDs, func(ctx context.Context, id string) error { return a.svc.DeleteWorkspace(ctx, id) }),
	)
	c.AddCommand(a.codebaseCommands()...)
	return c
}

// workspaceCommand completes a command that ends by showing a workspace. That is its first argument,
// or else the current repository's; it takes this many arguments after that.
func (a *app) workspaceCommand(c *cobra.Command, further int, do func(ctx context.Context, id string, args []string) error) *cobra.Command {
	id := c.Flags().String("id", "", "the workspace's `id` (default: this repository's)")
	c.Flags().StringVar(id, "workspace-id", "", "another name for --id")
	c.Args = cobra.RangeArgs(further, further+1)
	a.completeID(c, a.workspaceIDs)
	return a.databaseCommand(c, func(ctx context.Context, args []string) (err error) {
		switch {
		case len(args) > further && *id != "":
			return usagef("name the workspace once: as an argument, or with --id")
		case len(args) > further:
			*id, args = args[0], args[1:]
		case *id == "":
			if *id, err = a.currentWorkspace(ctx); err != nil {
				return err
			}
		}
		*id = strings.TrimSpace(*id)
		if err := do(ctx, *id, args); err != nil {
			return err
		}
		return a.showWorkspace(ctx, *id)
	})
}

func (a *app) workspaceListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List workspaces", Example: "  routa workspace list --status active"}
	f := pageFlags(c, "status", core.WorkspaceStatuses)
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		workspaces, next, err := a.svc.Workspaces(ctx, *f)
		if err != nil {
			return err
		}
		return showPage(a, "workspaces", workspaces, next, tableOf("WORKSPACE STATUS CREATED TITLE", func(w *core.Workspace) []string {
			return []string{w.ID, string(w.Status), localTime(w.CreatedAt), term.Brief(w.Title, 80)}
		}))
	})
}

func (a *app) workspaceCreateCommand() *cobra.Command {
	c := &cobra.Command{Use: "create TITLE", Short: "Make a workspace with no codebase", Example: `  routa workspace create "Billing"`, Args: cobra.MaximumNArgs(1)}
	title := c.Flags().String("title", "", "its `title`, instead of the argument")
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		if (len(args) == 0) == (*title == "") {
			return usagef("give the title once: as an argument, or with --title")
		}
		workspace, err := a.svc.CreateWorkspace(ctx, service.NewWorkspace{Title: cmp.Or(*title, strings.Join(args, ""))})
		if err != nil {
			return err
		}
		return a.showWorkspace(ctx, workspace.ID)
	})
}

func (a *app) codebaseCommands() []*cobra.Command {
	add := &cobra.Command{Use: "add-codebase [ID] PATH", Short: "Add a git repository to a workspace: its folder or, on Postgres, its remote's URL", Example: "  routa workspace add-codebase ../api --branch main"}
	var request service.NewCodebase
	add.Flags().StringVar(&request.Branch, "branch", "", "the `branch` from which the API starts runs (default HEAD)")
	add.Flags().StringVar(&request.Label, "label", "", "its `name` (default: the folder's)")
	add.Flags().BoolVar(&request.IsDefault, "default", false, "make it the default")
	choose := &cobra.Command{Use: "default-codebase [ID] CODEBASE", Short: "Choose where the API starts a run that names no codebase", Example: "  routa workspace default-codebase c5n2r7ye4jzt"}
	remove := &cobra.Command{Use: "remove-codebase [ID] CODEBASE", Short: "Take a repository out of a workspace; its files stay", Example: "  routa workspace remove-codebase c5n2r7ye4jzt"}
	commands := []*cobra.Command{
		a.workspaceCommand(add, 1, func(ctx context.Context, id string, args []string) (err error) {
			if service.IsRemote(args[0]) {
				request.SourceURL = args[0]
			} else {
				request.RepoPath, err = filepath.Abs(args[0])
			}
			if err == nil {
				_, err = a.svc.AddCodebase(ctx, id, request)
			}
			return err
		}),
		a.workspaceCommand(choose, 1, func(ctx context.Context, id string, args []string) error {
			_, err := a.svc.UpdateCodebase(ctx, id, args[0], service.CodebaseChange{IsDefault: true})
			return err
		}),
		a.workspaceCommand(remove, 1, func(ctx context.Context, id string, args []string) error {
			return a.svc.RemoveCodebase(ctx, id, args[0])
		}),
	}
	add.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return commands
}

func (a *app) showWorkspace(ctx context.Context, id string) error {
	workspace, err := a.svc.Workspace(ctx, id)
	if err != nil {
		return err
	}
	codebases, err := a.svc.Codebases(ctx, id)
	if err != nil {
		return err
	}
	return a.show(object{"workspace": workspace, "codebases": codebases}, func() string {
		text := facts("Workspace", workspace.ID, "Title", workspace.Title, "Status", string(workspace.Status)) + "\n"
		if len(codebases) == 0 {
			return text + "It has no codebase. Add one with: routa workspace add-codebase " + workspace.ID + " PATH\n"
		}
		return text + tableOf("CODEBASE DEFAULT LABEL BRANCH PATH", func(c *core.Codebase) []string {
			return []string{c.ID, yesNo(c.IsDefault), term.Brief(c.Label, 40), term.Brief(cmp.Or(c.Branch, "-"), 40), term.Safe(c.Location())}
		})(codebases)
	})
}
