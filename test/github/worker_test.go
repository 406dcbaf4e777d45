package github

import (
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestAPullRequestForARunThatAWorkerHosted(t *testing.T) {
	t.Parallel()
	for _, codebase := range []string{"folder", "URL"} {
		t.Run(codebase, func(t *testing.T) {
			t.Parallel()
			h := newHub(t, "")
			h.Env = append(h.Env, "ROUTA_DB_DRIVER=postgres", "DATABASE_URL="+storetest.Postgres(t))
			place := "http://me:" + token + "@" + h.URL[len("http://"):] + "/acme/billing.git"
			if codebase == "folder" {
				h.Sh("git remote add origin " + place)
				place = h.Repo
			}
			workspace := rig.Decode[imported](h.Routa(0, "workspace", "create", "--title", "Billing", "--json").Stdout).Workspace.ID
			h.Routa(0, "workspace", "add-codebase", workspace, place)
			call, worker := h.serve("--workers", "0"), h.Start("worker", "--json")
			run := rig.Decode[rig.View](call(201, "/api/runs", `{"workspaceId":"`+workspace+`","prompt":"Build the sample","autoApprove":true}`)).Run
			worker.AwaitOutput(`"run":"` + run.ID + `","status":"COMPLETED"`)

			opened := h.propose(run.ID)
			rig.Equal(t, "the pull request", []string{opened.Action, opened.Branch, opened.Base, opened.Commit}, []string{"opened", run.Branch, "main", h.git("rev-parse " + run.Branch)})
			rig.Contains(t, call(200, "/api/runs/"+run.ID+"/pr", "{}"), `"action":"updated"`)
			rig.Equal(t, "the body", h.allPulls()[0].Body, h.Routa(0, "report", run.ID).Stdout)
		})
	}
}
