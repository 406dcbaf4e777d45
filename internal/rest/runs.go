package rest

import (
	"context"

	"routa/internal/core"
	"routa/internal/service"
)

// RunOptions are the choices that come with a new run, or with a decision that lets one go on.
type RunOptions struct {
	Provider    string   `json:"provider,omitempty"`
	AutoApprove bool     `json:"autoApprove,omitempty"`
	Parallel    int      `json:"parallel,omitempty" minimum:"1"`
	Budget      *float64 `json:"budget,omitempty" doc:"US dollars; 0 for no bound"`
	NoSandbox   bool     `json:"noSandbox,omitempty"`
}

func (o RunOptions) options() core.Options {
	return core.Options{Provider: o.Provider, AutoApprove: o.AutoApprove, Parallel: o.Parallel, Budget: o.Budget, NoSandbox: o.NoSandbox}
}

type (
	newRun struct {
		WorkspaceID string `json:"workspaceId" minLength:"1"`
		Prompt      string `json:"prompt"`
		CodebaseID  string `json:"codebaseId,omitempty" doc:"The workspace's default one if empty"`
		Specialist  string `json:"specialist,omitempty" doc:"Who leads; routa if empty"`
		Spec        string `json:"spec,omitempty" doc:"Your own, instead of the coordinator's"`
		Base        string `json:"base,omitempty" doc:"The ref to start from"`
		RunOptions
	}
	approval struct {
		Revision int `json:"revision,omitempty" minimum:"1" doc:"The planVersion that you saw. A stale one is refused"`
		RunOptions
	}
	message struct {
		Text string `json:"text"`
		RunOptions
	}
	runList struct {
		Runs []*core.Run `json:"runs"`
		More
	}
)

func (a *api) runRoutes() {
	route(a, "GET /runs", "listRuns", "List runs, newest first", func(ctx context.Context, in *Listing) (runList, error) {
		runs, next, err := a.svc.ListRuns(ctx, in.filter())
		return runList{runs, More{next}}, err
	})
	route(a, "POST /runs", "createRun", "Start a run", func(ctx context.Context, in *posted[newRun]) (service.RunView, error) {
		state, err := a.svc.StartRun(ctx, service.NewRun{
			WorkspaceID: in.Body.WorkspaceID, CodebaseID: in.Body.CodebaseID, Prompt: in.Body.Prompt, Spec: in.Body.Spec,
			Specialist: in.Body.Specialist, Base: in.Body.Base, Options: in.Body.options(),
		})
		if err != nil {
			return service.RunView{}, err
		}
		return a.svc.View(ctx, state.Run.ID)
	})
	route(a, "GET /runs/{id}", "getRun", "Get a run with its tasks and agents", func(ctx context.Context, in *ByID) (service.RunView, error) {
		return a.svc.View(ctx, in.ID)
	})
}

func (in *ByID) id() string { return in.ID }

// steer adds a decision about a run, which answers with the run as it then stands.
func steer[In any, P interface {
	*In
	id() string
}](a *api, path, id, summary string, decide func(context.Context, P) error) {
	route(a, "POST /runs/{id}/"+path, id, summary, func(ctx context.Context, in *In) (service.RunView, error) {
		if err := decide(ctx, in); err != nil {
			return service.RunView{}, err
		}
		return a.svc.View(ctx, P(in).id())
	})
}

func (a *api) steeringRoutes() {
	steer(a, "approve", "approveRun", "Approve the plan, or its revision", func(ctx context.Context, in *maybePostedTo[approval]) error {
		return a.svc.Approve(ctx, in.ID, in.body().Revision, in.body().options())
	})
	steer(a, "messages", "messageRun", "Answer the run's lead, or ask it for a change", func(ctx context.Context, in *postedTo[message]) error {
		return a.svc.Reply(ctx, in.ID, "", in.Body.Text, in.Body.options())
	})
	steer(a, "pause", "pauseRun", "Stop the agents, and keep their work", func(ctx context.Context, in *ByID) error {
		return a.svc.Pause(ctx, in.ID)
	})
	steer(a, "resume", "resumeRun", "Let a run go on", func(ctx context.Context, in *maybePostedTo[RunOptions]) error {
		return a.svc.Resume(ctx, in.ID, in.body().options())
	})
	steer(a, "cancel", "cancelRun", "End a run for good; its work is saved", func(ctx context.Context, in *ByID) error {
		return a.svc.Cancel(ctx, in.ID)
	})
	steer(a, "permissions/{permissionId}", "answerPermission", "Allow or refuse what an agent asks", func(ctx context.Context, in *struct {
		ByID
		PermissionID string `path:"permissionId"`
		Body         struct {
			Allow bool `json:"allow"`
		}
	}) error {
		return a.svc.Answer(ctx, in.ID, in.PermissionID, in.Body.Allow)
	})
}
