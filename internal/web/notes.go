package web

import (
	"net/http"
	"net/url"

	"routa/internal/core"
	"routa/internal/service"
)

func (a *app) noteRoutes() {
	a.section("Notes", "/notes", "n")
	a.page("/notes", a.notesPage)
	a.page("/notes/view", a.notePage)
	a.page("/notes/edit", a.noteEditPage)
	a.mux.HandleFunc("GET /notes/sync", a.noteSync)
	a.mux.HandleFunc("POST /notes/sync", a.noteSync)
	a.action("/notes", a.createNote)
	a.action("/notes/edit", a.saveNote)
	a.action("/notes/delete", func(r *http.Request) (string, error) {
		return notesURL(noteKey(r)), a.svc.DeleteNote(r.Context(), noteKey(r))
	})
}

func noteKey(r *http.Request) service.NoteKey {
	return service.NoteKey{WorkspaceID: r.FormValue("workspaceId"), RunID: r.FormValue("runId"), ID: r.FormValue("noteId")}
}

func keyOf(note *core.Note) service.NoteKey {
	return service.NoteKey{WorkspaceID: note.WorkspaceID, RunID: note.RunID, ID: note.ID}
}

func noteURL(verb string, key service.NoteKey) string {
	return "/notes/" + verb + "?workspaceId=" + url.QueryEscape(key.WorkspaceID) + "&runId=" + url.QueryEscape(key.RunID) + "&noteId=" + url.QueryEscape(key.ID)
}

func isSpec(key service.NoteKey) bool { return key.RunID != "" && key.ID == core.SpecNoteID }

// readingURL is where a note is read.
func readingURL(key service.NoteKey) string {
	if isSpec(key) {
		return runURL(key.RunID, "plan")
	}
	return noteURL("view", key)
}

// notesURL is the list that a note is in.
func notesURL(key service.NoteKey) string {
	if key.RunID != "" {
		return runURL(key.RunID, "notes")
	}
	return "/notes"
}

func (a *app) notesPage(r *http.Request) (page, error) {
	workspaces, _, err := a.svc.Workspaces(r.Context(), service.Filter{Status: string(core.WorkspaceActive)})
	if err != nil {
		return page{}, err
	}
	notes, _, err := a.svc.Notes(r.Context(), service.Filter{Status: string(core.GeneralNote)}, false)
	byWorkspace := map[string][]*core.Note{}
	for _, note := range notes {
		byWorkspace[note.WorkspaceID] = append(byWorkspace[note.WorkspaceID], note)
	}
	return page{Title: "Notes", Section: "/notes", Body: notesView(workspaces, byWorkspace)}, err
}

func (a *app) notePage(r *http.Request) (page, error) {
	note, err := a.svc.Note(r.Context(), noteKey(r))
	if err != nil {
		return page{}, err
	}
	return page{Title: note.Title, Section: "/notes", WorkspaceID: note.WorkspaceID, Body: noteView(note)}, nil
}

func (a *app) noteEditPage(r *http.Request) (page, error) {
	note, err := a.svc.Note(r.Context(), noteKey(r))
	if err != nil {
		return page{}, err
	}
	draft, err := a.svc.Draft(r.Context(), keyOf(note))
	if err != nil {
		return page{}, err
	}
	note.Content, note.Version = draft.Text, draft.Version
	return page{Title: "Edit " + note.Title, Section: "/notes", WorkspaceID: note.WorkspaceID, Body: noteEditor(note)}, nil
}

func (a *app) createNote(r *http.Request) (string, error) {
	note, _, err := a.svc.WriteNote(r.Context(), service.NoteEdit{Key: noteKey(r), Mode: service.CreateNote, Title: field(r, "title")})
	if err != nil {
		return "", err
	}
	return noteURL("edit", keyOf(note)), nil
}

func (a *app) saveNote(r *http.Request) (string, error) {
	edit := service.NoteEdit{Key: noteKey(r), Mode: service.ReplaceNote, Title: field(r, "title"), Content: field(r, "content"), Version: word(r, "version")}
	_, _, err := a.svc.WriteNote(r.Context(), edit)
	return readingURL(edit.Key), err
}
