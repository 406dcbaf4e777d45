package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

type (
	taskRequest struct {
		service.Place
		service.NewTask
	}
	taskBody struct {
		Task *core.Task `json:"task"`
	}
	taskList struct {
		Tasks []*core.Task `json:"tasks"`
		More
	}
)

func (a *api) taskRoutes() {
	route(a, "GET /tasks", "listTasks", "List tasks", func(ctx context.Context, in *Listing) (taskList, error) {
		tasks, next, err := a.svc.Tasks(ctx, in.filter())
		return taskList{tasks, More{next}}, err
	})
	route(a, "GET /tasks/ready", "listReadyTasks", "List the pending tasks that wait for no other", func(ctx context.Context, in *struct {
		Scope
		Paging
	}) (taskList, error) {
		tasks, next, err := a.svc.ReadyTasks(ctx, Listing{Scope: in.Scope, Paging: in.Paging}.filter())
		return taskList{tasks, More{next}}, err
	})
	route(a, "POST /tasks", "createTask", "Add a task to a workspace, or to a run", func(ctx context.Context, in *posted[taskRequest]) (taskBody, error) {
		task, err := a.svc.CreateTask(ctx, in.Body.Place, in.Body.NewTask)
		return taskBody{task}, err
	})
	route(a, "GET /tasks/{id}", "getTask", "Get a task", func(ctx context.Context, in *ByID) (taskBody, error) {
		task, err := a.svc.Task(ctx, in.ID)
		return taskBody{task}, err
	})
	route(a, "PATCH /tasks/{id}", "updateTask", "Change a task; one in a run can only be cancelled", func(ctx context.Context, in *postedTo[service.TaskChange]) (taskBody, error) {
		task, err := a.svc.UpdateTask(ctx, in.ID, in.Body)
		return taskBody{task}, err
	})
	route(a, "DELETE /tasks/{id}", "deleteTask", "Delete a task that is in no run", func(ctx context.Context, in *ByID) (deleted, error) {
		return deleted{true}, a.svc.DeleteTask(ctx, in.ID)
	})
}
