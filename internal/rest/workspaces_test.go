package rest_test

import (
	"os"
	"sync"
	"testing"

	"routa/internal/core"
)

func TestCodebasesHaveOneDefault(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, first := c.project()
		second, path := c.repository(), "/workspaces/"+workspace+"/codebases"
		must(c, os.Mkdir(second+"/src", 0o755))
		id := c.call(201, "POST "+path, object{"repoPath": second + "/src", "branch": "main"}).at("codebase.id")
		c.expect(c.get(path), "codebases.isDefault", "[true false]")
		c.expect(c.call(201, "POST /runs", object{"workspaceId": workspace, "prompt": "p", "codebaseId": id}), "run.repoPath", second)

		c.expect(c.call(200, "PATCH "+path+"/"+id, object{"isDefault": true, "label": "api"}), "codebase.label", "api")
		c.expect(c.get(path), "codebases.isDefault", "[false true]")
		c.refused(404, "DELETE /workspaces/"+c.workspace()+"/codebases/"+id, nil, "codebaseId")
		c.call(200, "DELETE "+path+"/"+id, nil)
		c.expect(c.call(201, "POST /runs", object{"workspaceId": workspace, "prompt": "p"}), "run.repoPath", first)
	})
}

func TestARepositoryGetsOneWorkspace(t *testing.T) {
	onEachDatabase(t, func(c client) {
		repo := c.repository()
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				if _, err := c.svc.CodebaseOf(c.Context(), repo); err != nil {
					c.Error(err)
				}
			})
		}
		callers.Wait()
		c.expect(c.get("/workspaces"), "workspaces.status", "[active]")
	})
}

func TestAnArchivedWorkspaceTakesNoNewWork(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	run := c.plannedRun(workspace)
	c.call(200, "POST /workspaces/"+workspace+"/archive", nil)
	c.expect(c.get("/workspaces?status=active"), "workspaces", "[]")
	for _, add := range []struct {
		path string
		body object
	}{
		{"/runs", object{"prompt": "p"}}, {"/notes", object{"title": "t"}}, {"/agents", object{"name": "n", "role": "gate"}},
		{"/tasks", object{"title": "t", "objective": "o"}}, {"/tasks", object{"title": "t", "objective": "o", "runId": run}},
	} {
		add.body["workspaceId"] = workspace
		c.refused(409, "POST "+add.path, add.body, "routa workspace unarchive")
	}
	c.call(200, "POST /workspaces/"+workspace+"/unarchive", nil)
	c.task(workspace, "t")
}

func TestDeletingAWorkspaceLosesNoWork(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, repo := c.project()
		other := c.workspace()
		c.task(other, "kept")
		run, remove := c.plannedRun(workspace), "DELETE /workspaces/"+workspace
		c.call(200, "POST /runs/"+run+"/approve", nil)
		c.refused(409, remove, nil, "is at work")

		c.expect(c.call(200, "POST /runs/"+run+"/pause", nil), "run.status", string(core.RunPaused))
		checkouts := c.svc.CheckoutsDir() + "/" + run
		write(c, checkouts+"/agent/work.txt", "unsaved")
		c.refused(409, remove, nil, "routa gc")

		must(c, os.RemoveAll(checkouts))
		refs := c.git(repo, "for-each-ref")
		c.call(200, remove, nil)
		c.refused(404, remove, nil, "no workspace")
		c.expect(c.get("/tasks"), "tasks.title", "[kept]")
		c.expect(c.get("/runs"), "runs", "[]")
		c.expect(c.get("/agents"), "agents", "[]")
		c.expect(c.get("/notes"), "notes.workspaceId", "["+other+"]")
		if c.git(repo, "for-each-ref") != refs {
			c.Error("the repository changed")
		}
	})
}
