package mcp

import (
	"context"
	"fmt"

	"routa/internal/core"
	"routa/internal/service"
)

func noteTools(svc *service.Service) []tool {
	type edit struct {
		NoteID  string `json:"noteId"`
		Content string `json:"content"`
	}
	write := func(ctx context.Context, edit service.NoteEdit) (any, error) {
		note, saved, err := svc.WriteNote(ctx, edit)
		switch {
		case err != nil:
			return nil, err
		case saved != nil:
			return saved, nil
		case edit.Mode == service.ReplaceNote && note.Content != core.Storable(edit.Content):
			return object{"noteId": note.ID, "merged": service.MergedHint}, nil
		}
		return object{"noteId": note.ID}, nil
	}
	return []tool{
		define("list_notes", "List the run's notes.", func(ctx context.Context, in paging) (any, error) {
			notes, _, err := svc.Notes(ctx, service.Filter{}, false)
			if err != nil {
				return nil, err
			}
			return page(notes, in, func(n *core.Note) object { return object{"id": n.ID, "noteId": n.ID, "title": n.Title, "type": n.Type} })
		}),

		define("read_note", "Read a note. The plan is the note spec.", func(ctx context.Context, in struct {
			NoteID string `json:"noteId"`
			paging
		}) (any, error) {
			note, err := svc.Note(ctx, service.NoteKey{ID: in.NoteID})
			if err != nil {
				return nil, err
			}
			if in.Offset < 0 || in.Offset > len(note.Content) {
				return nil, core.Errorf(core.Invalid, "offset must be from 0 to %d. Call read_note again without it", len(note.Content))
			}
			if caller, ok := service.CallerOf(ctx); ok && in.Offset == 0 {
				if err := caller.Saw(ctx, note); err != nil {
					return nil, err
				}
			}
			from := core.RuneStart(note.Content, in.Offset)
			to := core.RuneStart(note.Content, min(from+maxReplyBytes, len(note.Content)))
			reply := object{"noteId": note.ID, "title": note.Title, "content": note.Content[from:to]}
			if to < len(note.Content) {
				reply["nextOffset"], reply["more"] = to, fmt.Sprintf("%d more bytes; call again with offset %d", len(note.Content)-to, to)
			}
			return reply, nil
		}),

		define("create_note", "Create a note that all agents can read.", func(ctx context.Context, in struct {
			Title   string `json:"title"`
			Content string `json:"content,omitempty"`
			NoteID  string `json:"noteId,omitempty"`
			Type    string `json:"type,omitempty"`
		}) (any, error) {
			return write(ctx, service.NoteEdit{Key: service.NoteKey{ID: in.NoteID}, Mode: service.CreateNote, Title: in.Title, Content: in.Content, Type: in.Type})
		}),

		define("append_to_note", "Add text to the end of a note.", func(ctx context.Context, in edit) (any, error) {
			return write(ctx, service.NoteEdit{Key: service.NoteKey{ID: in.NoteID}, Mode: service.AppendNote, Content: in.Content})
		}),

		define("set_note_content", "Replace a note's text. In the note spec, @@@task blocks become tasks.", func(ctx context.Context, in edit) (any, error) {
			return write(ctx, service.NoteEdit{Key: service.NoteKey{ID: in.NoteID}, Mode: service.ReplaceNote, Content: in.Content})
		}),
	}
}
