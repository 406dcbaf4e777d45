package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/jmoiron/sqlx"

	"routa/internal/core"
)

// NoteKey names a note. One with no RunID belongs to its workspace as a whole.
type NoteKey struct {
	WorkspaceID, RunID, ID string
}

func (k NoteKey) args() []any {
	return []any{core.Storable(k.WorkspaceID), core.Storable(k.RunID), core.Storable(k.ID)}
}

const (
	noteColumns = "workspace_id, run_id, id, type, title, created_at, updated_at"
	noteText    = "content, version"
	whereNote   = " WHERE workspace_id = $1 AND run_id = $2 AND id = $3"
)

func noteFields(n *core.Note) []any {
	return []any{&n.WorkspaceID, &n.RunID, &n.ID, &n.Type, &n.Title, (*instant)(&n.CreatedAt), (*instant)(&n.UpdatedAt), &n.Content, &n.Version}
}

// Note returns a note, or nil if there is none.
func (r Reader) Note(ctx context.Context, key NoteKey) (*core.Note, error) {
	var note core.Note
	found, err := r.row(ctx, noteFields(&note), "SELECT "+noteColumns+", "+noteText+" FROM notes"+whereNote, key.args()...)
	if !found {
		return nil, err
	}
	return &note, err
}

// NoteOwner returns the id of a workspace's newest run that has this note, or "" if the workspace itself has it, or none.
func (r Reader) NoteOwner(ctx context.Context, workspaceID, noteID string) (runID string, err error) {
	_, err = r.row(ctx, []any{&runID}, `SELECT run_id FROM notes LEFT JOIN runs ON runs.id = run_id
		WHERE notes.workspace_id = $1 AND notes.id = $2 ORDER BY run_id <> '', runs.position DESC LIMIT 1`, core.Storable(workspaceID), core.Storable(noteID))
	return runID, err
}

// Notes lists notes in the order of their creation, as Table.Page does. Filter.Status is their type.
func (r Reader) Notes(ctx context.Context, f Filter, withContent bool) (notes []*core.Note, next string, err error) {
	var where conditions
	where.equal("workspace_id", f.WorkspaceID)
	where.equal("run_id", f.RunID)
	where.equal("type", f.Status)
	where.startsWith("id", f.IDPrefix)
	if f.Cursor != "" {
		var created int64
		var rest string
		if _, err := fmt.Sscanf(f.Cursor, "%d.%s", &created, &rest); err != nil {
			return nil, "", badCursor(f.Cursor)
		}
		runID, id, _ := strings.Cut(rest, ".")
		where.add("(created_at, run_id, id) > (?, ?, ?)", created, runID, id)
	}
	content := "'', ''"
	if withContent {
		content = noteText
	}

	notes = []*core.Note{}
	query := "SELECT " + noteColumns + ", " + content + " FROM notes" + where.tail("created_at, run_id, id", f.Limit+min(f.Limit, 1))
	err = r.each(ctx, func(rows *sqlx.Rows) error {
		if f.Limit > 0 && len(notes) == f.Limit {
			last := notes[f.Limit-1]
			next = fmt.Sprintf("%d.%s.%s", last.CreatedAt.UnixNano(), last.RunID, last.ID)
			return nil
		}
		notes = append(notes, &core.Note{})
		return rows.Scan(noteFields(notes[len(notes)-1])...)
	}, query, where.args...)
	return notes, next, err
}

// DeleteNote removes a note.
func (tx *Tx) DeleteNote(ctx context.Context, key NoteKey) error {
	return tx.exec(ctx, "DELETE FROM notes"+whereNote, key.args()...)
}
