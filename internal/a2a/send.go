package a2a

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"

	"routa/internal/core"
	"routa/internal/service"
)

// choices are what Routa reads from the metadata of a request, or of its message.
type choices struct {
	WorkspaceID string `json:"workspaceId"`
	CodebaseID  string `json:"codebaseId"`
	Provider    string `json:"provider"`
	Specialist  string `json:"specialist"`
	Base        string `json:"base"`
	AutoApprove bool   `json:"autoApprove"`
	Revision    int    `json:"revision"` // of the plan that a yes is meant for
}

func (a *agent) SendMessage(ctx context.Context, request *sdk.SendMessageRequest) (sdk.SendMessageResult, error) {
	config := configOf(request)
	id, err := a.receive(ctx, request)
	if err == nil && !config.ReturnImmediately {
		err = a.svc.Await(ctx, string(id), func(s *core.State) bool { return !s.Run.Status.Working() })
	}
	if err != nil {
		return nil, a.translate(ctx, err)
	}
	return a.GetTask(ctx, &sdk.GetTaskRequest{ID: id, HistoryLength: config.HistoryLength})
}

func configOf(request *sdk.SendMessageRequest) *sdk.SendMessageConfig {
	return cmp.Or(request.Config, &sdk.SendMessageConfig{})
}

// receive starts a run with a message, or carries on the one that it names.
func (a *agent) receive(ctx context.Context, request *sdk.SendMessageRequest) (sdk.TaskID, error) {
	m, config := request.Message, configOf(request)
	if config.PushConfig != nil {
		return "", sdk.NewError(sdk.ErrPushNotificationNotSupported, "Routa sends no push notifications. Call SubscribeToTask instead")
	}
	text, err := textOf(m)
	if err != nil {
		return "", err
	}
	chosen, err := choicesOf(request.Metadata, m.Metadata)
	if err = cmp.Or(err, detail{history: config.HistoryLength}.check(), core.CheckSize("contextId", m.ContextID, core.MaxTitleBytes)); err != nil {
		return "", err
	}
	// The id alone would not do, since clients that count from 1 share theirs.
	runID, err := a.svc.Once(ctx, fmt.Sprintf("%q %q %q %q %v", m.ID, m.TaskID, m.ContextID, text, chosen), func(ctx context.Context) (string, error) {
		if m.TaskID == "" {
			return a.start(ctx, m.ContextID, text, chosen)
		}
		return a.answer(ctx, m, text, chosen.Revision)
	})
	return sdk.TaskID(runID), err
}

func (a *agent) answer(ctx context.Context, m *sdk.Message, text string, revision int) (runID string, err error) {
	state, err := a.state(ctx, m.TaskID)
	if err != nil {
		return "", err
	}
	switch run, own := &state.Run, infoOf(&state.Run).ContextID; {
	case m.ContextID != "" && m.ContextID != own:
		return "", invalid("Task %s is in the context %q. Send that as contextId, or none", run.ID, own)
	case run.Status.Finished():
		return "", core.Errorf(core.Conflict, "Task %s has ended. To build on its work, send a message with no taskId, and %q as metadata.base", run.ID, run.Branch)
	}
	return state.Run.ID, a.svc.Respond(ctx, state.Run.ID, text, revision)
}

func (a *agent) start(ctx context.Context, contextID, goal string, chosen choices) (runID string, err error) {
	if service.IsYes(goal) {
		return "", invalid("This is an answer, not a goal. Send it again with the taskId of the task that asked")
	}
	if chosen.WorkspaceID == "" {
		if first, unknown := a.svc.State(ctx, contextID); unknown == nil { // a context is named after its first run
			chosen.WorkspaceID, chosen.CodebaseID = first.Run.WorkspaceID, cmp.Or(chosen.CodebaseID, first.Run.CodebaseID)
		} else if chosen.WorkspaceID, err = a.svc.SoleWorkspace(ctx); err != nil {
			return "", err
		}
	}
	state, err := a.svc.StartRun(ctx, service.NewRun{
		WorkspaceID: chosen.WorkspaceID, CodebaseID: chosen.CodebaseID, ContextID: contextID, Prompt: goal, Specialist: chosen.Specialist,
		Base: chosen.Base, Options: core.Options{Provider: chosen.Provider, AutoApprove: chosen.AutoApprove},
	})
	if err != nil {
		return "", err
	}
	return state.Run.ID, nil
}

func textOf(m *sdk.Message) (string, error) {
	if m == nil || m.ID == "" || m.Role != sdk.MessageRoleUser || len(m.Parts) == 0 {
		return "", invalid("message needs a messageId, the role ROLE_USER and at least one part")
	}
	var texts []string
	for i, part := range m.Parts {
		text, isText := cmp.Or(part, &sdk.Part{}).Content.(sdk.Text)
		if !isText {
			return "", sdk.NewError(sdk.ErrUnsupportedContentType, fmt.Sprintf("Part %d is not text. Send text parts only", i+1))
		}
		texts = append(texts, string(text))
	}
	return strings.Join(texts, "\n\n"), nil
}

func choicesOf(metadata ...map[string]any) (chosen choices, err error) {
	for _, fields := range metadata {
		text, _ := json.Marshal(fields) // it came as JSON
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(text, &chosen)); ok {
			return chosen, invalid("metadata.%s must be of type %s, not %s", wrong.Field, wrong.Type, wrong.Value)
		}
	}
	return chosen, nil
}
