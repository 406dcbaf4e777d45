package service

import (
	"cmp"
	"context"
	"strings"
	"time"

	"routa/internal/core"
	"routa/internal/cron"
	"routa/internal/store"
)

// NewSchedule describes a schedule.
type NewSchedule struct {
	WorkspaceID string `json:"workspaceId"`
	Name        string `json:"name"`
	CronExpr    string `json:"cronExpr"`
	TaskPrompt  string `json:"taskPrompt"`
	AgentID     string `json:"agentId,omitempty" doc:"A specialist or a provider; the coordinator if empty"`
	WorkflowID  string `json:"workflowId,omitempty" doc:"Runs this workflow instead, with taskPrompt as its payload"`
	Timezone    string `json:"timezone,omitempty" doc:"Such as Europe/Berlin; UTC if empty"`
	AutoApprove bool   `json:"autoApprove,omitempty"`
	Enabled     *bool  `json:"enabled,omitempty" doc:"true if left out"`
}

// ScheduleChange changes the fields that it sets.
type ScheduleChange struct {
	Name        *string `json:"name,omitempty"`
	CronExpr    *string `json:"cronExpr,omitempty"`
	TaskPrompt  *string `json:"taskPrompt,omitempty"`
	AgentID     *string `json:"agentId,omitempty"`
	Timezone    *string `json:"timezone,omitempty"`
	AutoApprove *bool   `json:"autoApprove,omitempty"`
	Enabled     *bool   `json:"enabled,omitempty"`
}

// applyTo plans the next firing anew only if the times change, so that an edit drops none that is due.
func (c ScheduleChange) applyTo(schedule *core.Schedule, now time.Time) error {
	before := *schedule
	schedule.Name, schedule.TaskPrompt = core.OneLine(*cmp.Or(c.Name, &before.Name)), *cmp.Or(c.TaskPrompt, &before.TaskPrompt)
	schedule.AgentID = strings.TrimSpace(*cmp.Or(c.AgentID, &before.AgentID))
	schedule.AutoApprove, schedule.Enabled = *cmp.Or(c.AutoApprove, &before.AutoApprove), *cmp.Or(c.Enabled, &before.Enabled)
	expr := *cmp.Or(c.CronExpr, &before.CronExpr)
	if _, err := cron.Parse(expr, ""); err != nil {
		return inField("cronExpr", err)
	}
	table, err := cron.Parse(expr, *cmp.Or(c.Timezone, &before.Timezone))
	if err != nil {
		return err
	}
	schedule.CronExpr, schedule.Timezone = table.Expr, table.Zone.String()
	if schedule.CronExpr != before.CronExpr || schedule.Timezone != before.Timezone || schedule.Enabled != before.Enabled {
		planFirings(schedule, table, now)
	}
	return core.Require("name", schedule.Name, core.MaxTitleBytes)
}

func planFirings(schedule *core.Schedule, table cron.Timetable, after time.Time) {
	if schedule.NextRunAt, schedule.NextRuns = nil, []time.Time{}; !schedule.Enabled {
		return
	}
	for range 3 {
		after = table.Next(after)
		schedule.NextRuns = append(schedule.NextRuns, after)
	}
	schedule.NextRunAt = new(schedule.NextRuns[0].UTC())
}

// CreateSchedule adds a schedule, which any server on the database fires.
func (s *Service) CreateSchedule(ctx context.Context, request NewSchedule) (*core.Schedule, error) {
	schedule := &core.Schedule{WorkflowID: core.TitleKey(request.WorkflowID), Enabled: true}
	change := ScheduleChange{&request.Name, &request.CronExpr, &request.TaskPrompt, &request.AgentID, &request.Timezone, &request.AutoApprove, request.Enabled}
	if err := change.applyTo(schedule, time.Now()); err != nil {
		return nil, err
	}
	if err := s.checkWork(ctx, request.WorkspaceID, "taskPrompt", schedule.TaskPrompt, schedule.AgentID, schedule.WorkflowID); err != nil {
		return nil, err
	}
	return schedule, s.write(ctx, func(tx *store.Tx) error { return addSchedule(ctx, tx, request.WorkspaceID, schedule) })
}

