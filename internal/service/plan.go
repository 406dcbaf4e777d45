package service

import (
	"context"
	"os/exec"
	"reflect"
	"slices"

	"routa/internal/core"
	"routa/internal/crdt"
	"routa/internal/spec"
)

// CheckSpec reads a spec as saving it would, with every warning.
func CheckSpec(text string) (core.Plan, []spec.Problem) {
	plan, problems := spec.Parse(text)
	plan.Warnings = append(plan.Warnings, spec.MissingPrograms(plan, Installed)...)
	return plan, problems
}

// Installed reports whether a check could start the program.
func Installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func readPlan(text string) (core.Plan, error) {
	plan, problems := CheckSpec(text)
	return plan, spec.Refusal(problems)
}

// readOwnPlan is readPlan for the user's text, from which no coordinator will make tasks.
func readOwnPlan(text string) (core.Plan, error) {
	plan, err := readPlan(text)
	if err == nil && len(plan.Tasks) == 0 {
		err = core.Errorf(core.Invalid, "The spec has no task. Put each between a line @@@task and a line @@@, and test the file with: routa spec check FILE")
	}
	return plan, err
}

// SavedTask is a task as it was read from a block.
type SavedTask struct {
	TaskID string   `json:"taskId"`
	NoteID string   `json:"noteId"`
	Title  string   `json:"title"`
	Checks []string `json:"checks"`
}

// SavedPlan tells the author of task blocks what Routa read from them.
type SavedPlan struct {
	NoteID           string      `json:"noteId"`
	TaskIDs          []string    `json:"taskIds"`
	Tasks            []SavedTask `json:"tasks"`
	Setup            []string    `json:"setup,omitempty"`
	VerificationPlan []string    `json:"verificationPlan,omitempty"`
	Warnings         []string    `json:"warnings"`
	Revision         *Held       `json:"revision,omitempty"`
}

// Held tells an agent that its change waits for the user.
type Held struct {
	Status  string   `json:"status"`
	Changes []string `json:"changes"`
}

func held(revision *core.Revision) *Held {
	if revision == nil {
		return nil
	}
	h := &Held{Status: "This is a revision of the approved spec, held until the user approves it. The approved spec stands, and nothing new can be delegated. " +
		"End your turn and say why it is needed, or withdraw it by saving the approved text again."}
	for _, change := range revision.Changes {
		h.Changes = append(h.Changes, change.Text)
	}
	return h
}

func savedPlan(noteID string, tasks []*core.Task) *SavedPlan {
	saved := &SavedPlan{NoteID: noteID, TaskIDs: []string{}, Tasks: []SavedTask{}, Warnings: []string{}}
	for _, task := range tasks {
		saved.TaskIDs = append(saved.TaskIDs, task.ID)
		saved.Tasks = append(saved.Tasks, SavedTask{task.ID, task.NoteID(), task.Title, task.Checks})
	}
	return saved
}

// MergedHint tells an agent that the text which it handed in is not all there is.
const MergedHint = "Your change was merged with edits that you have not seen. Call read_note for the result."

// saveSpecNote has the run take the merged text of its spec, which is read and judged like any other.
// Before is the draft that it follows, and text what the author handed in.
func (e NoteEdit) saveSpecNote(note *openNote, state *core.State, author *core.Agent, before, text, merged string) (*SavedPlan, error) {
	if e.Mode == AppendNote && sameMeaning(before, merged) {
		inForce := crdt.Version(note.Version).With(note.written)
		if remarked, err := note.doc.TextAt(inForce); err == nil && (merged == before || sameMeaning(note.Content, remarked)) {
			if merged != before {
				note.Content, note.Version = remarked, string(inForce)
				state.Remark(remarked, merged)
			}
			return nil, nil
		}
	}
	if author != nil && author.ID != state.Run.LeadID {
		return nil, core.Errorf(core.Forbidden, "Only the run's lead agent changes the spec. Call append_to_note on your task's note, or say it with report_to_parent")
	}
	saved, err := saveSpec(state, author, merged)
	note.held = holdsText(state)
	switch {
	case merged == text || author == nil:
	case err != nil:
		err = core.Errorf(core.CodeOf(err), "%v\nThat is of your text merged with edits that you have not seen. Call read_note, and make your change to that text", err)
	default:
		saved.Warnings = append(saved.Warnings, MergedHint)
	}
	return saved, err
}

// saveSpec takes a new text of the spec from the lead, or with a nil author from the user.
func saveSpec(state *core.State, author *core.Agent, text string) (*SavedPlan, error) {
	plan, err := readPlan(text)
	if err != nil {
		return nil, err
	}
	var warnings []string
	if before := state.Run; author == nil {
		err = state.EditPlan(text, plan)
		if pending := state.Run.Revision != nil || !before.Approved && len(state.LiveTasks()) > 0; pending && before.Status == core.RunAwaitingApproval {
			state.SetStatus(before.Status, before.Reason) // it needs no host to find that out again
		}
	} else {
		warnings, err = state.SavePlan(text, plan)
	}
	if err != nil {
		return nil, err
	}

	var tasks []*core.Task
	known := state.ByTitle()
	for _, block := range plan.Tasks {
		if task := known[core.TitleKey(block.Title)]; task != nil { // a held revision makes none
			tasks = append(tasks, task)
		}
	}
	saved := savedPlan(core.SpecNoteID, tasks)
	saved.Setup, saved.VerificationPlan, saved.Revision = state.Run.Setup(), state.Run.Terms.Checks, held(state.Run.Revision)
	saved.Warnings = append(saved.Warnings, slices.Concat(plan.Warnings, warnings)...)
	if saved.Revision != nil {
		saved.Warnings = append(saved.Warnings, "Nothing changed yet: see revision.")
	}
	return saved, nil
}

// sameMeaning reports whether two texts of a spec differ only in remarks.
func sameMeaning(before, after string) bool {
	old, _ := spec.Parse(before)
	now, problems := spec.Parse(after)
	old.Terms.ManualSteps, now.Terms.ManualSteps = nil, nil // prose at the end reads as such
	return len(problems) == 0 && reflect.DeepEqual(old.Terms, now.Terms) && reflect.DeepEqual(old.Tasks, now.Tasks)
}

// Proposal is what the user is asked to approve.
type Proposal struct {
	State *core.State
	// Spec is the text in force, and Proposed the text that approval would put in force.
	Spec, Proposed string
}

// Proposal returns a run's plan with any revision of it.
func (s *Service) Proposal(ctx context.Context, runID string) (Proposal, error) {
	state, err := s.State(ctx, runID)
	if err != nil {
		return Proposal{}, err
	}
	note, err := s.Note(ctx, NoteKey{WorkspaceID: state.Run.WorkspaceID, RunID: runID, ID: core.SpecNoteID})
	if err != nil {
		return Proposal{}, err
	}
	return Proposal{state, note.Content, state.Run.Proposed(note.Content)}, nil
}
