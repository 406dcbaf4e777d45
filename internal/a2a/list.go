package a2a

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"

	"routa/internal/core"
	"routa/internal/service"
)

// The protocol's own bounds on a page.
const (
	defaultPageSize = 50
	maxPageSize     = 100
)

// place is where a task stands in the list, whose latest change comes first.
type place struct {
	changed int64
	id      string
}

func placeOf(run *core.Run) place { return place{run.UpdatedAt.UnixNano(), run.ID} }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(q.changed, p.changed), cmp.Compare(p.id, q.id))
}

func (a *agent) ListTasks(ctx context.Context, request *sdk.ListTasksRequest) (*sdk.ListTasksResponse, error) {
	page, err := a.list(ctx, request)
	return page, a.translate(ctx, err)
}

func (a *agent) list(ctx context.Context, request *sdk.ListTasksRequest) (*sdk.ListTasksResponse, error) {
	size, want := cmp.Or(request.PageSize, defaultPageSize), detail{request.HistoryLength, request.IncludeArtifacts}
	if err := checkAsSent(ctx); err != nil {
		return nil, err
	}
	runs, _, err := a.svc.Runs(ctx, service.Filter{})
	if err = cmp.Or(want.check(), err); err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(run *core.Run) bool { return !matches(request, run) })
	slices.SortFunc(runs, func(p, q *core.Run) int { return placeOf(p).compare(placeOf(q)) })
	page := &sdk.ListTasksResponse{Tasks: []*sdk.Task{}, TotalSize: len(runs), PageSize: size}

	if request.PageToken != "" {
		var last place
		if _, err := fmt.Sscanf(request.PageToken, "%d.%s", &last.changed, &last.id); err != nil {
			return nil, invalid("pageToken is not one that ListTasks has returned. Leave it out to start from the first page")
		}
		runs = slices.DeleteFunc(runs, func(run *core.Run) bool { return placeOf(run).compare(last) <= 0 })
	}
	if len(runs) > size {
		runs = runs[:size]
		last := placeOf(runs[size-1])
		page.NextPageToken = fmt.Sprintf("%d.%s", last.changed, last.id)
	}
	var ids []string
	for _, run := range runs {
		ids = append(ids, run.ID)
	}
	views, err := a.svc.Views(ctx, ids...)
	if err != nil {
		return nil, err
	}
	for _, view := range views {
		task, err := a.taskOf(ctx, view, want)
		if err != nil {
			return nil, err
		}
		page.Tasks = append(page.Tasks, task)
	}
	return page, nil
}

// checkAsSent refuses a page size and a status that the SDK would read as none.
func checkAsSent(ctx context.Context) error {
	var sent struct {
		Params struct {
			Status   string
			PageSize *int
		}
	}
	_ = json.NewDecoder(ctx.Value(bodyKey{}).(*bytes.Buffer)).Decode(&sent) // the SDK has done so
	if size := sent.Params.PageSize; size != nil && (*size < 1 || *size > maxPageSize) {
		return invalid("pageSize must be between 1 and %d", maxPageSize)
	}
	none := []string{"", "TASK_STATE_UNSPECIFIED", "UNRECOGNIZED"} // the last is the official JavaScript client's
	if status := sent.Params.Status; !slices.Contains(none, status) && sdk.TaskStateFromString(status) == sdk.TaskStateUnspecified {
		return invalid("status %q is no task state. Give one such as %s", core.Clip(status, 80), sdk.TaskStateWorking)
	}
	return nil
}

func matches(request *sdk.ListTasksRequest, run *core.Run) bool {
	return (request.ContextID == "" || request.ContextID == infoOf(run).ContextID) &&
		(request.Status == sdk.TaskStateUnspecified || request.Status == states[run.Status]) &&
		(request.StatusTimestampAfter == nil || !timestamp(run).Before(*request.StatusTimestampAfter))
}
