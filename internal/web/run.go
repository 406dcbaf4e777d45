package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

// run is what every tab of a run shows.
type run struct {
	*core.State
	Reason string // as the user should hear it
	Hosted bool
}

func (v run) url(more ...string) string { return runURL(v.Run.ID, more...) }

type tabFunc func(*http.Request, run) (templ.Component, error)

var runTabs = []string{"plan", "tasks", "agents", "timeline", "checks", "review", "notes"}

func (a *app) runRoutes() {
	a.mux.HandleFunc("GET /runs/{run}", a.openRun)
	a.runTab("plan", "", a.planTab)
	a.runTab("tasks", "", tasksTab)
	a.runTab("tasks", "/{task}", a.taskTab)
	a.runTab("agents", "", a.agentTab)
	a.runTab("agents", "/{agent}", a.agentTab)
	a.runTab("timeline", "", a.timelineTab)
	a.runTab("checks", "", func(r *http.Request, v run) (templ.Component, error) {
		receipts, err := a.svc.Receipts(r.Context(), v.Run.ID, "")
		return checksView(v, receipts), err
	})
	a.runTab("notes", "", func(r *http.Request, v run) (templ.Component, error) {
		notes, _, err := a.svc.Notes(r.Context(), service.Filter{RunID: v.Run.ID}, false)
		return runNotes(v, notes), err
	})

	a.action("/runs/{run}/approve", a.approve)
	a.steer("messages", func(r *http.Request, id string) error {
		return a.svc.Reply(r.Context(), id, r.FormValue("agentId"), field(r, "text"), core.Options{})
	})
	a.steer("resume", func(r *http.Request, id string) error { return a.svc.Resume(r.Context(), id, core.Options{}) })
	a.steer("pause", func(r *http.Request, id string) error { return a.svc.Pause(r.Context(), id) })
	a.steer("cancel", func(r *http.Request, id string) error { return a.svc.Cancel(r.Context(), id) })
	a.steer("agents/{agent}/stop", func(r *http.Request, id string) error { return a.svc.StopAgent(r.Context(), id, r.PathValue("agent")) })
	a.steer("permissions/{permission}/{answer}", func(r *http.Request, id string) error {
		return a.svc.Answer(r.Context(), id, r.PathValue("permission"), r.PathValue("answer") == "allow")
	})
	a.steer("tasks/{task}/cancel", func(r *http.Request, _ string) error {
		_, err := a.svc.UpdateTask(r.Context(), r.PathValue("task"), service.TaskChange{Status: string(core.TaskCancelled)})
		return err
	})
}

func (a *app) runTab(tab, rest string, build tabFunc) {
	a.page("/runs/{run}/"+tab+rest, func(r *http.Request) (page, error) {
		view, err := a.svc.View(r.Context(), r.PathValue("run"))
		if err != nil {
			return page{}, err
		}
		v := run{Reason: view.Run.Reason, Hosted: view.Hosted}
		if v.State, err = a.svc.State(r.Context(), view.Run.ID); err != nil {
			return page{}, err
		}
		body, err := build(r, v)
		return page{Title: runTitle(&v.Run), Section: "/", RunID: v.Run.ID, WorkspaceID: v.Run.WorkspaceID, Body: runFrame(v, tab, body)}, err
	})
}

// steer adds a decision about a run, after which the browser stays where it is.
func (a *app) steer(path string, decide func(r *http.Request, runID string) error) {
	a.action("/runs/{run}/"+path, func(r *http.Request) (string, error) { return "", decide(r, r.PathValue("run")) })
}

// openRun goes to the tab that matters now.
func (a *app) openRun(w http.ResponseWriter, r *http.Request) {
	state, err := a.svc.State(r.Context(), r.PathValue("run"))
	if err != nil {
		a.fail(w, r, err)
		return
	}
	tab := "tasks"
	if !state.Run.Approved || state.Run.Revision != nil {
		tab = "plan"
	} else if state.Run.Status == core.RunCompleted {
		tab = "review"
	}
	http.Redirect(w, r, runURL(state.Run.ID, tab), http.StatusSeeOther)
}

