package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"routa/internal/core"
	"routa/internal/orchestrator"
	"routa/internal/sandbox"
	"routa/internal/service"
	"routa/internal/term"
)

// assistant holds the tools of the user's own assistant. None of them takes an approval or an option that loosens a run.
type assistant struct {
	svc    *service.Service
	keeper *orchestrator.Keeper
}

const assistantInstructions = "Routa builds a goal on a new git branch with a team of coding agents, and verifies it. " +
	"Call start_run, then follow_run, and do what each result's next says. Only the user approves a plan."

const (
	defaultWait = 45 // seconds; many clients give a call 60
	maxWait     = 3600
	pageBytes   = 40 << 10
)

type (
	inRepository struct {
		RepoPath string `json:"repoPath,omitempty" jsonschema:"A folder of the git repository; by default where the server was started"`
	}
	ofRun struct {
		RunID string `json:"runId"`
	}
	newRun struct {
		Goal string `json:"goal" jsonschema:"What to build, with all that the team needs to know; it does not see your conversation"`
		inRepository
		Provider   string `json:"provider,omitempty" jsonschema:"The coding agent, if the user named one"`
		Specialist string `json:"specialist,omitempty" jsonschema:"developer for a small change that one agent does alone"`
		Base       string `json:"base,omitempty" jsonschema:"The ref to start from; by default HEAD"`
	}
	following struct {
		ofRun
		WaitSeconds *int `json:"waitSeconds,omitempty" jsonschema:"45 by default, at most 3600; 0 only looks"`
	}
	runReply struct {
		ofRun
		Text string `json:"text"`
	}
	runListing struct {
		inRepository
		Cursor string `json:"cursor,omitempty"`
	}
	reading struct {
		ofRun
		Part string `json:"part" jsonschema:"report, diff or plan"`
		paging
	}
)

func (a *assistant) tools() []tool {
	return []tool{
		define("start_run", "Start a run. It plans from the repository's last commit, and builds nothing before the user approves.", a.start),
		define("follow_run", "Wait until a run has ended or needs the user, and say where it stands.", a.follow),
		define("present_plan", "Put a run's plan before the user, who decides on it.", a.presentPlan),
		define("reply_to_run", "Pass on the user's answer to a question, or their request for a change. This never approves a plan.", a.reply),
		define("resume_run", "Go on with a run that is paused, or that no process carries.", a.resume),
		define("cancel_run", "End a run for good. Its work is saved.", a.cancel),
		define("read_run", "Read a run's report, its diff or its plan.", a.read),
		define("list_runs", "List a repository's runs, newest first.", a.list),
	}
}

// readOnlyTools are those that a client may call without asking the user.
var readOnlyTools = []string{"follow_run", "read_run", "list_runs"}

func (a *assistant) find(ctx context.Context, in ofRun) (*core.Run, error) {
	if err := core.Require("runId", in.RunID, core.MaxTitleBytes); err != nil {
		return nil, err
	}
	run, err := a.svc.FindRun(ctx, "", in.RunID)
	if err != nil && core.CodeOf(err) == core.NotFound {
		err = core.Errorf(core.NotFound, "There is no run %q. Call list_runs", core.Clip(in.RunID, 80))
	}
	return run, err
}

func requireSandbox() error {
	if err := sandbox.Available(); err != nil {
		return core.Errorf(core.Forbidden, "This machine has no sandbox (%v), so the user has to watch the agents. Ask them to use routa in a terminal", err)
	}
	return nil
}

func (a *assistant) start(ctx context.Context, in newRun) (any, error) {
	if err := cmp.Or(core.Require("goal", in.Goal, core.MaxTextBytes), requireSandbox()); err != nil {
		return nil, err
	}
	state, err := a.svc.StartRun(ctx, service.NewRun{
		Dir: cmp.Or(in.RepoPath, "."), Prompt: in.Goal, Specialist: in.Specialist, Base: in.Base, Options: core.Options{Provider: in.Provider},
	})
	if err != nil {
		return nil, err
	}
	return a.carry(ctx, state.Run.ID)
}

// carry hosts a run in the background, and returns once it has a host.
func (a *assistant) carry(ctx context.Context, runID string) (any, error) {
	err := a.keeper.Carry(ctx, runID, func(ctx context.Context) error {
		return a.svc.Await(ctx, runID, func(s *core.State) bool {
			hosted, err := a.svc.Hosted(ctx, runID)
			return hosted || err != nil || !s.NeedsHost()
		})
	})
	if err != nil {
		return nil, err
	}
	return a.status(ctx, runID)
}

