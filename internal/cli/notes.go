package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) noteCommands() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the notes of a workspace, or of a run", Example: "  routa note list --type general"}
	remove := &cobra.Command{Use: "delete ID", Short: "Delete a note", Example: "  routa note delete style"}
	a.placeFlags(remove)
	c := group("note", "Read and write the notes that you share with agents",
		a.listCommand(list, pageFlags(list, "type", core.NoteTypes), func(ctx context.Context, f service.Filter) error {
			notes, next, err := a.svc.Notes(ctx, f, a.json)
			if err != nil {
				return err
			}
			return showPage(a, "notes", notes, next, tableOf("NOTE TYPE RUN UPDATED TITLE", func(n *core.Note) []string {
				return []string{term.Safe(n.ID), string(n.Type), cmp.Or(n.RunID, "-"), localTime(n.UpdatedAt), term.Brief(n.Title, 80)}
			}))
		}),
		a.noteGetCommand(), a.noteCreateCommand(),
		a.noteEditCommand(service.SetNote, &cobra.Command{
			Use: "put ID [TEXT]", Aliases: []string{"set", "update"}, Short: "Replace a note's text, or create it",
			Example: "  routa note put style \"Tabs, not spaces\"\n  routa note put spec --file plan.md",
		}),
		a.noteEditCommand(service.AppendNote, &cobra.Command{Use: "append ID [TEXT]", Short: "Add text to the end of a note", Example: "  git log -5 | routa note append history -"}),
		a.deleteCommand(remove, a.noteIDs, func(ctx context.Context, id string) error {
			key, err := a.noteKey(remove, id)
			if err != nil {
				return err
			}
			return a.svc.DeleteNote(ctx, key)
		}),
	)
	c.Long = c.Short + ".\n\nWithout --run, an id means the workspace's own note, or else that of the latest run which has one."
	return c
}

func (a *app) noteKey(c *cobra.Command, id string) (service.NoteKey, error) {
	at, err := a.place(c)
	return service.NoteKey{WorkspaceID: at.WorkspaceID, RunID: at.RunID, ID: id}, err
}

func (a *app) noteGetCommand() *cobra.Command {
	c := &cobra.Command{Use: "get ID", Short: "Print a note's text", Example: "  routa note get spec > plan.md"}
	a.placeFlags(c)
	return a.recordCommand(c, 0, a.noteIDs, func(ctx context.Context, id string, _ []string) error {
		key, err := a.noteKey(c, id)
		if err != nil {
			return err
		}
		note, err := a.svc.Note(ctx, key)
		if err != nil {
			return err
		}
		if !a.json && !term.IsTerminal(os.Stdout) { // byte for byte, so that it can be put back
			_, err := io.WriteString(os.Stdout, note.Content)
			return err
		}
		return a.show(object{"note": note}, func() string { return term.Indent("", note.Content) + "\n" })
	})
}

func (a *app) noteCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create [ID] --title TITLE", Short: "Add a note to the workspace, or to a run", Args: cobra.MaximumNArgs(1),
		Example: `  routa note create style --title "House style" --content "Tabs, not spaces"`,
	}
	id := c.Flags().String("id", "", "its `id`, instead of the argument (default: a random one)")
	write := a.noteFlags(c, service.CreateNote)
	required(c, "title")
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		return write(ctx, cmp.Or(*id, strings.Join(args, "")), nil)
	})
}

func (a *app) noteEditCommand(mode service.NoteMode, c *cobra.Command) *cobra.Command {
	return a.recordCommand(c, 1, a.noteIDs, a.noteFlags(c, mode))
}

// noteFlags adds the flags of a command that writes a note, and returns its work.
func (a *app) noteFlags(c *cobra.Command, mode service.NoteMode) func(ctx context.Context, id string, args []string) error {
	edit := service.NoteEdit{Mode: mode}
	c.Flags().StringVar(&edit.Title, "title", "", "its `title`")
	c.Flags().String("content", "", "the `text`; - reads it from stdin")
	file := c.Flags().String("file", "", "read the text from this `file`")
	choiceFlag(c, &edit.Type, "type", "its `type`", core.NoteTypes)
	a.placeFlags(c)

	return func(ctx context.Context, id string, texts []string) (err error) {
		if content := changed(c, "content"); content != nil {
			texts = append(texts, *content)
		}
		switch {
		case len(texts) == 1 && *file == "":
			edit.Content, err = textOrStdin(texts[0])
		case len(texts) == 0 && *file != "":
			edit.Content, err = readText(*file)
			edit.Content = strings.TrimPrefix(edit.Content, "\uFEFF")
		case len(texts) > 0 || mode != service.CreateNote:
			err = usagef("give the text once: as an argument, as - for stdin, with --content or with --file")
		}
		if err != nil {
			return err
		}
		if edit.Key, err = a.noteKey(c, id); err != nil {
			return err
		}
		note, plan, err := a.svc.WriteNote(ctx, edit)
		if err != nil {
			return err
		}
		defer a.noteIfIdle(ctx, note.RunID)
		return a.showSaved(note, plan)
	}
}

func (a *app) showSaved(note *core.Note, plan *service.SavedPlan) error {
	result, text := object{"note": note}, fmt.Sprintf("Saved note %s.\n", note.ID)
	if note.RunID != "" {
		text = fmt.Sprintf("Saved note %s of run %s.\n", note.ID, note.RunID)
	}
	switch {
	case plan == nil:
	case plan.Revision != nil:
		result["plan"], text = plan, fmt.Sprintf("This is a revision of the approved spec, and waits for your approval. Read it with: routa status %s\n", note.RunID)
	default:
		result["plan"] = plan
		for _, warning := range plan.Warnings {
			text += "warning: " + warning + "\n"
		}
	}
	return a.show(result, func() string { return term.Safe(text) })
}
