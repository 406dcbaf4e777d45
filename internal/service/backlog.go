package service

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"routa/internal/core"
	"routa/internal/store"
)

// Place is where the user adds something: to a run, or with no RunID to the workspace itself.
type Place struct {
	WorkspaceID string `json:"workspaceId"`
	RunID       string `json:"runId,omitempty"`
}

// Tasks lists tasks.
func (s *Service) Tasks(ctx context.Context, f Filter) (tasks []*core.Task, next string, err error) {
	return page(ctx, s, store.Tasks, f, core.TaskStatuses)
}

// Task returns one task.
func (s *Service) Task(ctx context.Context, id string) (*core.Task, error) {
	return store.Tasks.Get(ctx, s.store.Reader, id)
}

// ReadyTasks lists the pending tasks whose dependencies have all landed or are completed.
func (s *Service) ReadyTasks(ctx context.Context, f Filter) (ready []*core.Task, next string, err error) {
	f.Status = string(core.TaskPending)
	done := map[string]bool{}
	ready = []*core.Task{}
	for wanted := f.Limit; ; f.Cursor = next {
		var pending []*core.Task
		if pending, next, err = s.Tasks(ctx, f); err != nil {
			return nil, "", err
		}
		for i, task := range pending {
			done[task.ID] = task.HasLanded()
			if waits, err := s.waits(ctx, task, done); err != nil {
				return nil, "", err
			} else if waits {
				continue
			}
			if ready = append(ready, task); len(ready) == wanted {
				if i+1 < len(pending) { // the next page starts inside this one
					f.Limit = i + 1
					_, next, err = s.Tasks(ctx, f)
				}
				return ready, next, err
			}
		}
		if next == "" {
			return ready, "", nil
		}
		f.Limit *= 2
	}
}

// waits reports whether a task has a dependency that is not done, and remembers those that it looks up.
func (s *Service) waits(ctx context.Context, task *core.Task, done map[string]bool) (bool, error) {
	for _, id := range task.Dependencies {
		if _, known := done[id]; !known {
			dependency, err := s.Task(ctx, id)
			if err != nil {
				return false, err
			}
			done[id] = dependency.HasLanded() || dependency.Status == core.TaskCompleted
		}
		if !done[id] {
			return true, nil
		}
	}
	return false, nil
}

// CreateTask adds a task of the user's. Outside a run it is a record that no agent sees or works on.
func (s *Service) CreateTask(ctx context.Context, at Place, request NewTask) (task *core.Task, err error) {
	text, err := request.text()
	if err != nil {
		return nil, err
	}
	if at.RunID != "" {
		err = s.addToRun(ctx, at, func(state *core.State) error {
			task, err = state.AddUserTask(text, request.Dependencies)
			return err
		})
		return task, err
	}
	err = s.write(ctx, func(tx *store.Tx) error {
		if err := requireActive(ctx, tx, at.WorkspaceID); err != nil {
			return err
		}
		task = &core.Task{Record: newRecord(tx, at.WorkspaceID), TaskText: text, Status: core.TaskPending}
		if task.Dependencies, err = checkDependencies(ctx, tx, task, request.Dependencies); err != nil {
			return err
		}
		note := &core.Note{ID: task.NoteID(), WorkspaceID: task.WorkspaceID, Title: task.Title, Content: task.Body, Type: core.TaskNote}
		return errors.Join(store.Tasks.Insert(ctx, tx, task), tx.PutNote(ctx, note), emitForTask(ctx, tx, core.TaskCreated, task, core.Data{}))
	})
	return task, err
}

func emitForTask(ctx context.Context, tx *store.Tx, kind core.EventType, task *core.Task, data core.Data) error {
	data["taskId"], data["title"] = task.ID, task.Title
	return tx.AppendEvents(ctx, core.Event{Type: kind, WorkspaceID: task.WorkspaceID, AgentID: task.AssignedTo, Data: data})
}

// checkDependencies returns the distinct ids, if each is that of a task in the same workspace.
func checkDependencies(ctx context.Context, tx *store.Tx, task *core.Task, ids []string) ([]string, error) {
	if len(ids) > core.MaxTasks {
		return nil, core.Errorf(core.Invalid, "dependencies has %d entries; the limit is %d", len(ids), core.MaxTasks)
	}
	distinct := []string{}
	for _, id := range ids {
		dependency, err := store.Tasks.Get(ctx, tx.Reader, id)
		switch {
		case err != nil && core.CodeOf(err) != core.NotFound:
			return nil, err
		case err != nil || dependency.WorkspaceID != task.WorkspaceID:
			return nil, core.Errorf(core.Invalid, "dependencies: this workspace has no task %q. List them with: routa task list", core.Clip(id, 80))
		case !slices.Contains(distinct, id):
			distinct = append(distinct, id)
		}
	}
	return distinct, nil
}

// requireNoCycle refuses dependencies that lead back to their task.
func requireNoCycle(ctx context.Context, tx *store.Tx, task *core.Task) error {
	seen := map[string]bool{}
	for queue := slices.Clone(task.Dependencies); len(queue) > 0; queue = queue[1:] {
		if queue[0] == task.ID {
			return core.Errorf(core.Invalid, "dependencies: task %q would wait for itself. Remove one of them", task.Title)
		}
		if !seen[queue[0]] {
			seen[queue[0]] = true
			dependency, err := store.Tasks.Get(ctx, tx.Reader, queue[0])
			if err != nil {
				return err
			}
			queue = append(queue, dependency.Dependencies...)
		}
	}
	return nil
}

// DeleteTask removes a task that is in no run, with its note.
func (s *Service) DeleteTask(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *store.Tx) error {
		task, err := lockInWorkspace(ctx, tx, store.Tasks, id)
		if err != nil {
			return err
		}
		if task.RunID != "" {
			return core.Errorf(core.Conflict, "Task %s is part of the record of run %s. Give it up with: routa task cancel %[1]s", id, task.RunID)
		}
		mentioning, err := store.Tasks.List(ctx, tx.Reader, Filter{WorkspaceID: task.WorkspaceID, Mentions: id})
		if i := slices.IndexFunc(mentioning, func(t *core.Task) bool { return t.DependsOn(id) }); i >= 0 {
			return core.Errorf(core.Conflict, "Task %q depends on this one. Change or delete it first: routa task delete %s", mentioning[i].Title, mentioning[i].ID)
		}
		return cmp.Or(err, store.Tasks.Delete(ctx, tx, id), tx.DeleteNote(ctx, NoteKey{WorkspaceID: task.WorkspaceID, ID: task.NoteID()}))
	})
}
