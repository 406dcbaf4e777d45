package tui

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// draft is the spec in a file, for the user's editor. The file stays until its text is saved or
// given up, so a broken edit is there for the next try, also that of a later command.
type draft struct {
	path     string
	original string
	version  int
}

func (s *session) openDraft() (draft, error) {
	proposal, err := s.Service.Proposal(s.ctx, s.RunID)
	if err != nil {
		return draft{}, err
	}
	version := proposal.State.Run.PlanVersion
	dir := filepath.Join(s.Service.Home, "drafts") // agents can write to the temporary folder
	d := draft{filepath.Join(dir, fmt.Sprintf("spec-%s-%d.md", s.RunID, version)), proposal.Proposed, version}
	if _, err := os.Stat(d.path); err == nil {
		return d, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return d, err
	}
	return d, os.WriteFile(d.path, []byte(d.original), 0o600)
}

// editor runs the user's choice through the shell, as git does, since it may have arguments.
func (d draft) editor() *exec.Cmd {
	return exec.Command("/bin/sh", "-c", cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")+` "$@"`, "editor", d.path)
}

func (s *session) saveDraft(d draft, editorFailed error) error {
	content, err := os.ReadFile(d.path)
	if err != nil {
		return err
	}
	text := string(content)
	unchanged := text == d.original || strings.TrimSpace(text) == ""
	if unchanged {
		err = os.Remove(d.path)
	}
	switch {
	case editorFailed != nil:
		return fmt.Errorf("the editor failed (%w), so nothing was saved. Name one in $VISUAL or $EDITOR", editorFailed)
	case unchanged:
		s.story.paragraph(term.Faint.Render("The spec is unchanged."))
		return err
	}

	state, err := s.Service.State(s.ctx, s.RunID)
	if err != nil {
		return err
	}
	if state.Run.PlanVersion != d.version {
		return errors.New("the plan changed while you were editing, so nothing was saved. Your text is in " + d.path)
	}
	key := service.NoteKey{WorkspaceID: state.Run.WorkspaceID, RunID: s.RunID, ID: core.SpecNoteID}
	_, _, err = s.Service.WriteNote(s.ctx, service.NoteEdit{Key: key, Mode: service.ReplaceNote, Content: text})
	if s.decided(err) != nil {
		return fmt.Errorf("%w\nYour text is kept: edit again to mend it", err)
	}
	s.story.paragraph(term.Good.Render("✓ ") + "Your edit is saved")
	return os.Remove(d.path)
}
