package github

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestImportBrowseAndProposeInTheWebApp(t *testing.T) {
	t.Parallel()
	h := newHub(t, `mkdir src; echo '<script>alert(1)</script>' > 'src/<b>&.html'`)
	call := h.serve()
	rig.Contains(t, call(200, "/workspaces", ""), `action="/github/import"`)
	rig.Contains(t, call(404, "/github/import", "url=acme/missing"), "cannot find")
	rig.Contains(t, call(200, "/github/import", "url=acme/billing"), "README.md", "src/")

	id := rig.Decode[struct{ Workspaces []struct{ ID string } }](call(200, "/api/workspaces", "")).Workspaces[0].ID
	for query, want := range map[string]string{"path=src": "&lt;b&gt;&amp;.html", "path=src/%3Cb%3E%26.html": "&lt;script&gt;", "q=ALERT": "#L1"} {
		page := call(200, "/workspaces/"+id+"/files?"+query, "")
		if rig.Contains(t, page, want); strings.Contains(page, "<script>alert") || strings.Contains(page, "<b>") {
			t.Errorf("%s: a file's text became markup", query)
		}
	}

	run := "/runs/" + h.Run(0, "--workspace-id", id).Run.ID
	rig.Contains(t, call(200, run+"/review", ""), "Open pull request")
	call(200, run+"/pr", "base=")
	rig.Contains(t, call(200, run+"/review", ""), "Update pull request", `href="`+h.allPulls()[0].URL+`"`)
}
