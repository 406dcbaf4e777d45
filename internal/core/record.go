package core

import "time"

// Record is what every stored thing has.
type Record struct {
	ID          string    `json:"id"`
	WorkspaceID string    `json:"workspaceId,omitempty"`
	RunID       string    `json:"runId,omitempty"`
	CreatedAt   time.Time `json:"createdAt"`
	UpdatedAt   time.Time `json:"updatedAt"`
}

// Header gives generic code access to the embedded Record.
func (r *Record) Header() *Record { return r }

// Stored is a pointer to a type that embeds Record.
type Stored[T any] interface {
	*T
	Header() *Record
}

// WorkspaceStatus says whether a workspace takes new work.
type WorkspaceStatus string

const (
	WorkspaceActive   WorkspaceStatus = "active"
	WorkspaceArchived WorkspaceStatus = "archived"
)

// WorkspaceStatuses lists every status of a workspace.
var WorkspaceStatuses = []WorkspaceStatus{WorkspaceActive, WorkspaceArchived}

// Workspace groups codebases with their runs. An agent sees nothing outside its own.
type Workspace struct {
	Record
	Title    string            `json:"title"`
	Status   WorkspaceStatus   `json:"status"`
	Metadata map[string]string `json:"metadata"`
}

// Codebase is a git repository in a workspace.
type Codebase struct {
	Record
	RepoPath   string `json:"repoPath"`
	Branch     string `json:"branch"`
	Label      string `json:"label"`
	IsDefault  bool   `json:"isDefault"`
	SourceType string `json:"sourceType"`
	SourceURL  string `json:"sourceUrl"`
}

// Token stands for a secret that opens the API.
type Token struct {
	Record
	Name string `json:"name"`
	Hash string `json:"-"`
}

// NoteType says what a note is for.
type NoteType string

const (
	SpecNote    NoteType = "spec"
	TaskNote    NoteType = "task"
	GeneralNote NoteType = "general"
)

// NoteTypes lists every type of a note.
var NoteTypes = []NoteType{GeneralNote, TaskNote, SpecNote}

// SpecNoteID names the spec of every run.
const SpecNoteID = "spec"

// Note is shared text. Its id is unique within its run.
type Note struct {
	Record
	Title   string   `json:"title"`
	Content string   `json:"content"`
	Type    NoteType `json:"type"`
	// Version names this content, for a writer to say what its text was made from.
	Version string `json:"version,omitempty"`
}

// Stage says why a command was run.
type Stage string

const (
	StageSetup Stage = "setup" // to prepare a checkout
	StageTask  Stage = "task"  // to land a task
	StageFinal Stage = "final" // on the run's tip, in a fresh checkout
	StageBase  Stage = "base"  // on the run's base, to see whether a failure is older than the run
)

// Receipt records that Routa itself ran a command on a commit.
type Receipt struct {
	Record
	TaskID   string `json:"taskId"`
	Stage    Stage  `json:"stage"`
	Commit   string `json:"commit"`
	Command  string `json:"command"`
	ExitCode int    `json:"exitCode"`
	Duration int64  `json:"duration"` // milliseconds
	Output   string `json:"output"`

	Inputs     string `json:"inputs,omitempty"`     // names the tree and the Setup on which a check ran
	ReusedFrom string `json:"reusedFrom,omitempty"` // the receipt that the command earned on the same inputs, so that it was not run again
}

// Passed reports whether the command succeeded.
func (r Receipt) Passed() bool { return r.ExitCode == 0 }

// Usage is what agents have spent. Nil means that their provider does not say.
type Usage struct {
	InputTokens  *int64   `json:"inputTokens"`
	OutputTokens *int64   `json:"outputTokens"`
	CostUSD      *float64 `json:"costUsd"`
}

// Plus adds two usages; a figure is unknown only if both are.
func (u Usage) Plus(v Usage) Usage {
	return Usage{sum(u.InputTokens, v.InputTokens), sum(u.OutputTokens, v.OutputTokens), sum(u.CostUSD, v.CostUSD)}
}

func sum[N int64 | float64](a, b *N) *N {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return new(*a + *b)
}
