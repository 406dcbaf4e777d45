package service

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"routa/internal/core"
	"routa/internal/spec"
	"routa/internal/store"
)

// NewTask describes a task that has no block in a spec.
type NewTask struct {
	Title                string   `json:"title"`
	Objective            string   `json:"objective"`
	Scope                string   `json:"scope,omitempty"`
	AcceptanceCriteria   []string `json:"acceptanceCriteria,omitempty"`
	VerificationCommands []string `json:"verificationCommands,omitempty"`
	Dependencies         []string `json:"dependencies,omitempty"`
}

func (n NewTask) text() (core.TaskText, error) {
	text := core.TaskText{Title: core.OneLine(n.Title), Objective: n.Objective, Scope: n.Scope, Criteria: []string{}, Checks: []string{}}
	var body strings.Builder
	fmt.Fprintf(&body, "# %s\n%s\n", text.Title, n.Objective)
	if n.Scope != "" {
		fmt.Fprintf(&body, "\n## Scope\n%s\n", n.Scope)
	}
	heading := "\n## Definition of Done\n"
	for _, criterion := range n.AcceptanceCriteria {
		if criterion = core.OneLine(criterion); criterion != "" {
			text.Criteria = append(text.Criteria, criterion)
			fmt.Fprintf(&body, "%s- %s\n", heading, criterion)
			heading = ""
		}
	}
	for _, command := range n.VerificationCommands {
		if command = spec.Command(command); command != "" {
			text.Checks = append(text.Checks, command)
		}
	}
	text.Body = body.String()
	return text, errors.Join(
		core.Require("title", n.Title, core.MaxTitleBytes), core.Require("objective", n.Objective, core.MaxTextBytes),
		core.CheckSize("the task", text.Body+strings.Join(text.Checks, ""), core.MaxTextBytes),
	)
}

// plan is act for the roles that make tasks.
func (s *Service) plan(ctx context.Context, change func(*store.Tx, *core.State, *core.Agent) error) error {
	return s.act(ctx, func(tx *store.Tx, state *core.State, agent *core.Agent) error {
		if !agent.Role.Plans() {
			return core.Errorf(core.Forbidden, "A %s does not make or cancel tasks. Propose it with report_to_parent", agent.Role)
		}
		return change(tx, state, agent)
	})
}

// AddTask adds a task to the calling agent's run.
func (s *Service) AddTask(ctx context.Context, request NewTask) (task *core.Task, err error) {
	text, err := request.text()
	if err != nil {
		return nil, err
	}
	err = s.plan(ctx, func(_ *store.Tx, state *core.State, agent *core.Agent) error {
		task, err = state.CreateTask(agent, text, request.Dependencies)
		return err
	})
	return task, err
}

// ConvertTaskBlocks makes tasks of the blocks in a note of the calling agent's run.
func (s *Service) ConvertTaskBlocks(ctx context.Context, noteID string) (saved *SavedPlan, err error) {
	note, err := s.Note(ctx, NoteKey{ID: noteID})
	if err != nil {
		return nil, err
	}
	err = s.plan(ctx, func(_ *store.Tx, state *core.State, agent *core.Agent) error {
		var titles []string
		for _, task := range state.ByTitle() {
			titles = append(titles, task.Title)
		}
		blocks, problems := spec.ParseBlocks(note.Content, titles)
		if err := spec.Refusal(problems); err != nil {
			return err
		}
		if len(blocks) == 0 {
			return core.Errorf(core.Invalid, "The note has no task between a line @@@task and a line @@@. Add one with set_note_content, or call create_task")
		}
		tasks, err := state.CreateTasks(agent, blocks)
		saved = savedPlan(note.ID, tasks)
		return err
	})
	return saved, err
}

// GiveUpTask cancels a task of the calling agent's run, or holds that for the user if the task was approved.
func (s *Service) GiveUpTask(ctx context.Context, taskID, reason string) (revision *Held, err error) {
	err = s.plan(ctx, func(_ *store.Tx, state *core.State, agent *core.Agent) error {
		isHeld, err := state.CancelTask(agent, taskID, reason)
		if isHeld {
			revision = held(state.Run.Revision)
		}
		return err
	})
	return revision, err
}

// SubmitReport stores the calling agent's report.
func (s *Service) SubmitReport(ctx context.Context, taskID string, report core.Report) (assignment *core.Assignment, err error) {
	err = s.act(ctx, func(_ *store.Tx, state *core.State, agent *core.Agent) error {
		assignment, err = state.Submit(agent, taskID, report)
		return err
	})
	return assignment, err
}
