package browser

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"routa/test/rig"
)

// looks are the ways in which a page can show.
var looks = []struct {
	theme         string
	width, height int64
}{{"dark", 390, 760}, {"dark", 1280, 760}, {"light", 1280, 760}}

func (b *tab) look(i int) {
	b.Helper()
	b.do(chromedp.EmulateViewport(looks[i].width, looks[i].height))
	eval[string](b, fmt.Sprintf(`document.documentElement.dataset.theme = %q`, looks[i].theme))
}

// screenshots saves the page in each look, if ROUTA_SCREENSHOTS names a folder.
func (b *tab) screenshots(name string) {
	b.Helper()
	for i, look := range looks {
		if dir := os.Getenv("ROUTA_SCREENSHOTS"); dir != "" {
			b.look(i)
			image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			if err != nil {
				b.Fatal(err)
			}
			b.Write(filepath.Join(dir, fmt.Sprintf("%s-%s-%d.png", name, look.theme, look.width)), string(image))
		}
	}
}

func TestEveryPageOfTheDemoIsAccessible(t *testing.T) {
	t.Parallel()
	b := serve(rig.New(t)).browse()
	inspect := func(name string) {
		b.look(0)
		b.audit()
		b.look(2)
		b.audit()
		b.screenshots(name)
	}
	inView := func(selector string) {
		b.look(0)
		rig.Equal(t, selector+" shows on a phone", eval[bool](b, fmt.Sprintf(`{ scrollTo(0, 0); const r = document.querySelector(%q).getBoundingClientRect();
			r.bottom <= innerHeight && r.right <= innerWidth }`, selector)), true)
	}
	inView("#top nav a:last-child")
	inspect("welcome")
	b.click("#demo button")
	b.see("Approve this plan?")
	inView("#approve")
	inspect("plan")
	run := strings.TrimSuffix(eval[string](b, "location.pathname"), "/plan")
	b.visit("/")
	inspect("home")
	b.visit(run)
	b.click("#approve")
	b.see("2 of 3 tasks landed")
	b.screenshots("working")
	b.see("Review and apply")
	inspect("board")
	b.click("#views a:last-child")
	b.await(`document.querySelectorAll(".edge").length == 2`)
	inspect("graph")
	b.click(".node")
	b.see("Exit 1")
	b.click("#receipts summary:has(.bad)")
	inspect("task")
	b.click("#task-actions a")
	b.see("All notes")
	inspect("note")
	b.click(".heading .primary")
	b.see("Close")
	inspect("editor")

	b.visit(run + "/timeline")
	critical := eval[string](b, `[...document.querySelectorAll("tr:has(.critical) th")].map(lane => lane.textContent).join()`)
	rig.Contains(t, critical, "You", "coordinator", "export", "verifier")
	rig.Equal(t, "just one of two parallel tasks is in "+critical, strings.Contains(critical, "money") != strings.Contains(critical, "csv"), true)
	inspect("timeline")
	b.visit(run + "/review")
	inView("#apply button")
	b.look(2)
	b.click(".line button")
	inspect("review")
	for _, path := range []string{run + "/agents", run + "/checks", run + "/notes", "/notes", "/specialists", "/specialists/gate", "/providers", "/providers/claude", "/workspaces"} {
		b.visit(path)
		inspect(strings.ReplaceAll(strings.Replace(path, run, "/run", 1)[1:], "/", "-"))
	}
	b.click("a.row")
	b.see("Repositories")
	inspect("workspace")
	b.press("?")
	inspect("settings")
}

const markup = `<img src=/x><script>alert(1)</script>"'</textarea></title><u>`

func TestHTMLInEveryFieldIsShownAsText(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rich := markup + "\n\n" + markup + " ![picture](http://127.0.0.1:1/x.png) [link](javascript:alert(1))\n```" + markup + "\n" + markup + "\n```\n"
	r.Spec = rig.Spec(rig.Task{Title: "a " + markup, Check: "echo '<img src=/x><u>'"}) + "\n## Assumptions\n" + rich
	r.Crafter = func(turn *rig.Turn) {
		turn.Call("set_agent_name", rig.Object{"name": markup})
		turn.Call("create_note", rig.Object{"noteId": "<u>&", "title": markup, "content": rich})
		turn.Say(rich)
		toolCall(turn, markup, markup, "failed", markup)
		turn.Sh("cat > '<u>\".js' <<'END'\n" + markup + "\nEND")
		turn.Report(true, rich)
	}
	r.Gate = func(turn *rig.Turn) {
		turn.Call("report_to_parent", rig.Object{"summary": rich, "success": true, "criteria": []rig.Object{{"criterion": markup, "status": "VERIFIED", "evidence": markup}}})
	}
	s := serve(r)
	b, started := s.browse(), s.start(markup, true)
	run := "/runs/" + started.Run.ID
	s.call("POST", "/api/specialists", rig.Object{"id": "<u>?", "name": markup, "description": markup, "systemPrompt": markup})
	b.visit(run + "/tasks")
	b.see("Review and apply")
	task := rig.Decode[rig.View](s.call("GET", "/api"+run, nil)).Tasks[0]
	note := "?" + url.Values{"workspaceId": {started.Run.WorkspaceID}, "runId": {started.Run.ID}, "noteId": {"<u>&"}}.Encode()

	for _, path := range []string{
		"/", run + "/plan", run + "/tasks", run + "/tasks?view=graph", run + "/tasks/" + task.ID, run + "/agents/" + task.AssignedTo,
		run + "/timeline", run + "/checks", run + "/review", run + "/notes", "/notes", "/notes/view" + note, "/notes/edit" + note,
		"/specialists", "/specialists/" + url.PathEscape("<u>?"), "/workspaces", "/workspaces/" + started.Run.WorkspaceID,
	} {
		b.visit(path)
		rig.Equal(t, "elements made of it in "+path, eval[int](b, `document.querySelectorAll("u, main img, main script:not([src]), [href^=javascript]").length`), 0)
		rig.Contains(t, eval[string](b, `document.querySelector("#tab, .narrow").textContent`), "<img src=/x>")
	}
}