func (a *app) approve(r *http.Request) (string, error) {
	revision, err := strconv.Atoi(r.FormValue("revision"))
	if err != nil || revision < 1 {
		return "", core.Errorf(core.Invalid, "revision must name the plan that you have read. Open the plan again")
	}
	return runURL(r.PathValue("run"), "tasks"), a.svc.Approve(r.Context(), r.PathValue("run"), revision, core.Options{})
}

func (a *app) planTab(r *http.Request, v run) (templ.Component, error) {
	if v.Run.Workflow != nil {
		return workflowSteps(v.WorkflowRun()), nil
	}
	proposal, err := a.svc.Proposal(r.Context(), v.Run.ID)
	if err != nil {
		return nil, err
	}
	notices, err := a.svc.Notices(r.Context(), v.Run.ID)
	v.State = proposal.State
	return planView(v, proposal, notices), err
}

func tasksTab(r *http.Request, v run) (templ.Component, error) {
	return tasksView(v, r.FormValue("view") == "graph"), nil
}

func (a *app) taskTab(r *http.Request, v run) (templ.Component, error) {
	task := v.Tasks.Get(r.PathValue("task"))
	if task == nil {
		return nil, core.Errorf(core.NotFound, "This run has no such task.")
	}
	receipts, err := a.svc.Receipts(r.Context(), v.Run.ID, task.ID)
	return taskView(v, task, receipts), err
}

const entriesPerPage = 80

type conversation struct {
	Agent          *core.Agent
	Entries        []service.Entry
	Earlier, Later bool // there are such entries
}

func (a *app) agentTab(r *http.Request, v run) (_ templ.Component, err error) {
	before, _ := strconv.ParseInt(r.FormValue("before"), 10, 64) // without one, the latest
	c := conversation{Agent: v.Agents.Get(cmp.Or(r.PathValue("agent"), v.Run.LeadID)), Later: before > 0}
	if c.Agent == nil {
		return nil, core.Errorf(core.NotFound, "This run has no such agent.")
	}
	c.Entries, c.Earlier, err = a.svc.Transcript(r.Context(), c.Agent.ID, before, entriesPerPage)
	return agentView(v, c), err
}

type column struct {
	Title    string
	Statuses []core.TaskStatus
}

var boardColumns = []column{
	{"To do", []core.TaskStatus{core.TaskPending}},
	{"In progress", []core.TaskStatus{core.TaskInProgress, core.TaskNeedsFix, core.TaskBlocked}},
	{"Landed", []core.TaskStatus{core.TaskReviewRequired}},
	{"Done", []core.TaskStatus{core.TaskCompleted, core.TaskCancelled}},
}

func (v run) tasksIn(c column) []*core.Task {
	return v.Tasks.Where(func(t *core.Task) bool { return slices.Contains(c.Statuses, t.Status) })
}

func (v run) landed() []*core.Task { return v.Tasks.Where((*core.Task).HasLanded) }

// doing says in a few words how a task stands.
func (v run) doing(task *core.Task) string {
	waiting := slices.DeleteFunc(slices.Clone(task.Dependencies), func(id string) bool { return v.Tasks.Get(id).HasLanded() })
	switch agent := v.Agents.Get(task.AssignedTo); {
	case task.Reason != "":
		cause, _, _ := strings.Cut(task.Reason, "\n```") // the task's page has the output
		return core.Clip(cause, 140)
	case task.Status == core.TaskPending && len(waiting) == 1:
		return "After " + v.Tasks.Get(waiting[0]).Title
	case task.Status == core.TaskPending && len(waiting) > 1:
		return "After " + counted(len(waiting), "task")
	case agent != nil:
		return cmp.Or(agent.Activity, agent.Name)
	}
	return ""
}
