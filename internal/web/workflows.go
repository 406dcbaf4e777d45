package web

import (
	"net/http"
	"net/url"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/workflow"
)

// shelf is the workspace whose repository's workflows a page shows too, among those to choose from.
type shelf struct {
	service.Shelf
	Places []*core.Workspace
}

// shelfOf takes the workspace that a request names, or else the newest.
func (a *app) shelfOf(r *http.Request) (s shelf, err error) {
	s.Places, err = a.places(r.Context())
	if s.WorkspaceID = word(r, "workspaceId"); s.WorkspaceID == "" && len(s.Places) > 0 {
		s.WorkspaceID = s.Places[0].ID
	}
	return s, err
}

func (s shelf) url(segments ...string) string {
	return pathOf(segments...) + "?" + url.Values{"workspaceId": {s.WorkspaceID}}.Encode()
}

const sampleWorkflow = `name: Implement
steps:
  - name: implement
    specialist: crafter
    input: ${trigger.payload}
`

func (a *app) workflowRoutes() {
	onShelf := func(path string, build func(*http.Request, shelf) (page, error)) {
		a.page(path, func(r *http.Request) (page, error) {
			s, err := a.shelfOf(r)
			if err != nil {
				return page{}, err
			}
			return build(r, s)
		})
	}
	onShelf("/workflows", func(r *http.Request, s shelf) (page, error) {
		workflows, err := a.svc.Workflows(r.Context(), s.Shelf)
		if err != nil {
			return page{}, err
		}
		runs, err := historyOf(r, "", a.svc.WorkflowRuns)
		return automationPage("Workflows", workflowsView(s, workflows, runs)), err
	})
	onShelf("/new-workflow", func(_ *http.Request, s shelf) (page, error) {
		return automationPage("New workflow", newWorkflowView(s, workflow.Definition{YAMLContent: sampleWorkflow})), nil
	})
	onShelf("/workflows/{id}", func(r *http.Request, s shelf) (page, error) {
		found, err := a.svc.Workflow(r.Context(), s.Shelf, r.PathValue("id"))
		if err != nil && found.Error == "" {
			return page{}, err
		}
		runs, err := historyOf(r, found.ID, a.svc.WorkflowRuns)
		return automationPage(found.ID, workflowView(s, found, runs)), err
	})
	a.page("/workflow-runs/{id}", func(r *http.Request) (page, error) {
		run, err := a.svc.WorkflowRun(r.Context(), r.PathValue("id"))
		if err != nil {
			return page{}, err
		}
		return automationPage(run.Name, workflowRunView(run)), nil
	})

	save := func(r *http.Request, id string, replace bool) (string, error) {
		s := shelf{WorkspaceID: word(r, "workspaceId")}
		saved, _, err := a.svc.SaveWorkflow(r.Context(), s.Shelf, id, field(r, "yaml"), replace)
		return s.url("workflows", saved.ID), err
	}
	a.action("/workflows", func(r *http.Request) (string, error) { return save(r, word(r, "id"), false) })
	a.action("/workflows/{id}", func(r *http.Request) (string, error) { return save(r, r.PathValue("id"), true) })
	a.action("/workflows/{id}/delete", func(r *http.Request) (string, error) {
		return "/workflows", a.svc.DeleteWorkflow(r.Context(), service.Shelf{}, r.PathValue("id"))
	})
	a.action("/workflows/{id}/trigger", func(r *http.Request) (string, error) {
		run, err := a.svc.TriggerWorkflow(r.Context(), word(r, "workspaceId"), r.PathValue("id"), field(r, "payload"))
		if err != nil {
			return "", err
		}
		return pathOf("workflow-runs", run.ID), nil
	})
}
