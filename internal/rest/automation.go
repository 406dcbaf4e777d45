package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	backgroundTaskBody struct {
		Task *core.BackgroundTask `json:"task"`
	}
	backgroundTaskList struct {
		Tasks []*core.BackgroundTask `json:"tasks"`
		More
	}
	scheduleBody struct {
		Schedule *core.Schedule `json:"schedule"`
	}
	scheduleList struct {
		Schedules []*core.Schedule `json:"schedules"`
		More
	}
)

// onBackgroundTask answers with the task that a use case returns for an id.
func onBackgroundTask(do func(context.Context, string) (*core.BackgroundTask, error)) func(context.Context, *ByID) (backgroundTaskBody, error) {
	return func(ctx context.Context, in *ByID) (backgroundTaskBody, error) {
		task, err := do(ctx, in.ID)
		return backgroundTaskBody{task}, err
	}
}

func (a *api) backgroundRoutes() {
	route(a, "GET /background-tasks", "listBackgroundTasks", "List background tasks, newest first", func(ctx context.Context, in *struct {
		Listing
		ScheduleID string `query:"scheduleId"`
	}) (backgroundTaskList, error) {
		f := in.filter()
		f.OriginID = in.ScheduleID
		tasks, next, err := a.svc.BackgroundTasks(ctx, f)
		return backgroundTaskList{tasks, More{next}}, err
	})
	route(a, "POST /background-tasks", "createBackgroundTask", "Queue a prompt, which becomes a run", func(ctx context.Context, in *posted[service.NewBackgroundTask]) (backgroundTaskBody, error) {
		task, err := a.svc.CreateBackgroundTask(ctx, in.Body)
		return backgroundTaskBody{task}, err
	})
	route(a, "GET /background-tasks/{id}", "getBackgroundTask", "Get a background task, with its output", onBackgroundTask(a.svc.BackgroundTask))
	route(a, "POST /background-tasks/{id}/retry", "retryBackgroundTask", "Give a failed or cancelled task one more attempt", onBackgroundTask(a.svc.RetryBackgroundTask))
	route(a, "POST /background-tasks/{id}/cancel", "cancelBackgroundTask", "End a task and its run; the work is kept", onBackgroundTask(a.svc.CancelBackgroundTask))
	route(a, "DELETE /background-tasks/{id}", "deleteBackgroundTask", "Cancel a task, which stays in the history", onBackgroundTask(a.svc.CancelBackgroundTask))
}

func (a *api) scheduleRoutes() {
	route(a, "GET /schedules", "listSchedules", "List schedules", func(ctx context.Context, in *struct {
		WorkspaceID string `query:"workspaceId"`
		Paging
	}) (scheduleList, error) {
		schedules, next, err := a.svc.Schedules(ctx, service.Filter{WorkspaceID: in.WorkspaceID, Limit: in.Limit, Cursor: in.Cursor})
		return scheduleList{schedules, More{next}}, err
	})
	route(a, "POST /schedules", "createSchedule", "Queue a prompt at the times of a cron expression", func(ctx context.Context, in *posted[service.NewSchedule]) (scheduleBody, error) {
		schedule, err := a.svc.CreateSchedule(ctx, in.Body)
		return scheduleBody{schedule}, err
	})
	route(a, "GET /schedules/{id}", "getSchedule", "Get a schedule, with its next three times", func(ctx context.Context, in *ByID) (scheduleBody, error) {
		schedule, err := a.svc.Schedule(ctx, in.ID)
		return scheduleBody{schedule}, err
	})
	route(a, "PATCH /schedules/{id}", "updateSchedule", "Change, enable or disable a schedule", func(ctx context.Context, in *postedTo[service.ScheduleChange]) (scheduleBody, error) {
		schedule, err := a.svc.UpdateSchedule(ctx, in.ID, in.Body)
		return scheduleBody{schedule}, err
	})
	route(a, "DELETE /schedules/{id}", "deleteSchedule", "Delete a schedule; its tasks stay", func(ctx context.Context, in *ByID) (deleted, error) {
		return deleted{true}, a.svc.DeleteSchedule(ctx, in.ID)
	})
	route(a, "POST /schedules/{id}/run", "runSchedule", "Fire a schedule now", onBackgroundTask(a.svc.RunSchedule))
}
