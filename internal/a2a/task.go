package a2a

import (
	"cmp"
	"context"
	"fmt"
	"time"
	"unicode/utf8"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

const maxDiffBytes = 2 << 20 // the official JavaScript client accepts 4 MiB in one event

var states = map[core.RunStatus]sdk.TaskState{
	core.RunPlanning:         sdk.TaskStateWorking,
	core.RunRunning:          sdk.TaskStateWorking,
	core.RunAwaitingApproval: sdk.TaskStateInputRequired,
	core.RunNeedsInput:       sdk.TaskStateInputRequired,
	core.RunPaused:           sdk.TaskStateInputRequired,
	core.RunCompleted:        sdk.TaskStateCompleted,
	core.RunCancelled:        sdk.TaskStateCanceled,
}

func (a *agent) GetTask(ctx context.Context, request *sdk.GetTaskRequest) (*sdk.Task, error) {
	task, err := a.task(ctx, request.ID, detail{request.HistoryLength, true})
	return task, a.translate(ctx, err)
}

func (a *agent) CancelTask(ctx context.Context, request *sdk.CancelTaskRequest) (*sdk.Task, error) {
	_, err := a.state(ctx, request.ID)
	if err == nil {
		err = a.svc.Cancel(ctx, string(request.ID))
	}
	switch {
	case err == nil:
		return a.GetTask(ctx, &sdk.GetTaskRequest{ID: request.ID})
	case core.CodeOf(err) == core.Conflict:
		return nil, sdk.NewError(sdk.ErrTaskNotCancelable, err.Error())
	}
	return nil, a.translate(ctx, err)
}

func (a *agent) state(ctx context.Context, id sdk.TaskID) (*core.State, error) {
	state, err := a.svc.State(ctx, string(id))
	return state, lookupError(id, err)
}

func lookupError(id sdk.TaskID, err error) error {
	switch {
	case id == "":
		return invalid("id is required. Find it with ListTasks")
	case core.CodeOf(err) == core.NotFound:
		return sdk.NewError(sdk.ErrTaskNotFound, fmt.Sprintf("There is no task %q. Find them with ListTasks", core.Clip(string(id), 80)))
	}
	return err
}

func infoOf(run *core.Run) sdk.TaskInfo {
	return sdk.TaskInfo{TaskID: sdk.TaskID(run.ID), ContextID: cmp.Or(run.ContextID, run.ID)}
}

// message has an id that is the same each time that it is read.
func message(run *core.Run, key any, role sdk.MessageRole, text string) *sdk.Message {
	m := sdk.NewMessageForTask(role, infoOf(run), sdk.NewTextPart(text))
	m.ID = fmt.Sprint(run.ID, "-", key)
	return m
}

// detail says how much of a task is wanted.
type detail struct {
	history   *int // of the latest messages; nil is all
	artifacts bool
}

func (d detail) check() error {
	if d.history != nil && *d.history < 0 {
		return invalid("historyLength must not be negative")
	}
	return nil
}

// timestamp is as exact as the protocol writes it, so that a client can filter by one that it has read.
func timestamp(run *core.Run) time.Time { return run.UpdatedAt.UTC().Truncate(time.Millisecond) }

func (a *agent) task(ctx context.Context, id sdk.TaskID, want detail) (*sdk.Task, error) {
	view, err := a.svc.View(ctx, string(id))
	if err = cmp.Or(want.check(), lookupError(id, err)); err != nil {
		return nil, err
	}
	return a.taskOf(ctx, view, want)
}

func (a *agent) taskOf(ctx context.Context, view service.RunView, want detail) (*sdk.Task, error) {
	run := &view.Run
	task := &sdk.Task{
		ID: sdk.TaskID(run.ID), ContextID: infoOf(run).ContextID, Status: sdk.TaskStatus{State: states[run.Status], Timestamp: new(timestamp(run))},
		Metadata: map[string]any{"workspaceId": run.WorkspaceID, "runStatus": string(run.Status), "branch": run.Branch, "revision": run.PlanVersion},
	}
	text, err := a.statusText(ctx, view)
	if err != nil {
		return nil, err
	}
	if text != "" {
		task.Status.Message = message(run, fmt.Sprint("status-", run.UpdatedAt.UnixNano()), sdk.MessageRoleAgent, text)
	}
	if want.artifacts && (run.Status == core.RunCompleted || run.Status == core.RunCancelled && run.Landings > 0) {
		if task.Artifacts, err = a.artifacts(ctx, run); err != nil { // the task outlives its repository
			task.Metadata["artifactsError"] = err.Error()
		}
	}
	task.History, err = a.history(ctx, run, want.history)
	return task, err
}

// statusText says what the run needs, or how it ended.
func (a *agent) statusText(ctx context.Context, view service.RunView) (string, error) {
	switch run := &view.Run; run.Status {
	case core.RunAwaitingApproval:
		proposal, err := a.svc.Proposal(ctx, run.ID)
		if err != nil {
			return "", err
		}
		return term.Plain(term.Proposal(proposal)) + "\n" + `Answer "approve" to start the work. Any other answer asks for a change.`, nil
	case core.RunPaused:
		return run.Reason + "\n\n" + `The run is paused. Answer "yes" to go on.`, nil
	case core.RunCompleted:
		return cmp.Or(view.State.Lead().LastReply, run.Achievement()+", on branch "+run.Branch+"."), nil
	default:
		return run.Reason, nil
	}
}

// history is the goal, the run's questions and the user's replies.
func (a *agent) history(ctx context.Context, run *core.Run, length *int) ([]*sdk.Message, error) {
	if length != nil && *length == 0 {
		return nil, nil
	}
	history := []*sdk.Message{message(run, "goal", sdk.MessageRoleUser, run.Prompt)}
	filter := service.EventFilter{RunID: run.ID, Types: []core.EventType{core.MessageSent, core.RunStatusChanged, core.PlanApproved}}
	err := a.svc.Replay(ctx, &filter, func(events []core.Event) error {
		for _, e := range events {
			switch status := core.RunStatus(e.Data.Text("status")); {
			case e.Type == core.MessageSent && e.AgentID == "":
				history = append(history, message(run, e.ID, sdk.MessageRoleUser, e.Data.Text("message")))
			case e.Type == core.PlanApproved:
				history = append(history, message(run, e.ID, sdk.MessageRoleAgent, "The plan is approved."))
			case states[status] == sdk.TaskStateInputRequired:
				history = append(history, message(run, e.ID, sdk.MessageRoleAgent, cmp.Or(e.Data.Text("reason"), "The plan awaits approval.")))
			}
		}
		return nil
	})
	if length != nil {
		history = history[max(len(history)-*length, 0):]
	}
	return history, err
}

func (a *agent) artifacts(ctx context.Context, run *core.Run) ([]*sdk.Artifact, error) {
	report, err := a.svc.Report(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	diff, size, err := a.svc.DiffPart(ctx, run.ID, 0, maxDiffBytes)
	if err != nil {
		return nil, err
	}
	patch := &sdk.Part{Content: sdk.Text(diff), MediaType: "text/x-diff", Filename: "changes.diff"}
	if size > maxDiffBytes {
		patch = sdk.NewTextPart(fmt.Sprintf("The diff has %d bytes, and the limit here is %d. Get it from /api/runs/%s/diff", size, maxDiffBytes, run.ID))
	} else if !utf8.Valid(diff) { // as text it would no longer apply
		patch.Content = sdk.Raw(diff)
	}
	return []*sdk.Artifact{
		{ID: "report", Name: "report", Description: "The criteria beside their evidence", Parts: sdk.ContentParts{{Content: sdk.Text(report), MediaType: "text/markdown", Filename: "report.md"}}},
		{ID: "diff", Name: "diff", Description: "What has landed on " + run.Branch, Parts: sdk.ContentParts{patch}},
	}, nil
}
