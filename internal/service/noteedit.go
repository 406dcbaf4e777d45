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
