package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/store"
)

// NewBackgroundTask is a prompt for the queue.
type NewBackgroundTask struct {
	WorkspaceID string `json:"workspaceId"`
	Prompt      string `json:"prompt"`
	Title       string `json:"title,omitempty" doc:"The start of the prompt if empty"`
	AgentID     string `json:"agentId,omitempty" doc:"A specialist or a provider; the coordinator if empty"`
	WorkflowID  string `json:"workflowId,omitempty" doc:"Runs this workflow instead, with the prompt as its payload"`
	Priority    string `json:"priority,omitempty" doc:"HIGH, NORMAL or LOW"`
	MaxAttempts *int   `json:"maxAttempts,omitempty" doc:"1 if left out"`
	AutoApprove bool   `json:"autoApprove,omitempty"`
}

// CreateBackgroundTask queues a prompt, of which a server makes a run.
func (s *Service) CreateBackgroundTask(ctx context.Context, request NewBackgroundTask) (*core.BackgroundTask, error) {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(request.Prompt), "\n")
	task := &core.BackgroundTask{
		Prompt: request.Prompt, AgentID: strings.TrimSpace(request.AgentID), WorkflowID: core.TitleKey(request.WorkflowID),
		AutoApprove: request.AutoApprove, MaxAttempts: *cmp.Or(request.MaxAttempts, new(1)),
	}
	task.Title = cmp.Or(core.OneLine(request.Title), core.Clip(core.OneLine(firstLine), 120), task.WorkflowID)
	var err error
	if task.Priority, err = core.OneOf("priority", cmp.Or(request.Priority, string(core.PriorityNormal)), core.Priorities); err != nil {
		return nil, err
	}
	if task.MaxAttempts < 1 || task.MaxAttempts > core.MaxAttempts {
		return nil, core.Errorf(core.Invalid, "maxAttempts must be between 1 and %d", core.MaxAttempts)
	}
	if err := cmp.Or(core.CheckSize("title", task.Title, core.MaxTitleBytes), s.checkWork(ctx, request.WorkspaceID, "prompt", task.Prompt, task.AgentID, task.WorkflowID)); err != nil {
		return nil, err
	}
	return task, s.write(ctx, func(tx *store.Tx) error { return s.addBackgroundTask(ctx, tx, request.WorkspaceID, task) })
}

// checkWork refuses now what a background task could only fail on later.
func (s *Service) checkWork(ctx context.Context, workspaceID, field, prompt, agentID, workflowID string) error {
	if _, err := s.Workspace(ctx, workspaceID); err != nil {
		return inField("workspaceId", err)
	}
	if workflowID == "" {
		_, err := s.requestFor(ctx, workspaceID, agentID)
		return cmp.Or(core.Require(field, prompt, core.MaxTextBytes), err)
	}
	if agentID != "" {
		return core.Errorf(core.Invalid, "agentId: a workflow names its own specialists. Leave it out")
	}
	_, err := s.Workflow(ctx, Shelf{WorkspaceID: workspaceID}, workflowID)
	return cmp.Or(core.CheckSize(field, prompt, core.MaxTextBytes), inField("workflowId", err))
}

// requestFor reads an agentId. A specialist that cannot plan does the prompt as a workflow's only step.
func (s *Service) requestFor(ctx context.Context, workspaceID, agentID string) (NewRun, error) {
	request := NewRun{WorkspaceID: workspaceID}
	if agentID == "" {
		return request, nil
	}
	catalog, err := s.CatalogAt(ctx, Place{WorkspaceID: workspaceID})
	if err != nil {
		return request, err
	}
	found, unknown := catalog.Find(agentID)
	if unknown == nil {
		if request.Specialist = found.ID; !found.Role.Plans() {
			request.workflow = singleStep(found.Name, found.ID)
		}
		return request, nil
	}
	settings, err := s.Config()
	if err != nil {
		return request, err
	}
	if !slices.ContainsFunc(acp.Providers(settings.Providers), func(p acp.Provider) bool { return strings.EqualFold(p.Name, agentID) }) {
		return request, core.Errorf(core.Invalid, "agentId: %v; or a provider from: routa provider list", unknown)
	}
	request.Options.Provider = agentID
	return request, nil
}

func (s *Service) addBackgroundTask(ctx context.Context, tx *store.Tx, workspaceID string, task *core.BackgroundTask) error {
	if err := requireActive(ctx, tx, workspaceID); err != nil {
		return err
	}
	task.Record, task.Status = newRecord(tx, workspaceID), core.JobPending
	if err := store.BackgroundTasks.Insert(ctx, tx, task); err != nil {
		return err
	}
	return s.attend(ctx, tx, task)
}

// attend has a server look at a task. Without a queue here, its next sweep does.
func (s *Service) attend(ctx context.Context, tx *store.Tx, task *core.BackgroundTask) error {
	if s.queue == nil {
		return nil
	}
	return s.queue.Attend(ctx, tx, task.ID, task.Priority)
}

func noSuchBackgroundTask(id string, err error) error {
	if core.CodeOf(err) == core.NotFound {
		return core.Errorf(core.NotFound, "There is no background task %q. List them with: routa background list", core.Clip(id, 80))
	}
	return err
}

