package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
)

func (a *app) homeRoutes() {
	a.section("Home", "/", "h")
	a.page("/{$}", a.homePage)
	a.action("/runs", a.startRun)
	a.action("/demo", func(r *http.Request) (string, error) { return started(a.svc.StartDemo(r.Context(), false)) })
}

type home struct {
	Inbox     []service.Waiting
	Runs      []*core.Run
	Older     string // the cursor of the next page
	Codebases []*core.Codebase
	Providers []service.Provider
	Leads     []specialist.Specialist
	Problem   error // with config.yaml
}

func (h home) canStart() bool {
	return slices.ContainsFunc(h.Providers, func(p service.Provider) bool { return p.Installed })
}

func (a *app) homePage(r *http.Request) (_ page, err error) {
	var h home
	ctx := r.Context()
	if h.Inbox, err = a.svc.Inbox(ctx); err != nil {
		return page{}, err
	}
	if h.Runs, h.Older, err = a.svc.ListRuns(ctx, service.Filter{WorkspaceID: r.FormValue("workspaceId"), Limit: 50, Cursor: r.FormValue("cursor")}); err != nil {
		return page{}, err
	}
	if h.Codebases, err = a.activeCodebases(ctx); err != nil {
		return page{}, err
	}
	h.Providers, h.Problem = a.svc.Providers()
	catalog, err := a.svc.Catalog(ctx, "")
	h.Leads = slices.DeleteFunc(slices.Clone(catalog.All), func(s specialist.Specialist) bool { return !s.Enabled || !s.Role.Plans() })
	return page{Title: "Home", Section: "/", Body: homeView(h, r.FormValue("workspaceId"))}, err
}

// activeCodebases lists those in which a run can start, from the newest workspace on.
func (a *app) activeCodebases(ctx context.Context) (all []*core.Codebase, err error) {
	workspaces, _, err := a.svc.Workspaces(ctx, service.Filter{Status: string(core.WorkspaceActive)})
	for _, workspace := range slices.Backward(workspaces) {
		codebases, err := a.svc.Codebases(ctx, workspace.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, codebases...)
	}
	return all, err
}

func (a *app) startRun(r *http.Request) (_ string, err error) {
	request := service.NewRun{Prompt: field(r, "prompt"), Specialist: word(r, "specialist"), Base: word(r, "base")}
	request.Options = core.Options{Provider: word(r, "provider"), AutoApprove: r.Form.Has("autoApprove")}
	if budget := strings.TrimPrefix(word(r, "budget"), "$"); budget != "" {
		dollars, err := strconv.ParseFloat(budget, 64)
		if err != nil {
			return "", core.Errorf(core.Invalid, "The budget must be an amount of US dollars, such as 2.50")
		}
		request.Options.Budget = &dollars
	}
	if r.Form.Has("repoPath") {
		if request.Dir, err = service.TypedPath(word(r, "repoPath")); err != nil {
			return "", err
		}
	}
	request.WorkspaceID, request.CodebaseID, _ = strings.Cut(word(r, "codebase"), "/")
	return started(a.svc.StartRun(r.Context(), request))
}

func started(state *core.State, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return runURL(state.Run.ID, "plan"), nil
}
