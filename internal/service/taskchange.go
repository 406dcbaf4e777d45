package service

import (
	"cmp"
	"context"
	"reflect"

	"routa/internal/core"
	"routa/internal/store"
)

// TaskChange changes the fields that it sets. A task of a run takes only the status CANCELLED.
type TaskChange struct {
	Title                *string  `json:"title,omitempty"`
	Objective            *string  `json:"objective,omitempty"`
	Scope                *string  `json:"scope,omitempty"`
	AcceptanceCriteria   []string `json:"acceptanceCriteria,omitempty"`
	VerificationCommands []string `json:"verificationCommands,omitempty"`
	Dependencies         []string `json:"dependencies,omitempty"`
	Status               string   `json:"status,omitempty"`
}

// UpdateTask changes a task. Only Routa's checks and verdicts move one that is in a run, so there the user can only cancel.
func (s *Service) UpdateTask(ctx context.Context, id string, change TaskChange) (task *core.Task, err error) {
	var status core.TaskStatus
	if change.Status != "" {
		if status, err = core.OneOf("status", change.Status, core.TaskStatuses); err != nil {
			return nil, err
		}
	}
	err = s.write(ctx, func(tx *store.Tx) error {
		if task, err = lockInWorkspace(ctx, tx, store.Tasks, id); err != nil {
			return err
		}
		if task.RunID == "" {
			return change.applyTo(ctx, tx, task, cmp.Or(status, task.Status))
		}
		if status != core.TaskCancelled || !reflect.DeepEqual(change, TaskChange{Status: change.Status}) {
			return core.Errorf(core.Conflict, "Task %s is in run %s, so only its status can be set, and only to CANCELLED. Ask for a change with: routa reply %[2]s \"…\"", id, task.RunID)
		}
		_, err = tx.UpdateState(ctx, task.RunID, 0, func(state *core.State) error {
			task = state.Tasks.Get(id)
			return state.CancelUserTask(task)
		})
		return err
	})
	return task, err
}

func orElse(given, present []string) []string {
	if given == nil {
		return present
	}
	return given
}

func (c TaskChange) applyTo(ctx context.Context, tx *store.Tx, task *core.Task, status core.TaskStatus) (err error) {
	before := *task
	task.TaskText, err = NewTask{
		Title: *cmp.Or(c.Title, &task.Title), Objective: *cmp.Or(c.Objective, &task.Objective), Scope: *cmp.Or(c.Scope, &task.Scope),
		AcceptanceCriteria: orElse(c.AcceptanceCriteria, task.Criteria), VerificationCommands: orElse(c.VerificationCommands, task.Checks),
	}.text()
	if err != nil {
		return err
	}
	if c.Dependencies != nil {
		if task.Dependencies, err = checkDependencies(ctx, tx, task, c.Dependencies); err != nil {
			return err
		}
		if err := requireNoCycle(ctx, tx, task); err != nil {
			return err
		}
	}
	task.Status = status
	if err := cmp.Or(store.Tasks.Update(ctx, tx, task), refreshTaskNote(ctx, tx, task, before.Body)); err != nil || status == before.Status {
		return err
	}
	err = emitForTask(ctx, tx, core.TaskStatusChanged, task, core.Data{"from": string(before.Status), "status": string(status), "reason": ""})
	if err == nil && status == core.TaskCompleted {
		err = emitForTask(ctx, tx, core.TaskFinished, task, core.Data{})
	}
	return err
}

// refreshTaskNote has a task's note follow its text, unless somebody has written in it.
func refreshTaskNote(ctx context.Context, tx *store.Tx, task *core.Task, earlierBody string) error {
	note, err := tx.Note(ctx, NoteKey{WorkspaceID: task.WorkspaceID, ID: task.NoteID()})
	if note == nil || note.Content != earlierBody || task.Body == earlierBody {
		return err
	}
	note.Title, note.Content = task.Title, task.Body
	return putOwnNote(ctx, tx, note)
}
