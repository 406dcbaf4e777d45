package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// recordCommand completes a command about one record, whose id is its first argument or --id. After
// that it takes at most this many arguments.
func (a *app) recordCommand(c *cobra.Command, further int, ids completer, do func(ctx context.Context, id string, args []string) error) *cobra.Command {
	id := c.Flags().String("id", "", "the `id`, instead of the first argument")
	c.Args = cobra.MaximumNArgs(further + 1)
	a.completeID(c, ids)
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		if *id == "" && len(args) > 0 {
			*id, args = args[0], args[1:]
		}
		switch *id = strings.TrimSpace(*id); {
		case *id == "":
			return usagef("give the id: as an argument, or with --id")
		case len(args) > further:
			return usagef("give the id once: as an argument, or with --id")
		}
		return do(ctx, *id, args)
	})
}

// deleteCommand is a recordCommand that removes its record.
func (a *app) deleteCommand(c *cobra.Command, ids completer, remove func(ctx context.Context, id string) error) *cobra.Command {
	return a.recordCommand(c, 0, ids, func(ctx context.Context, id string, _ []string) error {
		if err := remove(ctx, id); err != nil {
			return err
		}
		return a.showDeleted(c.Parent().Name(), id)
	})
}

func (a *app) showDeleted(noun, id string) error {
	return a.show(object{"deleted": true}, func() string { return fmt.Sprintf("Removed %s %s.\n", noun, term.Safe(id)) })
}

// placeFlags adds --workspace-id and --run. With neither, the place is the current repository's workspace.
func (a *app) placeFlags(c *cobra.Command) {
	c.Flags().String("workspace-id", "", "the workspace's `id` (default: this repository's)")
	c.Flags().String("run", "", "the `run`: its id or a unique prefix")
	a.completeFlag(c, "workspace-id", a.workspaceIDs)
	a.completeFlag(c, "run", a.runIDs)
}

// namedPlace reads placeFlags, and is empty if neither was given.
func (a *app) namedPlace(c *cobra.Command) (at service.Place, err error) {
	at.WorkspaceID, _ = c.Flags().GetString("workspace-id") // a command that lacks a flag has not been given it
	at.RunID, _ = c.Flags().GetString("run")
	if at.WorkspaceID = strings.TrimSpace(at.WorkspaceID); at.WorkspaceID != "" {
		_, err = a.svc.Workspace(c.Context(), at.WorkspaceID)
	}
	if err != nil || at.RunID == "" {
		return at, err
	}
	run, err := a.svc.FindRun(c.Context(), ".", at.RunID)
	if err != nil {
		return at, err
	}
	if at.WorkspaceID != "" && at.WorkspaceID != run.WorkspaceID {
		return at, usagef("run %s is not in workspace %s. Leave --workspace-id out", run.ID, at.WorkspaceID)
	}
	return service.Place{WorkspaceID: run.WorkspaceID, RunID: run.ID}, nil
}

// place is namedPlace, or else the current repository's workspace.
func (a *app) place(c *cobra.Command) (service.Place, error) {
	at, err := a.namedPlace(c)
	if err == nil && at.WorkspaceID == "" {
		at.WorkspaceID, err = a.currentWorkspace(c.Context())
	}
	return at, err
}

func (a *app) currentWorkspace(ctx context.Context) (string, error) {
	codebase, err := a.svc.CodebaseOf(ctx, ".")
	if err != nil && core.CodeOf(err) == core.Invalid {
		return "", fmt.Errorf("%w\nOr name a workspace from: routa workspace list", err)
	}
	if err != nil {
		return "", err
	}
	return codebase.WorkspaceID, nil
}

// pageFlags adds the flags of a list. Its records are told apart by one of these values of a field.
func pageFlags[S ~string](c *cobra.Command, field string, values []S) *service.Filter {
	var f service.Filter
	c.Args, c.ValidArgsFunction = cobra.NoArgs, cobra.NoFileCompletions
	if field != "" {
		choiceFlag(c, &f.Status, field, "list only those of this `"+field+"`", values)
	}
	c.Flags().IntVar(&f.Limit, "limit", 0, "list at most `N`")
	c.Flags().StringVar(&f.Cursor, "cursor", "", "go on from this `cursor`, which the page before gave")
	return &f
}

// listCommand completes a command that lists the records of a place.
func (a *app) listCommand(c *cobra.Command, f *service.Filter, list func(context.Context, service.Filter) error) *cobra.Command {
	a.placeFlags(c)
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		at, err := a.place(c)
		if err != nil {
			return err
		}
		f.WorkspaceID, f.RunID = at.WorkspaceID, at.RunID
		return list(ctx, *f)
	})
}

// showPage prints a list under its plural, or as a table, and says how to get more.
func showPage[T any](a *app, plural string, records []T, next string, table func([]T) string) error {
	page := object{plural: records}
	if next != "" {
		page["nextCursor"] = next
	}
	return a.show(page, func() string {
		switch {
		case len(records) == 0:
			return "There are no " + plural + ".\n"
		case next != "":
			return table(records) + term.Faint.Render("For more, add: --cursor "+term.Safe(next)) + "\n"
		}
		return table(records)
	})
}

// tableOf makes a table with a row for each record.
func tableOf[T any](header string, row func(T) []string) func([]T) string {
	return func(records []T) string {
		rows := make([][]string, len(records))
		for i, record := range records {
			rows[i] = row(record)
		}
		return term.Table(strings.Fields(header), rows)
	}
}

// facts words pairs of a label and its text, one under the other, without the empty ones.
func facts(pairs ...string) string {
	const margin = "              "
	var b strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		if label, text := pairs[i], pairs[i+1]; strings.TrimSpace(text) != "" {
			b.WriteString(term.Faint.Render(label) + term.Indent(margin, text)[len(label):] + "\n")
		}
	}
	return b.String()
}

func localTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// changed returns a flag's text, or nil if it was not given.
func changed(c *cobra.Command, name string) *string {
	if !c.Flags().Changed(name) {
		return nil
	}
	return new(c.Flags().Lookup(name).Value.String())
}

func required(c *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(c.MarkFlagRequired(flag))
	}
}

// noteIfIdle tells the user if what they changed in a run waits for a process to carry it.
func (a *app) noteIfIdle(ctx context.Context, runID string) {
	if runID == "" {
		return
	}
	if view, err := a.svc.View(ctx, runID); err == nil && view.Run.Status.Working() && !view.Hosted {
		fmt.Fprintln(a.stderr, term.Safe(view.Run.Reason))
	}
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}
