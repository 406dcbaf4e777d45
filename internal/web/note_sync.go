package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"unicode/utf16"

	"routa/internal/core"
	"routa/internal/crdt"
	"routa/internal/service"
)

// synced is what note-editor.js gets. A refusal is an answer too, and no failure for the browser's console.
type synced struct {
	Version string   `json:"version,omitempty"`
	Written string   `json:"written,omitempty"` // the version of the text that it sent, if that was stored
	Changes []splice `json:"changes,omitempty"` // that make the version's text of the one that it sent
	Error   string   `json:"error,omitempty"`
}

// splice is a change in UTF-16 units, as browsers count.
type splice struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Text string `json:"text"`
}

// noteSync says on GET which version is the latest, and on POST merges an editor's text with that.
func (a *app) noteSync(w http.ResponseWriter, r *http.Request) {
	answer, err := a.syncNote(r)
	if err != nil && core.CodeOf(err) == core.Internal {
		a.fail(w, r, err)
		return
	}
	if err != nil {
		answer = synced{Error: err.Error()}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // it fails only if the browser has gone
}

func (a *app) syncNote(r *http.Request) (synced, error) {
	key := noteKey(r)
	if r.Method != http.MethodPost {
		draft, err := a.svc.Draft(r.Context(), key)
		return synced{Version: draft.Version}, err
	}
	var sent struct {
		Version, Text string
		Store         bool
	}
	if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
		return synced{}, core.Errorf(core.Invalid, "The text cannot be read: %v. Its limit is %d bytes", err, core.MaxTextBytes)
	}
	merge := a.svc.PreviewNote
	if sent.Store {
		merge = a.svc.SyncNote
	}
	draft, err := merge(r.Context(), key, sent.Version, sent.Text)
	if err != nil {
		return synced{}, err
	}
	return synced{Version: draft.Version, Written: draft.Written, Changes: splices(sent.Text, draft)}, nil
}

// A textarea has no other line break than LF.
var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func splices(sent string, draft service.Draft) []splice {
	var all []splice
	bytes, units := 0, 0
	unitsTo := func(offset int) int {
		for _, r := range sent[bytes:offset] {
			units += utf16.RuneLen(r)
		}
		bytes = offset
		return units
	}
	text := draft.Text
	if strings.Contains(text, "\r") {
		text = lineBreaks.Replace(text)
	}
	for _, change := range crdt.Diff(sent, text) {
		all = append(all, splice{unitsTo(change.From), unitsTo(change.To), change.Text})
	}
	return all
}
