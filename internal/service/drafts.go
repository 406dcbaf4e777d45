package service

import (
	"cmp"
	"context"

	"routa/internal/core"
	"routa/internal/crdt"
	"routa/internal/store"
)

// Draft is the text that a writer goes on from: the note's own, or that of a held revision of the spec.
type Draft struct {
	Text    string `json:"text"`
	Version string `json:"version"`
	// Written is the version of the text that was handed in, for a writer who has typed on since.
	Written string `json:"written,omitempty"`
}

// openNote is a note with its history. While a revision is held, the history runs ahead of the note.
type openNote struct {
	*core.Note
	doc  *crdt.Doc
	held bool

	base, written crdt.Version // of the last write: what it changed, and what it made of that
}

func (e NoteEdit) isSpec() bool { return e.Key.RunID != "" && e.Key.ID == core.SpecNoteID }

func holdsText(state *core.State) bool {
	return state.Run.Revision != nil && state.Run.Revision.Plan != nil
}

// open returns nil if there is no such note. Only a spec needs a state.
func (e NoteEdit) open(ctx context.Context, r store.Reader, state *core.State) (*openNote, error) {
	note, doc, err := r.NoteHistory(ctx, e.Key)
	if note == nil {
		return nil, err
	}
	n := &openNote{Note: note, doc: doc, held: e.isSpec() && holdsText(state)}
	if n.held {
		_, err = doc.Write(doc.Version(), state.Run.Revision.Content) // the run has the last word on it
	} else {
		err = doc.Revert(crdt.Version(note.Version)) // a revision that was declined
	}
	return n, err
}

// latest names the merged text. A revision's edits are named one by one, since they may be declined.
func (n *openNote) latest() crdt.Version {
	if n.held {
		return n.doc.Since(crdt.Version(n.Version))
	}
	return n.doc.Version()
}

// write merges a text that was made from the version seen, or with "" replaces the text.
func (n *openNote) write(ctx context.Context, seen crdt.Version, text string) (merged string, err error) {
	n.base = cmp.Or(seen, n.latest())
	if n.written, err = n.doc.Write(n.base, text); err != nil {
		next := "Read it again, and make your change to that text"
		if _, isAgent := CallerOf(ctx); isAgent {
			next = "Call read_note, and make your change to that text"
		}
		return "", core.Errorf(core.Conflict, "Nothing was saved: the note %q no longer has the version that your text was made from. %s", n.ID, next)
	}
	merged = n.doc.Text()
	return merged, core.CheckSize("the note with this content", merged, core.MaxTextBytes)
}

// Draft returns the text for an editor to start from.
func (s *Service) Draft(ctx context.Context, key NoteKey) (Draft, error) {
	return s.draft(ctx, NoteEdit{Key: key})
}

// PreviewNote returns what replacing a note's text would make of it, and changes nothing.
// With no version it is Draft.
func (s *Service) PreviewNote(ctx context.Context, key NoteKey, version, text string) (Draft, error) {
	return s.draft(ctx, NoteEdit{Key: key, Version: version, Content: text})
}

func (s *Service) draft(ctx context.Context, e NoteEdit) (draft Draft, err error) {
	if e.Key, err = s.locate(ctx, e.Key); err != nil {
		return draft, err
	}
	if err := cmp.Or(requireUser(ctx), e.check()); err != nil {
		return draft, err
	}
	var n *openNote
	if e.isSpec() {
		err = s.store.Write(ctx, func(tx *store.Tx) error { // for the note and its run as of one instant
			state, err := tx.LockState(ctx, e.Key.RunID, 0)
			if err == nil {
				n, err = e.open(ctx, tx.Reader, state)
			}
			return err
		})
	} else {
		n, err = e.open(ctx, s.store.Reader, nil)
	}
	if n == nil || err != nil {
		return draft, cmp.Or(err, noSuchNote(ctx, e.Key.ID))
	}
	draft.Version = string(n.latest())
	if e.Version == "" {
		draft.Text = n.doc.Text()
	} else {
		draft.Text, err = n.write(ctx, crdt.Version(e.Version), e.Content)
	}
	return draft, err
}

// SyncNote is WriteNote for an editor that stays open. A spec is only previewed, since saving one changes the plan.
func (s *Service) SyncNote(ctx context.Context, key NoteKey, version, text string) (Draft, error) {
	if scoped(ctx, key).ID == core.SpecNoteID {
		return s.PreviewNote(ctx, key, version, text)
	}
	if err := core.Require("version", version, core.MaxTextBytes); err != nil {
		return Draft{}, err
	}
	n, _, err := s.writeNote(ctx, NoteEdit{Key: key, Mode: ReplaceNote, Version: version, Content: text})
	if err != nil {
		return Draft{}, err
	}
	return Draft{n.Content, n.Version, string(n.written)}, nil
}

// Saw remembers that the agent has a note's text before it, so that its next text is read as a change to that.
func (c *Caller) Saw(ctx context.Context, note *core.Note) error {
	if last, _ := c.saw.Load(note.ID); last == note.Version || note.RunID != c.RunID {
		return nil
	}
	err := c.service.store.Write(ctx, func(tx *store.Tx) error {
		key, version := NoteKey{RunID: c.RunID, ID: note.ID}, crdt.Version(note.Version)
		if note.ID == core.SpecNoteID { // it still knows its own revision, which saving this text withdraws
			earlier, err := tx.SeenVersion(ctx, key, c.AgentID)
			if err != nil {
				return err
			}
			version = version.WithOwn(earlier)
		}
		return tx.PutSeenVersion(ctx, key, c.AgentID, version)
	})
	if err == nil {
		c.saw.Store(note.ID, note.Version)
	}
	return err
}

// seenBy returns the version that an agent's text is made from, or "".
func seenBy(ctx context.Context, tx *store.Tx, key NoteKey, state *core.State, agent *core.Agent) (crdt.Version, error) {
	seen, err := tx.SeenVersion(ctx, key, agent.ID)
	if task := state.TaskOf(agent); seen == "" && err == nil && task != nil && task.NoteID() == key.ID {
		return tx.SeenVersion(ctx, key, store.ByRouta) // its prompt had the task's text
	}
	return seen, err
}