func addSchedule(ctx context.Context, tx *store.Tx, workspaceID string, schedule *core.Schedule) error {
	if err := requireActive(ctx, tx, workspaceID); err != nil {
		return err
	}
	schedule.Record = newRecord(tx, workspaceID)
	return store.Schedules.Insert(ctx, tx, schedule)
}

// Schedules lists schedules.
func (s *Service) Schedules(ctx context.Context, f Filter) (schedules []*core.Schedule, next string, err error) {
	f.RunID, f.Status = "", ""
	schedules, next, err = page(ctx, s, store.Schedules, f, []string{})
	s.findProblems(ctx, schedules...)
	return schedules, next, err
}

// Schedule returns one schedule.
func (s *Service) Schedule(ctx context.Context, id string) (*core.Schedule, error) {
	schedule, err := store.Schedules.Get(ctx, s.store.Reader, id)
	if err == nil {
		s.findProblems(ctx, schedule)
	}
	return schedule, err
}

// findProblems marks the schedules whose workspace, codebase, workflow or specialist is no longer of use.
func (s *Service) findProblems(ctx context.Context, schedules ...*core.Schedule) {
	type work struct{ workspaceID, agentID, workflowID string }
	problems := map[work]string{}
	for _, schedule := range schedules {
		key := work{schedule.WorkspaceID, schedule.AgentID, schedule.WorkflowID}
		problem, known := problems[key]
		if !known {
			if err := s.checkSchedule(ctx, schedule); err != nil {
				problem = err.Error()
			}
		}
		schedule.Problem, problems[key] = problem, problem
	}
}

func (s *Service) checkSchedule(ctx context.Context, schedule *core.Schedule) error {
	workspace, err := s.Workspace(ctx, schedule.WorkspaceID)
	if err != nil {
		return err
	}
	codebase, err := s.codebaseFor(ctx, workspace.ID, "")
	if err == nil && codebase.Remote() == "" && !s.Shared() { // else the folder may be another machine's
		_, err = RepositoryOf(ctx, codebase.RepoPath)
	}
	return cmp.Or(refuseArchived(workspace), err, s.checkWork(ctx, workspace.ID, "taskPrompt", schedule.TaskPrompt, schedule.AgentID, schedule.WorkflowID))
}

func (s *Service) changeSchedule(ctx context.Context, id string, change func(*store.Tx, *core.Schedule) error) (schedule *core.Schedule, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		if schedule, err = lockInWorkspace(ctx, tx, store.Schedules, id); err != nil {
			return err
		}
		if err := change(tx, schedule); err != nil {
			return err
		}
		return store.Schedules.Update(ctx, tx, schedule)
	})
	return schedule, err
}

// UpdateSchedule changes a schedule. The times that pass while it is disabled are not made up for.
func (s *Service) UpdateSchedule(ctx context.Context, id string, change ScheduleChange) (*core.Schedule, error) {
	if change.TaskPrompt != nil || change.AgentID != nil {
		now, err := s.Schedule(ctx, id)
		if err != nil {
			return nil, err
		}
		if err := s.checkWork(ctx, now.WorkspaceID, "taskPrompt", *cmp.Or(change.TaskPrompt, &now.TaskPrompt), strings.TrimSpace(*cmp.Or(change.AgentID, &now.AgentID)), now.WorkflowID); err != nil {
			return nil, err
		}
	}
	return s.changeSchedule(ctx, id, func(tx *store.Tx, schedule *core.Schedule) error { return change.applyTo(schedule, tx.Now) })
}

// DeleteSchedule removes a schedule, and leaves the tasks that it made.
func (s *Service) DeleteSchedule(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *store.Tx) error {
		if _, err := lockInWorkspace(ctx, tx, store.Schedules, id); err != nil {
			return err
		}
		return store.Schedules.Delete(ctx, tx, id)
	})
}
