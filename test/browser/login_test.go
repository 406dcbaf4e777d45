package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"routa/internal/web"
	"routa/test/rig"
)

func TestAnotherPortGetsNoLogin(t *testing.T) {
	t.Parallel()
	b := serve(rig.New(t)).openBrowser(", EXCLUDE *.localhost")
	b.do(chromedp.Navigate(b.loginLink() + web.Privately))
	b.awaitLive()
	origin := eval[string](b, "location.origin")
	rig.Equal(t, "the API, by the cookie", eval[int](b, `fetch("/api/workspaces").then(r => r.status)`), 200)

	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "It got [%s%s]", r.Header.Get("Cookie"), r.Referer())
	}))
	defer other.Close()
	eval[string](b, fmt.Sprintf("location.href = %q", other.URL))
	b.await(`document.body.innerText.startsWith("It got")`)
	rig.Equal(t, "the other port", eval[string](b, `document.body.innerText + localStorage.length`), "It got []0")

	b.tolerate <- "status of 40"
	b.do(chromedp.Navigate(b.URL + "/providers"))
	b.awaitLive()
	rig.Equal(t, "where the server's own address leads", eval[string](b, "location.href"), origin+"/providers")

	b.do(chromedp.Navigate(origin + "/runs/none/plan"))
	b.await(`document.body.innerText.includes("Back to Home")`)
	b.audit()
	b.screenshots("error")
	b.visit("/")
	b.press("?")
	b.click("[action='/logout'] button")
	b.await(`document.body.innerText.includes("routa open")`)
	b.audit()
	b.screenshots("logged-out")
}

func TestABrowserWithoutPrivateNamesIsAskedFirst(t *testing.T) {
	t.Parallel()
	s := serve(rig.New(t))
	b := s.openBrowser("")
	b.tolerate <- "net::ERR_"
	b.do(chromedp.Navigate(s.loginLink() + web.Privately))
	b.await(`document.body.innerText.includes("can act as you")`)
	b.audit()
	b.screenshots("login-in-place")
	eval[bool](b, `document.querySelector("#unreachable a").click(); true`)
	b.awaitLive()
	rig.Equal(t, "it stayed", strings.HasPrefix(eval[string](b, "location.href"), s.URL), true)
}

func TestAPlanThatChangesBeforeTheClickIsNotApproved(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	s := serve(r)
	b, run := s.browse(), s.start("Build it", false).Run
	b.visit("/runs/" + run.ID + "/plan")
	b.see("Approve this plan?")
	s.call("POST", "/api/notes", rig.Object{"workspaceId": run.WorkspaceID, "runId": run.ID, "noteId": "spec", "title": "Spec", "content": rig.Spec(rig.Task{Title: "swapped"})})
	b.see("swapped")
	b.click("#approve")
	b.see("The plan has changed")
	rig.Equal(t, "the run", r.Status().Run.Status, "AWAITING_APPROVAL")
	b.await(`document.querySelector("#seen")`)
	b.click("#approve")
	b.see("Review and apply")
}
