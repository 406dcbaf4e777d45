package service

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"routa/internal/core"
	"routa/internal/store"
)

// NoteKey names a note. An agent gives only the id: it reaches the notes of its run, and can read its workspace's.
type NoteKey = store.NoteKey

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