// steer makes a decision after which the run may work again.
func (a *assistant) steer(ctx context.Context, in ofRun, decide func(runID string) error) (any, error) {
	run, err := a.find(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(service.RequireGuarded(run), requireSandbox()); err != nil {
		return nil, err
	}
	if err := decide(run.ID); err != nil {
		return nil, err
	}
	return a.carry(ctx, run.ID)
}

func (a *assistant) reply(ctx context.Context, in runReply) (any, error) {
	return a.steer(ctx, in.ofRun, func(runID string) error {
		if state, err := a.svc.State(ctx, runID); err == nil && state.Run.Status == core.RunAwaitingApproval && service.IsYes(in.Text) {
			return core.Errorf(core.Forbidden, "Only the user approves a plan. Call present_plan")
		}
		return a.svc.Reply(ctx, runID, "", in.Text, core.Options{})
	})
}

func (a *assistant) resume(ctx context.Context, in ofRun) (any, error) {
	return a.steer(ctx, in, func(runID string) error { return a.svc.Resume(ctx, runID, core.Options{}) })
}

func (a *assistant) cancel(ctx context.Context, in ofRun) (any, error) {
	run, err := a.find(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := a.svc.Cancel(ctx, run.ID); err != nil {
		return nil, err
	}
	return a.carry(ctx, run.ID) // to save and remove its checkouts
}

func (a *assistant) follow(ctx context.Context, in following) (any, error) {
	seconds := *cmp.Or(in.WaitSeconds, new(defaultWait))
	if seconds < 0 || seconds > maxWait {
		return nil, core.Errorf(core.Invalid, "waitSeconds must be between 0 and %d. Call follow_run again", maxWait)
	}
	run, err := a.find(ctx, in.ofRun)
	if err != nil {
		return nil, err
	}
	events := service.EventFilter{WorkspaceID: run.WorkspaceID, RunID: run.ID, Types: term.Milestones}
	if events.After, err = a.svc.LastEvent(ctx, run.WorkspaceID); err != nil {
		return nil, err
	}
	waiting, stop := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
	defer stop()
	err = a.svc.FollowWork(waiting, &events, func(batch []core.Event) error {
		state, err := a.svc.State(ctx, run.ID)
		for i := 0; i < len(batch) && err == nil; i++ {
			exchangeOf(ctx).progress(term.Plain(term.Milestone(state, batch[i])))
		}
		return err
	})
	if err != nil && !errors.Is(waiting.Err(), context.DeadlineExceeded) {
		return nil, err
	}
	return a.status(ctx, run.ID)
}

// status says where a run stands, and what to call next.
func (a *assistant) status(ctx context.Context, runID string) (object, error) {
	view, err := a.svc.View(ctx, runID)
	if err != nil {
		return nil, err
	}
	const maxTasks = 100
	run, tasks := view.Run, []object{}
	for _, task := range view.Tasks[:min(len(view.Tasks), maxTasks)] {
		tasks = append(tasks, object{"title": core.Clip(task.Title, 200), "status": task.Status})
	}
	status := object{"runId": run.ID, "status": run.Status, "branch": run.Branch, "tasks": tasks, "next": "Call follow_run."}
	if len(view.Tasks) > maxTasks {
		status["moreTasks"] = len(view.Tasks) - maxTasks
	}
	if run.Reason != "" {
		status["reason"] = core.ClipMiddle(run.Reason, pageBytes)
	}
	switch {
	case run.Status == core.RunAwaitingApproval:
		status["next"] = fmt.Sprintf("Only the user approves the plan. Call present_plan, or have them type: routa approve %s", run.ID)
	case run.Status == core.RunNeedsInput:
		status["next"] = "Put the reason to the user, and call reply_to_run with their answer."
	case run.Status == core.RunCompleted:
		status["outcome"] = core.ClipMiddle(view.Agents[0].LastReply, pageBytes)
		status["next"] = fmt.Sprintf("Call read_run for the report or the diff. The user merges the work with: routa apply %s", run.ID)
	case run.Status == core.RunCancelled:
		status["next"] = "Call read_run for what had landed."
	case run.Status == core.RunPaused || !view.Hosted:
		status["next"] = "If the user wants it to go on, call resume_run."
	}
	return status, nil
}

func (a *assistant) read(ctx context.Context, in reading) (any, error) {
	run, err := a.find(ctx, in.ofRun)
	if err != nil {
		return nil, err
	}
	part, err := core.OneOf("part", in.Part, []string{"report", "diff", "plan"})
	if err != nil {
		return nil, err
	}
	if in.Offset < 0 {
		return nil, core.Errorf(core.Invalid, "offset must not be negative")
	}
	rest, err := a.textFrom(ctx, run.ID, part, in.Offset)
	if err != nil || len(rest) <= pageBytes {
		return object{"text": rest}, err
	}
	end := cmp.Or(core.RuneStart(rest, pageBytes), pageBytes)
	return object{"text": rest[:end], "more": fmt.Sprintf("Call again with offset %d", in.Offset+end)}, nil
}

// textFrom returns more than a page, unless the text ends before that.
func (a *assistant) textFrom(ctx context.Context, runID, part string, offset int) (text string, err error) {
	switch part {
	case "diff":
		diff, _, err := a.svc.DiffPart(ctx, runID, offset, pageBytes+1)
		return string(diff), err
	case "report":
		text, err = a.svc.Report(ctx, runID)
	default:
		var proposal service.Proposal
		if proposal, err = a.svc.Proposal(ctx, runID); err == nil {
			text = term.Plain(term.Proposal(proposal))
		}
	}
	return text[min(offset, len(text)):], err
}

func (a *assistant) list(ctx context.Context, in runListing) (any, error) {
	runs, next, err := a.svc.RunsOf(ctx, cmp.Or(in.RepoPath, "."), service.Filter{Newest: true, Limit: 20, Cursor: in.Cursor})
	entries := []object{}
	for _, run := range runs {
		entries = append(entries, object{"runId": run.ID, "status": run.Status, "goal": core.Clip(run.Prompt, 200), "branch": run.Branch})
	}
	if next != "" {
		entries = append(entries, object{"more": "Call again with cursor " + next})
	}
	return entries, err
}
