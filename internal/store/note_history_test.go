package store_test

import (
	"testing"

	"routa/internal/core"
	"routa/internal/store"
	"routa/internal/store/storetest"
)

func TestANoteFromBeforeHistoriesOpensWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		s, key, text := open(t, db), store.NoteKey{WorkspaceID: "w", ID: "old"}, "Old 🎉\r\ntext\n"
		check(t, s.Write(ctx, func(tx *store.Tx) error {
			return store.Workspaces.Insert(ctx, tx, &core.Workspace{ID: "w"})
		}))
		_, err := s.SQL().Exec(`INSERT INTO notes (workspace_id, run_id, id, type, title, created_at, updated_at, content)
			VALUES ('w', '', 'old', 'general', 'Old', 1, 1, $1)`, text)
		check(t, err)

		note, doc, err := s.NoteHistory(ctx, key)
		check(t, err)
		same(t, "text", doc.Text(), text)
		first := doc.Version()
		same(t, "version", note.Version, string(first))

		note.Content = "New 🎉\r\ntext\n"
		check(t, s.Write(ctx, func(tx *store.Tx) error { return tx.PutNote(ctx, note) }))
		_, doc, err = s.NoteHistory(ctx, key)
		check(t, err)
		_, err = doc.Write(first, text+"more\n")
		check(t, err)
		same(t, "merged", doc.Text(), "New 🎉\r\ntext\nmore\n")
	})
}
