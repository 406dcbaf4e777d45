// Package editor is the door for editors: Routa as one ACP agent. A session is a run, under the
// same id, and this process hosts it.
package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/service"
)

type object = map[string]any

// Config says how the sessions' runs are started and hosted.
type Config struct {
	Service *service.Service
	Keeper  *orchestrator.Keeper
	NewRun  service.NewRun // each session adds its folder and its goal
}

// agent is used by one goroutine, which takes the requests in order. Only turns run beside it.
type agent struct {
	Config
	client   *acp.Client
	sessions map[string]*session
	turns    sync.WaitGroup
}

type params struct {
	SessionID string  `json:"sessionId"`
	Cwd       string  `json:"cwd"`
	Cursor    string  `json:"cursor"`
	Prompt    []block `json:"prompt"`
}

// Serve answers an editor until its input or ctx ends.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	a := &agent{Config: config, client: acp.Connect(ctx, out), sessions: map[string]*session{}}
	defer a.client.Close()
	defer a.turns.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	requests, ended := make(chan acp.Request), make(chan error, 1)
	go func() { // no context reaches a read
		ended <- a.client.Listen(in, func(request acp.Request) {
			select {
			case requests <- request:
			case <-ctx.Done():
			}
		})
	}()
	for {
		select {
		case request := <-requests:
			if err := a.handle(ctx, request); err != nil {
				a.client.Respond(request, nil, err)
			}
		case err := <-ended:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}

// handle leaves it to its caller to answer with an error.
func (a *agent) handle(ctx context.Context, request acp.Request) error {
	method := map[string]func(context.Context, params, func(any, error)) error{
		"initialize": initialize, "session/new": a.open, "session/load": a.load, "session/list": a.list,
		"session/prompt": a.prompt, "session/cancel": a.cancel, "session/close": a.close,
	}[request.Method]
	if method == nil {
		return acp.ErrNoSuchMethod
	}
	var p params
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(request.Params, &p)); ok {
		return core.Errorf(core.Invalid, "params.%s must not be a %s", wrong.Field, wrong.Value)
	}
	return method(ctx, p, func(result any, err error) { a.client.Respond(request, result, err) })
}

func initialize(_ context.Context, _ params, respond func(any, error)) error {
	respond(object{
		"protocolVersion": acp.Version,
		"agentInfo":       object{"name": "routa", "title": "Routa", "version": core.Version},
		"authMethods":     []object{},
		"agentCapabilities": object{
			"loadSession":         true,
			"promptCapabilities":  object{"embeddedContext": true},
			"sessionCapabilities": object{"list": object{}, "close": object{}},
		},
	}, nil)
	return nil
}

func repositoryOf(ctx context.Context, cwd string) (string, error) {
	if !filepath.IsAbs(cwd) {
		return "", core.Errorf(core.Invalid, "cwd must be an absolute path in a git repository")
	}
	return service.RepositoryOf(ctx, cwd)
}

func (a *agent) open(ctx context.Context, p params, respond func(any, error)) error {
	root, err := repositoryOf(ctx, p.Cwd)
	if err != nil {
		return err
	}
	s := a.newSession(service.NewRunID(), root)
	respond(object{"sessionId": s.id}, nil)
	s.offerCommands()
	return nil
}

// load tells a run from its start. It works for any run of the repository, wherever that began.
func (a *agent) load(ctx context.Context, p params, respond func(any, error)) error {
	if open := a.sessions[p.SessionID]; open != nil && open.busy() {
		return errBusy
	}
	root, err := repositoryOf(ctx, p.Cwd)
	if err != nil {
		return err
	}
	var s *session
	switch state, err := a.Service.State(ctx, p.SessionID); {
	case core.CodeOf(err) == core.NotFound && service.IsUnusedRunID(ctx, root, p.SessionID): // it was never prompted
		s = a.newSession(p.SessionID, root)
	case err != nil:
		return err
	case state.Run.RepoPath != root:
		return core.Errorf(core.Invalid, "Run %s is in %s. Open that folder to load it", state.Run.ID, state.Run.Location())
	default:
		s = a.newSession(state.Run.ID, root)
		if err := s.replay(ctx, &state.Run); err != nil {
			return err
		}
	}
	respond(object{}, nil)
	s.offerCommands()
	return nil
}

func (a *agent) list(ctx context.Context, p params, respond func(any, error)) (err error) {
	filter := service.Filter{Limit: 50, Cursor: p.Cursor}
	if p.Cwd != "" {
		if filter.RepoPath, err = repositoryOf(ctx, p.Cwd); err != nil && !filepath.IsAbs(p.Cwd) {
			return err
		}
		filter.RepoPath = cmp.Or(filter.RepoPath, p.Cwd) // outside a repository, the list is empty
	}
	runs, next, err := a.Service.ListRuns(ctx, filter)
	sessions := []object{}
	for _, run := range runs {
		if run.RepoPath != "" { // else it has only a remote, and no folder to be loaded in
			sessions = append(sessions, object{"sessionId": run.ID, "cwd": cmp.Or(p.Cwd, run.RepoPath), "title": titleOf(run), "updatedAt": run.UpdatedAt})
		}
	}
	page := object{"sessions": sessions}
	if next != "" {
		page["nextCursor"] = next
	}
	respond(page, err)
	return nil
}

func titleOf(run *core.Run) string { return core.Clip(core.OneLine(core.Clip(run.Prompt, 1000)), 80) }

func (a *agent) session(id string) (*session, error) {
	if a.sessions[id] == nil {
		return nil, core.Errorf(core.NotFound, "There is no open session %q. Call session/new or session/load", core.Clip(id, 80))
	}
	return a.sessions[id], nil
}

var errBusy = core.Errorf(core.Conflict, "The session is in a turn. Wait for its end, or send session/cancel")

func (a *agent) prompt(ctx context.Context, p params, respond func(any, error)) error {
	s, err := a.session(p.SessionID)
	if err != nil {
		return err
	}
	if s.busy() {
		return errBusy
	}
	text, err := textOf(p.Prompt, s.root)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	over := make(chan struct{})
	s.cancel, s.over = cancel, over
	a.turns.Go(func() {
		defer cancel(nil)
		stopReason, err := s.takeTurn(ctx, text)
		close(over) // first, since the next prompt may follow the answer at once
		respond(object{"stopReason": stopReason}, err)
	})
	return nil
}

func (a *agent) cancel(_ context.Context, p params, respond func(any, error)) error {
	s, err := a.session(p.SessionID)
	if err == nil && s.busy() {
		s.cancel(acp.ErrTurnCancelled)
	}
	respond(object{}, err)
	return nil
}

func (a *agent) close(_ context.Context, p params, respond func(any, error)) error {
	s, err := a.session(p.SessionID)
	if err != nil {
		return err
	}
	if s.busy() {
		s.cancel(acp.ErrTurnCancelled)
		<-s.over
	}
	delete(a.sessions, s.id)
	a.Keeper.Release(s.id)
	respond(object{}, nil)
	return nil
}
