// Package browser tests the web app of the built binary, in Chromium.
package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	token    = "the-token-of-this-test"
	patience = 45 * time.Second
)

// site is a running server.
type site struct {
	*rig.Rig
	Process *rig.Process
	URL     string
}

func serve(r *rig.Rig, args ...string) *site {
	r.Helper()
	r.Env = append(r.Env, "ROUTA_TOKEN="+token)
	s := &site{Rig: r, Process: r.Start(append([]string{"server", "--port", "0", "--json"}, args...)...)}
	s.Process.AwaitOutput(`{"database":`)
	var ready struct{ URL string }
	if err := json.NewDecoder(strings.NewReader(s.Process.Output())).Decode(&ready); err != nil {
		r.Fatal(err)
	}
	s.URL = ready.URL
	return s
}

// call makes a REST request that must succeed, and returns its body.
func (s *site) call(method, path string, body rig.Object) string {
	s.Helper()
	text, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, s.URL+path, bytes.NewReader(text))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer response.Body.Close()
	var answer bytes.Buffer
	if _, err := answer.ReadFrom(response.Body); err != nil || response.StatusCode >= http.StatusBadRequest {
		s.Fatalf("%s %s: %s %s %v", method, path, response.Status, &answer, err)
	}
	return answer.String()
}

// start starts a run over REST, in a new workspace.
func (s *site) start(goal string, autoApprove bool) rig.View {
	s.Helper()
	id := rig.Decode[struct{ Workspace struct{ ID string } }](s.call("POST", "/api/workspaces", rig.Object{"title": goal})).Workspace.ID
	s.call("POST", "/api/workspaces/"+id+"/codebases", rig.Object{"repoPath": s.Repo})
	return rig.Decode[rig.View](s.call("POST", "/api/runs", rig.Object{"workspaceId": id, "prompt": goal, "autoApprove": autoApprove}))
}

// tab is a browser of its own, logged in. Anything that goes wrong in its console fails the test.
type tab struct {
	*site
	ctx context.Context
	// tolerate takes a part of the console errors that the test expects from then on.
	tolerate chan string
}

func (s *site) browse() *tab {
	s.Helper()
	b := s.openBrowser("")
	b.do(chromedp.Navigate(s.loginLink()))
	b.awaitLive()
	return b
}

func (s *site) loginLink() string {
	return rig.Decode[struct{ URL string }](s.Routa(0, "open", "--json").Stdout).URL
}

func (s *site) openBrowser(resolverRules string) *tab {
	s.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		rig.Missing(s.TB, "chromium is not on PATH")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1280, 800), chromedp.StartTimeout(patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"+resolverRules), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for flag := range strings.FieldsSeq("no-proxy-server disable-quic disable-background-networking disable-component-update disable-sync disable-extensions disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	b := &tab{site: s, ctx: ctx, tolerate: make(chan string, 1)}
	if err := chromedp.Do(ctx); err != nil {
		s.Fatal(err)
	}
	watched := make(chan struct{})
	s.Cleanup(func() {
		stop()
		release()
		<-watched
	})
	console := chromedp.Console(ctx)
	go func() {
		defer close(watched)
		expected := ""
		for message, err := range console {
			if err != nil {
				return
			}
			select {
			case expected = <-b.tolerate:
			default:
			}
			if text := fmt.Sprintf("%+v", message); expected == "" || !strings.Contains(text, expected) {
				s.Errorf("the console says: %s", text)
			}
		}
	}()
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatalf("%v, on a page that says:\n%.3000s", err, eval[string](b, "document.body.innerText"))
	}
}

// eval returns the value of an expression, or of the promise that it gives.
func eval[T any](b *tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// await waits until an expression is truthy, on this page or a later one.
func (b *tab) await(expression string) {
	b.Helper()
	watch := `new Promise(done => { const look = () => { try { if (` + expression + `) return done(true) } catch {} setTimeout(look, 10) }; look() })`
	b.do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		for ctx.Err() == nil { // a navigation ends the promise
			if _, err := chromedp.Evaluate[bool](watch, chromedp.EvalAwaitPromise)(ctx, t); err == nil {
				return nil
			}
		}
		return fmt.Errorf("this never held: %s", expression)
	}))
}

func (b *tab) awaitLive() {
	b.Helper()
	b.await(`document.documentElement.hasAttribute("data-live")`)
}

// see waits for a text, on a page whose stream has begun.
func (b *tab) see(text string) {
	b.Helper()
	b.await(fmt.Sprintf(`document.body.innerText.includes(%q) && document.documentElement.hasAttribute("data-live")`, text))
}

func (b *tab) visit(path string) {
	b.Helper()
	b.do(chromedp.Navigate(b.URL + path))
	b.awaitLive()
}

// click uses the mouse, once there is such an element.
func (b *tab) click(selector string) {
	b.Helper()
	b.await(fmt.Sprintf(`document.querySelector(%q).checkVisibility() && document.documentElement.hasAttribute("data-live")`, selector))
	at := eval[[2]float64](b, fmt.Sprintf(`{ const e = document.querySelector(%q); e.scrollIntoView({block: "center"});
		const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }`, selector))
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b *tab) press(keys string, modifiers ...kb.Modifier) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (b *tab) fill(selector, text string) {
	b.Helper()
	b.click(selector)
	b.press(text)
}

// audit fails the test on a serious finding of axe-core, and on a page that is wider than its window.
func (b *tab) audit() {
	b.Helper()
	home, _ := os.UserHomeDir()
	dir := cmp.Or(os.Getenv("ROUTA_TEST_WEB"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), home+"/.cache"), "routa-test-web"))
	axe, err := os.ReadFile(dir + "/node_modules/axe-core/axe.min.js")
	if err != nil {
		rig.Missing(b.TB, "axe-core is not installed. Run scripts/check-web")
	}
	if !eval[bool](b, `"axe" in window`) {
		eval[bool](b, string(axe)+";true")
	}
	findings := eval[string](b, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter(v => v.impact == "serious" || v.impact == "critical").map(v => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary)
		.concat(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []).join("\n"))`)
	if findings != "" {
		b.Errorf("%s: %s", eval[string](b, "location.pathname"), findings)
	}
}
