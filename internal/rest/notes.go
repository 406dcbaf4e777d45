package rest

import (
	"cmp"
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

// ByNote is a request about one note.
type ByNote struct {
	WorkspaceID string `path:"workspaceId"`
	NoteID      string `path:"noteId"`
	RunID       string `query:"runId" doc:"Without it: the workspace's own note, or else that of the latest run which has one"`
}

func (in ByNote) key() service.NoteKey {
	return service.NoteKey{WorkspaceID: in.WorkspaceID, RunID: in.RunID, ID: in.NoteID}
}

type (
	noteRequest struct {
		service.Place
		NoteID string `json:"noteId,omitempty" doc:"A new one if empty"`
		ID     string `json:"id,omitempty" doc:"Another name for noteId"`
		NoteChange
	}
	// NoteChange holds the fields of a note that are to change.
	NoteChange struct {
		Title   string  `json:"title,omitempty" doc:"A new note needs one"`
		Content *string `json:"content,omitempty" doc:"Without it, the text stays"`
		Type    string  `json:"type,omitempty"`
		MadeFrom
	}
	// MadeFrom is the part of a request that makes its text a change to an earlier one.
	MadeFrom struct {
		Version string `json:"version,omitempty" doc:"The version of the note that content was made from. What others wrote since is then kept; without it, content replaces the text"`
	}
	noteText struct {
		Content string `json:"content"`
		Title   string `json:"title,omitempty"`
		Type    string `json:"type,omitempty"`
		MadeFrom
	}
	noteBody struct {
		Note *core.Note         `json:"note"`
		Plan *service.SavedPlan `json:"plan,omitempty" doc:"What was read from a run's spec"`
	}
	noteList struct {
		Notes []*core.Note `json:"notes"`
		More
	}
)

func (t noteText) change() NoteChange { return NoteChange{t.Title, &t.Content, t.Type, t.MadeFrom} }

func (a *api) noteRoutes() {
	write := func(ctx context.Context, key service.NoteKey, mode service.NoteMode, change NoteChange) (noteBody, error) {
		note, plan, err := a.svc.WriteNote(ctx, service.NoteEdit{
			Key: key, Mode: mode, Title: change.Title, Type: change.Type, Version: change.Version,
			Content: *cmp.Or(change.Content, new("")), KeepContent: change.Content == nil,
		})
		return noteBody{note, plan}, err
	}
	type edit struct {
		ByNote
		Body noteText
	}

	route(a, "GET /notes", "listNotes", "List notes", func(ctx context.Context, in *struct {
		Scope
		Type string `query:"type"`
		Paging
	}) (noteList, error) {
		notes, next, err := a.svc.Notes(ctx, Listing{in.Scope, in.Type, in.Paging}.filter(), true)
		return noteList{notes, More{next}}, err
	})
	route(a, "POST /notes", "createNote", "Create or replace a note of a workspace, or of a run", func(ctx context.Context, in *posted[noteRequest]) (noteBody, error) {
		key := service.NoteKey{WorkspaceID: in.Body.WorkspaceID, RunID: in.Body.RunID, ID: cmp.Or(in.Body.NoteID, in.Body.ID)}
		return write(ctx, key, service.PutNote, in.Body.NoteChange)
	})
	route(a, "GET /notes/{workspaceId}/{noteId}", "getNote", "Get a note", func(ctx context.Context, in *ByNote) (noteBody, error) {
		note, err := a.svc.Note(ctx, in.key())
		return noteBody{Note: note}, err
	})
	route(a, "PUT /notes/{workspaceId}/{noteId}", "putNote", "Replace a note's text, or create it", func(ctx context.Context, in *edit) (noteBody, error) {
		return write(ctx, in.key(), service.SetNote, in.Body.change())
	})
	route(a, "PATCH /notes/{workspaceId}/{noteId}", "updateNote", "Change a note", func(ctx context.Context, in *struct {
		ByNote
		Body NoteChange
	}) (noteBody, error) {
		return write(ctx, in.key(), service.ReplaceNote, in.Body)
	})
	route(a, "POST /notes/{workspaceId}/{noteId}/append", "appendToNote", "Add text to the end of a note", func(ctx context.Context, in *edit) (noteBody, error) {
		return write(ctx, in.key(), service.AppendNote, in.Body.change())
	})
	route(a, "DELETE /notes/{workspaceId}/{noteId}", "deleteNote", "Delete a note", func(ctx context.Context, in *ByNote) (deleted, error) {
		return deleted{true}, a.svc.DeleteNote(ctx, in.key())
	})
}
