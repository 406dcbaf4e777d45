package store

import (
	"cmp"
	"context"
	"fmt"

	"routa/internal/core"
	"routa/internal/crdt"
)

// ByRouta stands in the place of an agent's id where Routa itself writes a note.
const ByRouta = ""

// NoteHistory returns a note with its edits, or nil if there is none.
func (r Reader) NoteHistory(ctx context.Context, key NoteKey) (*core.Note, *crdt.Doc, error) {
	var note core.Note
	var history []byte
	found, err := r.row(ctx, append(noteFields(&note), &history), "SELECT "+noteColumns+", "+noteText+", history FROM notes"+whereNote, key.args()...)
	if !found || err != nil {
		return nil, nil, err
	}
	doc, err := crdt.Decode(history, crdt.Version(note.Version), note.Content)
	if err != nil {
		return nil, nil, failed(fmt.Errorf("the history of note %s: %w", key.ID, err))
	}
	return &note, doc, nil
}

// PutNoteHistory stores a note whose content is the text of its version in doc.
func (tx *Tx) PutNoteHistory(ctx context.Context, note *core.Note, doc *crdt.Doc) error {
	doc.Compact(crdt.Version(note.Version))
	history, err := doc.Encode(crdt.Version(note.Version))
	if err != nil {
		return err
	}
	note.Title, note.UpdatedAt = core.Storable(note.Title), tx.Now
	_, err = tx.row(ctx, []any{(*instant)(&note.CreatedAt)},
		"INSERT INTO notes ("+noteColumns+", "+noteText+`, history) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (workspace_id, run_id, id) DO UPDATE SET type = $4, title = $5, updated_at = $7, content = $8, version = $9, history = $10
		RETURNING created_at`,
		note.WorkspaceID, note.RunID, note.ID, note.Type, note.Title, tx.nextPosition(), tx.Now.UnixNano(), note.Content, note.Version, history)
	return err
}

// PutNote stores a text of Routa's own. In the note of a run's task it keeps what others have
// written since Routa last did; any other note gets exactly this text.
func (tx *Tx) PutNote(ctx context.Context, note *core.Note) error {
	key, text := NoteKey{note.WorkspaceID, note.RunID, note.ID}, core.Storable(note.Content)
	old, doc, err := tx.NoteHistory(ctx, key)
	if err != nil {
		return err
	}
	if old == nil {
		doc = crdt.New(text)
	}
	version := doc.Version()
	switch {
	case note.Type == core.TaskNote && note.RunID != "":
		if old != nil {
			if version, err = tx.mergeTaskText(ctx, key, doc, text); err != nil {
				return err
			}
		}
		note.Content, note.Version = doc.Text(), string(doc.Version())
		if err := tx.PutSeenVersion(ctx, key, ByRouta, version); err != nil {
			return err
		}
		return tx.PutNoteHistory(ctx, note, doc)
	case doc.Text() != text: // an approved revision is in the history already
		if version, err = doc.Write(crdt.Version(old.Version), text); err != nil {
			return err
		}
	}
	note.Content, note.Version = text, string(version)
	return tx.PutNoteHistory(ctx, note, doc)
}

func (tx *Tx) mergeTaskText(ctx context.Context, key NoteKey, doc *crdt.Doc, text string) (crdt.Version, error) {
	seen, err := tx.SeenVersion(ctx, key, ByRouta)
	if err != nil {
		return "", err
	}
	if written, err := doc.Write(cmp.Or(seen, doc.Version()), text); err == nil {
		return written, nil
	}
	_, err = doc.Write(doc.Version(), text+"\n\n"+doc.Text()) // so much was written since that it cannot be told from Routa's
	return seen, err
}

// SeenVersion returns the version of a run's note that an agent last saw, or "".
func (r Reader) SeenVersion(ctx context.Context, key NoteKey, agentID string) (version crdt.Version, err error) {
	_, err = r.row(ctx, []any{&version}, "SELECT version FROM note_readers WHERE run_id = $1 AND note_id = $2 AND agent_id = $3", key.RunID, key.ID, agentID)
	return version, err
}

// PutSeenVersion remembers what SeenVersion returns.
func (tx *Tx) PutSeenVersion(ctx context.Context, key NoteKey, agentID string, version crdt.Version) error {
	return tx.exec(ctx, `INSERT INTO note_readers (run_id, note_id, agent_id, version) VALUES ($1, $2, $3, $4)
		ON CONFLICT (run_id, note_id, agent_id) DO UPDATE SET version = $4`, key.RunID, key.ID, agentID, string(version))
}
