package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

const historyPage = 50

// history is a page of a list, newest first.
type history[T any] struct {
	Items []T
	Older string // the address of the next page
}

func historyOf[T any](r *http.Request, originID string, list func(context.Context, service.Filter) ([]T, string, error)) (h history[T], err error) {
	h.Items, h.Older, err = list(r.Context(), service.Filter{OriginID: originID, Limit: historyPage, Cursor: r.FormValue("cursor")})
	if h.Older != "" {
		h.Older = r.URL.EscapedPath() + "?" + url.Values{"cursor": {h.Older}, "workspaceId": {r.FormValue("workspaceId")}}.Encode()
	}
	return h, err
}

func automationPage(title string, body templ.Component) page {
	return page{Title: title, Section: "/background", Body: body}
}

// places lists the workspaces that take new work.
func (a *app) places(ctx context.Context) ([]*core.Workspace, error) {
	workspaces, _, err := a.svc.Workspaces(ctx, service.Filter{Status: string(core.WorkspaceActive), Newest: true})
	return workspaces, err
}

func (a *app) backgroundRoutes() {
	a.section("Automation", "/background", "a")
	a.page("/background", func(r *http.Request) (page, error) {
		places, err := a.places(r.Context())
		if err != nil {
			return page{}, err
		}
		tasks, err := historyOf(r, "", a.svc.BackgroundTasks)
		return automationPage("Background tasks", backgroundView(tasks, places)), err
	})
	a.page("/background/{id}", func(r *http.Request) (page, error) {
		task, err := a.svc.BackgroundTask(r.Context(), r.PathValue("id"))
		if err != nil {
			return page{}, err
		}
		return automationPage(task.Title, backgroundTaskView(task)), nil
	})
	a.action("/background", func(r *http.Request) (string, error) {
		attempts, _ := strconv.Atoi(word(r, "maxAttempts")) // the service refuses 0
		_, err := a.svc.CreateBackgroundTask(r.Context(), service.NewBackgroundTask{
			WorkspaceID: word(r, "workspaceId"), Prompt: field(r, "prompt"), AgentID: word(r, "agentId"), Priority: word(r, "priority"),
			MaxAttempts: &attempts, AutoApprove: r.Form.Has("autoApprove"),
		})
		return "", err
	})
	a.action("/background/{id}/cancel", func(r *http.Request) (string, error) {
		_, err := a.svc.CancelBackgroundTask(r.Context(), r.PathValue("id"))
		return "", err
	})
	a.action("/background/{id}/retry", func(r *http.Request) (string, error) {
		_, err := a.svc.RetryBackgroundTask(r.Context(), r.PathValue("id"))
		return "", err
	})
}

func (a *app) scheduleRoutes() {
	a.page("/schedules", func(r *http.Request) (page, error) {
		schedules, _, err := a.svc.Schedules(r.Context(), service.Filter{})
		return automationPage("Schedules", schedulesView(schedules)), err
	})
	a.page("/new-schedule", func(r *http.Request) (page, error) {
		places, err := a.places(r.Context())
		return automationPage("New schedule", newScheduleView(&core.Schedule{WorkflowID: r.FormValue("workflowId"), Enabled: true}, places)), err
	})
	a.page("/schedules/{id}", func(r *http.Request) (page, error) {
		schedule, err := a.svc.Schedule(r.Context(), r.PathValue("id"))
		if err != nil {
			return page{}, err
		}
		tasks, err := historyOf(r, schedule.ID, a.svc.BackgroundTasks)
		return automationPage(schedule.Name, scheduleView(schedule, tasks)), err
	})
	a.action("/schedules", func(r *http.Request) (string, error) {
		c := scheduleChange(r)
		schedule, err := a.svc.CreateSchedule(r.Context(), service.NewSchedule{
			WorkspaceID: word(r, "workspaceId"), WorkflowID: word(r, "workflowId"), Name: *c.Name, CronExpr: *c.CronExpr, Timezone: *c.Timezone,
			TaskPrompt: *c.TaskPrompt, AgentID: *c.AgentID, AutoApprove: *c.AutoApprove, Enabled: c.Enabled,
		})
		if err != nil {
			return "", err
		}
		return pathOf("schedules", schedule.ID), nil
	})
	a.action("/schedules/{id}", func(r *http.Request) (string, error) {
		_, err := a.svc.UpdateSchedule(r.Context(), r.PathValue("id"), scheduleChange(r))
		return pathOf("schedules", r.PathValue("id")), err
	})
	a.action("/schedules/{id}/run", func(r *http.Request) (string, error) {
		_, err := a.svc.RunSchedule(r.Context(), r.PathValue("id"))
		return "", err
	})
	a.action("/schedules/{id}/delete", func(r *http.Request) (string, error) {
		return "/schedules", a.svc.DeleteSchedule(r.Context(), r.PathValue("id"))
	})
}

func scheduleChange(r *http.Request) service.ScheduleChange {
	return service.ScheduleChange{
		Name: new(word(r, "name")), CronExpr: new(word(r, "cronExpr")), Timezone: new(word(r, "timezone")), TaskPrompt: new(field(r, "taskPrompt")),
		AgentID: new(word(r, "agentId")), AutoApprove: new(r.Form.Has("autoApprove")), Enabled: new(r.Form.Has("enabled")),
	}
}
