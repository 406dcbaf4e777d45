package service

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"routa/internal/core"
	"routa/internal/store"
)

// NoteKey names a note. An agent gives only the id: it reaches the notes of its run, and can read its workspace's.
type NoteKey = store.NoteKey

// NoteMode says how an edit meets the note that is there.
type NoteMode int

const (
	CreateNote  NoteMode = iota // there must be none
	ReplaceNote                 // there must be one
	AppendNote                  // there must be one
	PutNote                     // either
	SetNote                     // either; a new one is titled by its id
)

// NoteEdit is one write to a note. An empty title or type keeps the note's own.
type NoteEdit struct {
	Key            NoteKey
	Mode           NoteMode
	Title, Content string
	Type           string
}

func scoped(ctx context.Context, key NoteKey) NoteKey {
	if caller, ok := CallerOf(ctx); ok {
		key.WorkspaceID, key.RunID = caller.WorkspaceID, caller.RunID
	}
	if key.ID = strings.TrimSpace(key.ID); strings.EqualFold(key.ID, core.SpecNoteID) {
		key.ID = core.SpecNoteID
	}
	return key
}

func noSuchNote(ctx context.Context, id string) error {
	next := "List them with: routa note list"
	if _, isAgent := CallerOf(ctx); isAgent {
		next = "Call list_notes for their ids, or create_note"
	}
	return core.Errorf(core.NotFound, "There is no note %q here. %s", core.Clip(id, 80), next)
}

// locate completes a key with no run. It means the workspace's own note, or else that of the latest run which has one.
func (s *Service) locate(ctx context.Context, key NoteKey) (NoteKey, error) {
	if key = scoped(ctx, key); key.RunID != "" {
		return key, nil
	}
	var err error
	key.RunID, err = s.store.NoteOwner(ctx, key.WorkspaceID, key.ID)
	return key, err
}

// Note returns a note of a run, or else the workspace's own note with that id.
func (s *Service) Note(ctx context.Context, key NoteKey) (*core.Note, error) {
	key, err := s.locate(ctx, key)
	if err != nil {
		return nil, err
	}
	note, err := s.store.Note(ctx, key)
	if note == nil && err == nil && key.RunID != "" {
		key.RunID = ""
		note, err = s.store.Note(ctx, key)
	}
	if note == nil && err == nil {
		err = noSuchNote(ctx, key.ID)
	}
	return note, err
}

// Notes lists notes; for an agent, those of its run. Filter.Status is their type.
func (s *Service) Notes(ctx context.Context, f Filter, withContent bool) (notes []*core.Note, next string, err error) {
	if _, isAgent := CallerOf(ctx); isAgent {
		caller, err := agentCaller(ctx)
		if err != nil {
			return nil, "", err
		}
		f.WorkspaceID, f.RunID = caller.WorkspaceID, caller.RunID
	}
	if err := checkFilter(&f, "type", core.NoteTypes); err != nil {
		return nil, "", err
	}
	return s.store.Notes(ctx, f, withContent)
}

// WriteNote is the one way in which anyone changes a note. For a run's spec it also says what was read from it.
func (s *Service) WriteNote(ctx context.Context, edit NoteEdit) (note *core.Note, saved *SavedPlan, err error) {
	edit.Key = scoped(ctx, edit.Key)
	if edit.Mode == CreateNote || edit.Mode == PutNote {
		edit.Key.ID = cmp.Or(edit.Key.ID, store.NewID())
	} else if edit.Key, err = s.locate(ctx, edit.Key); err != nil {
		return nil, nil, err
	}
	if err := edit.check(); err != nil {
		return nil, nil, err
	}
	inRun := func(tx *store.Tx, state *core.State, author *core.Agent) error {
		if err := requireRunIn(state, edit.Key.WorkspaceID); err != nil {
			return err
		}
		note, saved, err = edit.applyInRun(ctx, tx, state, author)
		return err
	}

	if _, isAgent := CallerOf(ctx); isAgent {
		err = s.act(ctx, inRun)
		return note, saved, err
	}
	err = s.write(ctx, func(tx *store.Tx) error {
		if err := requireActive(ctx, tx, edit.Key.WorkspaceID); err != nil {
			return err
		}
		if edit.Key.RunID != "" {
			if _, err := tx.Lease(ctx, edit.Key.RunID); err != nil {
				return inField("runId", err)
			}
			_, err := tx.UpdateState(ctx, edit.Key.RunID, 0, func(state *core.State) error { return inRun(tx, state, nil) })
			return err
		}
		if note, _, err = edit.read(ctx, tx); err != nil {
			return err
		}
		return putOwnNote(ctx, tx, note)
	})
	if err == nil && note.RunID != "" && note.ID == core.SpecNoteID { // a revision is held apart from it
		note, err = s.Note(ctx, edit.Key)
	}
	return note, saved, err
}

// putOwnNote stores a note that is in no run.
func putOwnNote(ctx context.Context, tx *store.Tx, note *core.Note) error {
	return errors.Join(tx.PutNote(ctx, note), tx.AppendEvents(ctx, core.Event{Type: core.NoteUpdated, WorkspaceID: note.WorkspaceID, Data: noteData(note)}))
}

