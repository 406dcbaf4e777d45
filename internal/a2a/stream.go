package a2a

import (
	"context"
	"errors"
	"iter"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

// errOver ends a stream that has said all, or whose reader has left.
var errOver = errors.New("the stream is over")

// stream tells one reader of one task.
type stream struct {
	*agent
	yield   func(sdk.Event, error) bool
	last    func(sdk.TaskState) bool // says in which states it ends
	working bool
}

// SendStreamingMessage ends once the task needs an answer, which opens a stream of its own.
func (a *agent) SendStreamingMessage(ctx context.Context, request *sdk.SendMessageRequest) iter.Seq2[sdk.Event, error] {
	return a.events(ctx, func(s *stream) error {
		id, err := a.receive(ctx, request)
		if err != nil {
			return err
		}
		s.last = func(state sdk.TaskState) bool { return state != sdk.TaskStateWorking }
		return s.follow(ctx, id, configOf(request).HistoryLength)
	})
}

// SubscribeToTask lasts until the task has ended, whoever answers it meanwhile.
func (a *agent) SubscribeToTask(ctx context.Context, request *sdk.SubscribeToTaskRequest) iter.Seq2[sdk.Event, error] {
	return a.events(ctx, func(s *stream) error {
		state, err := a.state(ctx, request.ID)
		if err != nil {
			return err
		}
		if state.Run.Status.Finished() {
			return core.Errorf(core.Conflict, "Task %s has ended. Read it with GetTask", request.ID)
		}
		s.last = sdk.TaskState.Terminal
		return s.follow(ctx, request.ID, nil)
	})
}

func (a *agent) events(ctx context.Context, tell func(*stream) error) iter.Seq2[sdk.Event, error] {
	return func(yield func(sdk.Event, error) bool) {
		if err := tell(&stream{agent: a, yield: yield}); err != nil && !errors.Is(err, errOver) && ctx.Err() == nil {
			yield(nil, a.translate(ctx, err))
		}
	}
}

func (s *stream) follow(ctx context.Context, id sdk.TaskID, history *int) error {
	state, err := s.state(ctx, id)
	if err != nil {
		return err
	}
	filter := service.EventFilter{WorkspaceID: state.Run.WorkspaceID, RunID: state.Run.ID, Types: term.Milestones}
	if filter.After, err = s.svc.LastEvent(ctx, filter.WorkspaceID); err != nil { // first, so that nothing falls between
		return err
	}
	task, err := s.task(ctx, id, detail{history, true})
	if err != nil {
		return err
	}
	if err := s.send(task, task.Status.State); err != nil {
		return err
	}
	return s.svc.Follow(ctx, &filter, func(events []core.Event) error {
		if err := s.stillAllowed(ctx); err != nil {
			return err
		}
		state, err := s.state(ctx, id)
		for i := 0; i < len(events) && err == nil; i++ {
			err = s.tell(ctx, state, events[i])
		}
		return err
	})
}

// stillAllowed refuses a reader whose token has been revoked since the stream began.
func (s *stream) stillAllowed(ctx context.Context) error {
	call, _ := a2asrv.CallContextFrom(ctx)
	header, _ := call.ServiceParams().Get("Authorization")
	if len(header) == 0 {
		return nil
	}
	return s.svc.Authenticate(ctx, service.BearerToken(header[0]))
}

func (s *stream) tell(ctx context.Context, state *core.State, e core.Event) error {
	run := &state.Run
	if e.Type == core.RunStatusChanged {
		if s.working = core.RunStatus(e.Data.Text("status")).Working(); !s.working {
			return s.tellStop(ctx, sdk.TaskID(run.ID))
		}
	}
	line := term.Plain(term.Milestone(state, e))
	if line == "" || !s.working {
		return nil
	}
	update := sdk.NewStatusUpdateEvent(infoOf(run), sdk.TaskStateWorking, message(run, e.ID, sdk.MessageRoleAgent, line))
	update.Status.Timestamp = &e.CreatedAt
	return s.send(update, sdk.TaskStateWorking)
}

// tellStop sends the artifacts and the status of a task that has stopped, unless it has gone on since.
func (s *stream) tellStop(ctx context.Context, id sdk.TaskID) error {
	task, err := s.task(ctx, id, detail{new(0), true})
	if err != nil || task.Status.State == sdk.TaskStateWorking {
		return err
	}
	for _, artifact := range task.Artifacts {
		if !s.yield(&sdk.TaskArtifactUpdateEvent{TaskID: id, ContextID: task.ContextID, Artifact: artifact, LastChunk: true}, nil) {
			return errOver
		}
	}
	return s.send(&sdk.TaskStatusUpdateEvent{TaskID: id, ContextID: task.ContextID, Status: task.Status, Metadata: task.Metadata}, task.Status.State)
}

func (s *stream) send(event sdk.Event, state sdk.TaskState) error {
	if s.working = state == sdk.TaskStateWorking; !s.yield(event, nil) || s.last(state) {
		return errOver
	}
	return nil
}