// BackgroundTask returns a task, as far as its run has come.
func (s *Service) BackgroundTask(ctx context.Context, id string) (*core.BackgroundTask, error) {
	task, err := store.BackgroundTasks.Get(ctx, s.store.Reader, id)
	if err != nil {
		return nil, noSuchBackgroundTask(id, err)
	}
	return s.followed(ctx, task)
}

func (s *Service) followed(ctx context.Context, task *core.BackgroundTask) (*core.BackgroundTask, error) {
	if !task.FollowsRun() {
		return task, nil
	}
	state, err := s.State(ctx, task.RunID)
	if err != nil {
		return task, err
	}
	if task.Follow(state); task.Status == core.JobRunning && state.Run.Status.Working() {
		var view RunView
		view, err = s.View(ctx, task.RunID) // it may lack a host, or a permission
		task.WaitsFor = view.Run.Reason
	}
	return task, err
}

// BackgroundTasks lists tasks, newest first; with Filter.OriginID, one schedule's.
func (s *Service) BackgroundTasks(ctx context.Context, f Filter) (tasks []*core.BackgroundTask, next string, err error) {
	runID := f.RunID
	return derivedPage(ctx, s, store.BackgroundTasks, f, func(task *core.BackgroundTask) (*core.BackgroundTask, core.JobStatus, error) {
		if runID != "" && task.RunID != runID {
			return nil, "", nil
		}
		task, err := s.followed(ctx, task)
		return task, task.Status, err
	})
}

// derivedPage is page, newest first, for records whose status is their run's. derive drops one by giving nil.
func derivedPage[T, Out any, P core.Stored[T]](ctx context.Context, s *Service, table store.Table[T, P], f Filter, derive func(P) (*Out, core.JobStatus, error)) (found []*Out, next string, err error) {
	if err := cmp.Or(requireUser(ctx), checkFilter(&f, "status", core.JobStatuses)); err != nil {
		return nil, "", err
	}
	wanted := core.JobStatus(f.Status)
	f.Status, f.RunID, f.Newest = "", "", true
	for found = []*Out{}; ; f.Cursor = next {
		var records []P
		if records, next, err = table.Page(ctx, s.store.Reader, f); err != nil {
			return nil, "", err
		}
		for _, record := range records {
			out, status, err := derive(record)
			if err != nil {
				return nil, "", err
			}
			if out != nil && (wanted == "" || status == wanted) {
				found, f.Limit = append(found, out), f.Limit-1
			}
		}
		if next == "" || f.Limit == 0 {
			return found, next, nil
		}
	}
}

// lockBackgroundTask returns a task that is up to date, and that nobody else can change.
func lockBackgroundTask(ctx context.Context, tx *store.Tx, id string) (*core.BackgroundTask, error) {
	task, err := lockInWorkspace(ctx, tx, store.BackgroundTasks, id)
	if err != nil || !task.FollowsRun() {
		return task, noSuchBackgroundTask(id, err)
	}
	state, err := tx.LockState(ctx, task.RunID, 0)
	if err == nil {
		task.Follow(state)
	}
	return task, err
}

func (s *Service) changeBackgroundTask(ctx context.Context, id string, change func(*store.Tx, *core.BackgroundTask) error) (task *core.BackgroundTask, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		if task, err = lockBackgroundTask(ctx, tx, id); err != nil {
			return err
		}
		if err := change(tx, task); err != nil {
			return err
		}
		return store.BackgroundTasks.Update(ctx, tx, task)
	})
	return task, err
}

// CancelBackgroundTask ends a task and its run, whose work is kept. Cancelling twice is not an error.
func (s *Service) CancelBackgroundTask(ctx context.Context, id string) (*core.BackgroundTask, error) {
	task, err := s.changeBackgroundTask(ctx, id, func(tx *store.Tx, task *core.BackgroundTask) error {
		if task.Status == core.JobCompleted {
			return core.Errorf(core.Conflict, "Background task %s has completed, so there is nothing to cancel. See its work with: routa diff %s", id, task.RunID)
		}
		if task.Cancel(); task.RunID == "" {
			return nil
		}
		_, err := tx.UpdateState(ctx, task.RunID, 0, (*core.State).Cancel)
		return err
	})
	if err != nil {
		return nil, err
	}
	return task, s.cleanUp(ctx, task.RunID)
}

// RetryBackgroundTask gives a task one more attempt: a failed one goes on in its run, and a cancelled one gets a new run.
func (s *Service) RetryBackgroundTask(ctx context.Context, id string) (*core.BackgroundTask, error) {
	return s.changeBackgroundTask(ctx, id, func(tx *store.Tx, task *core.BackgroundTask) error {
		if task.Status != core.JobFailed && task.Status != core.JobCancelled {
			return core.Errorf(core.Conflict, "Background task %s is %s, and only a failed or cancelled one is retried. See it with: routa background get %[1]s", id, task.Status)
		}
		if err := cmp.Or(requireActive(ctx, tx, task.WorkspaceID), rejoinSchedule(ctx, tx, task)); err != nil {
			return err
		}
		task.Retry(tx.Now)
		return s.attend(ctx, tx, task)
	})
}

// ServerRuns reports whether a process is known to take work from the queue.
func (s *Service) ServerRuns(ctx context.Context) bool { return s.queue != nil && s.queue.Served(ctx) }