// DeleteNote removes a note, unless a run needs it as its spec or for a task.
func (s *Service) DeleteNote(ctx context.Context, key NoteKey) error {
	key, err := s.locate(ctx, key)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *store.Tx) error {
		if _, err := store.Workspaces.Lock(ctx, tx, key.WorkspaceID); err != nil {
			return err
		}
		note, err := tx.Note(ctx, key)
		switch {
		case note == nil:
			return cmp.Or(err, noSuchNote(ctx, key.ID))
		case key.RunID == "":
			return errors.Join(tx.DeleteNote(ctx, key), tx.AppendEvents(ctx, core.Event{Type: core.NoteDeleted, WorkspaceID: key.WorkspaceID, Data: noteData(note)}))
		}
		_, err = tx.UpdateState(ctx, key.RunID, 0, func(state *core.State) error {
			if key.ID == core.SpecNoteID || state.Tasks.Last(func(t *core.Task) bool { return t.NoteID() == key.ID }) != nil {
				return core.Errorf(core.Conflict, "Run %s needs the note %s. Change it with: routa note put %[2]s --run %[1]s", key.RunID, key.ID)
			}
			state.Emit(core.NoteDeleted, "", noteData(note))
			return tx.DeleteNote(ctx, key)
		})
		return err
	})
}

func noteData(note *core.Note) core.Data {
	return core.Data{"noteId": note.ID, "title": note.Title, "type": string(note.Type)}
}

func (e *NoteEdit) check() (err error) {
	e.Content = core.Storable(e.Content)
	if e.Type != "" {
		kind, err := core.OneOf("type", e.Type, core.NoteTypes)
		if err != nil {
			return err
		}
		e.Type = string(kind)
	}
	if e.Key.ID == "." || e.Key.ID == ".." || strings.ContainsFunc(core.Storable(e.Key.ID), func(r rune) bool {
		return r == '/' || r == unicode.ReplacementChar || unicode.IsSpace(r) || unicode.IsControl(r)
	}) {
		return core.Errorf(core.Invalid, "noteId must be a name with no blank, slash or control character")
	}
	return errors.Join(
		core.Require("noteId", e.Key.ID, 200), core.CheckSize("title", e.Title, core.MaxTitleBytes), core.CheckSize("content", e.Content, core.MaxTextBytes),
	)
}

// read returns the note as the edit leaves it, and the text that it had before.
func (e NoteEdit) read(ctx context.Context, tx *store.Tx) (note *core.Note, before string, err error) {
	switch note, err = tx.Note(ctx, e.Key); {
	case err != nil:
		return nil, "", err
	case note == nil && (e.Mode == ReplaceNote || e.Mode == AppendNote):
		return nil, "", noSuchNote(ctx, e.Key.ID)
	case note == nil:
		if e.Mode == SetNote {
			e.Title = cmp.Or(core.OneLine(e.Title), e.Key.ID)
		}
		if err := core.Require("title", e.Title, core.MaxTitleBytes); err != nil {
			return nil, "", err
		}
		note = &core.Note{Record: core.Record{ID: e.Key.ID, WorkspaceID: e.Key.WorkspaceID, RunID: e.Key.RunID}, Type: core.GeneralNote}
	case e.Mode == CreateNote && note.Content != "":
		return nil, "", core.Errorf(core.Conflict, "The note %q exists already. Choose another noteId, or replace or append to its content", e.Key.ID)
	}
	before, note.Title = note.Content, cmp.Or(core.OneLine(e.Title), note.Title)
	note.Type = cmp.Or(core.NoteType(e.Type), note.Type)
	note.Content, err = e.appliedTo(before)
	return note, before, err
}

func (e NoteEdit) appliedTo(text string) (string, error) {
	if e.Mode != AppendNote || text == "" {
		return e.Content, nil
	}
	text = strings.TrimRight(text, "\r\n") + "\n\n" + e.Content
	return text, core.CheckSize("the note with this content", text, core.MaxTextBytes)
}

func (e NoteEdit) applyInRun(ctx context.Context, tx *store.Tx, state *core.State, author *core.Agent) (note *core.Note, saved *SavedPlan, err error) {
	note, before, err := e.read(ctx, tx)
	if err != nil {
		return nil, nil, err
	}
	// An append goes on from a held revision, which it would otherwise withdraw.
	proposed, err := e.appliedTo(state.Run.Proposed(before))
	switch isLead := author == nil || author.ID == state.Run.LeadID; {
	case note.ID != core.SpecNoteID:
		err = tx.PutNote(ctx, note)
	case err != nil:
	case e.Mode == AppendNote && sameMeaning(before, note.Content):
		state.Remark(note.Content, proposed)
	case isLead:
		saved, err = saveSpec(state, author, proposed)
	default:
		err = core.Errorf(core.Forbidden, "Only the run's lead agent changes the spec. Call append_to_note on your task's note, or say it with report_to_parent")
	}
	if err != nil {
		return nil, nil, err
	}
	authorID := ""
	if author != nil {
		authorID = author.ID
	}
	state.Emit(core.NoteUpdated, authorID, noteData(note))
	return note, saved, nil
}
