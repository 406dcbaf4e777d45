package service

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"routa/internal/core"
	"routa/internal/crdt"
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
	KeepContent    bool // for a change of title or type alone
	// Version is the one that Content was made from. Only the difference is applied, so what others
	// wrote since is kept. Without one Content replaces the text. Routa knows an agent's by itself.
	Version string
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
func (s *Service) WriteNote(ctx context.Context, edit NoteEdit) (*core.Note, *SavedPlan, error) {
	note, saved, err := s.writeNote(ctx, edit)
	if err != nil {
		return nil, nil, err
	}
	return note.Note, saved, nil
}

func (s *Service) writeNote(ctx context.Context, edit NoteEdit) (note *openNote, saved *SavedPlan, err error) {
	edit.Key = scoped(ctx, edit.Key)
	// A spec is looked for, since a new one in no run would hide that of the run, and change no plan.
	if (edit.Mode == CreateNote || edit.Mode == PutNote) && edit.Key.ID != core.SpecNoteID {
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
		if note, _, err = edit.apply(ctx, tx, nil, nil); err != nil {
			return err
		}
		return announceOwnNote(ctx, tx, note.Note)
	})
	return note, saved, err
}

// putOwnNote stores a text of Routa's own in a note that is in no run.
func putOwnNote(ctx context.Context, tx *store.Tx, note *core.Note) error {
	return errors.Join(tx.PutNote(ctx, note), announceOwnNote(ctx, tx, note))
}

func announceOwnNote(ctx context.Context, tx *store.Tx, note *core.Note) error {
	return tx.AppendEvents(ctx, core.Event{Type: core.NoteUpdated, WorkspaceID: note.WorkspaceID, Data: noteData(note)})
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
	e.Content, e.Version = core.Storable(e.Content), strings.TrimSpace(e.Version)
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

// target returns the note that the edit is for, with the edit's title and type.
func (e NoteEdit) target(ctx context.Context, tx *store.Tx, state *core.State) (note *openNote, isNew bool, err error) {
	switch note, err = e.open(ctx, tx.Reader, state); {
	case err != nil:
		return nil, false, err
	case note == nil && (e.Mode == ReplaceNote || e.Mode == AppendNote):
		return nil, false, noSuchNote(ctx, e.Key.ID)
	case note == nil:
		if e.Mode == SetNote {
			e.Title = cmp.Or(core.OneLine(e.Title), e.Key.ID)
		}
		if err := core.Require("title", e.Title, core.MaxTitleBytes); err != nil {
			return nil, false, err
		}
		record := core.Record{ID: e.Key.ID, WorkspaceID: e.Key.WorkspaceID, RunID: e.Key.RunID}
		note, isNew = &openNote{Note: &core.Note{Record: record, Type: core.GeneralNote}, doc: crdt.New(e.Content)}, true
	case e.Mode == CreateNote && note.Content != "":
		return nil, false, core.Errorf(core.Conflict, "The note %q exists already. Choose another noteId, or replace or append to its content", e.Key.ID)
	}
	if !e.isSpec() {
		note.Title, note.Type = cmp.Or(core.OneLine(e.Title), note.Title), cmp.Or(core.NoteType(e.Type), note.Type)
	}
	return note, isNew, nil
}

// apply merges the edit into its note and stores that. The author is nil for the user, and the state for a note in no run.
func (e NoteEdit) apply(ctx context.Context, tx *store.Tx, state *core.State, author *core.Agent) (note *openNote, saved *SavedPlan, err error) {
	note, isNew, err := e.target(ctx, tx, state)
	if err != nil {
		return nil, nil, err
	}
	seen := crdt.Version(e.Version)
	if author != nil {
		if seen, err = seenBy(ctx, tx, e.Key, state, author); err != nil {
			return nil, nil, err
		}
	}
	base, text, before := seen, e.Content, note.doc.Text()
	if e.KeepContent {
		base, text = "", before
	} else if e.Mode == AppendNote && before != "" {
		text = strings.TrimRight(before, "\r\n") + "\n\n" + e.Content
	}
	if isNew || e.Mode == CreateNote || e.Mode == AppendNote {
		base = ""
	}
	merged, err := note.write(ctx, base, text)
	if err == nil && e.isSpec() {
		saved, err = e.saveSpecNote(note, state, author, before, text, merged)
	}
	if err != nil {
		return nil, nil, err
	}
	if !note.held {
		if note.Content, note.Version = merged, string(note.doc.Version()); merged == text && (e.Mode != AppendNote || seen == note.base) {
			note.written = note.doc.Version() // a shorter name for it
		}
	}
	if err := tx.PutNoteHistory(ctx, note.Note, note.doc); err != nil || author == nil {
		return note, saved, err
	}
	switch {
	case e.Mode != AppendNote || seen == note.base:
		seen = note.written
	case seen != "" && note.written != note.base: // it knows its own addition, and no more than before
		seen = seen.With(note.written)
	}
	return note, saved, tx.PutSeenVersion(ctx, e.Key, author.ID, seen)
}

func (e NoteEdit) applyInRun(ctx context.Context, tx *store.Tx, state *core.State, author *core.Agent) (note *openNote, saved *SavedPlan, err error) {
	if note, saved, err = e.apply(ctx, tx, state, author); err != nil {
		return nil, nil, err
	}
	authorID := ""
	if author != nil {
		authorID = author.ID
	}
	state.Emit(core.NoteUpdated, authorID, noteData(note.Note))
	return note, saved, nil
}
