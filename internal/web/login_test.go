package web_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"routa/internal/server"
	"routa/internal/service"
	"routa/internal/web"
	"routa/test/rig"
)

type visitor struct {
	*testing.T
	svc    *service.Service
	url    string
	cookie *http.Cookie
}

func visit(t *testing.T) *visitor {
	svc, err := service.Open(t.Context(), t.TempDir(), service.Database{Driver: "memory"})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ready, stopped := make(chan string, 1), make(chan error)
	go func() {
		stopped <- server.Run(ctx, svc, server.Options{Host: "127.0.0.1", Logger: slog.New(slog.DiscardHandler), Ready: func(url string) error { ready <- url; return nil }})
	}()
	t.Cleanup(func() {
		stop()
		rig.Equal(t, "how the server ended", <-stopped, nil)
		svc.Close()
	})
	return &visitor{T: t, svc: svc, url: rig.Await(t, ready, "the server")}
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (v *visitor) ask(method, path, body string, headers ...string) answer {
	v.Helper()
	request, _ := http.NewRequest(method, v.url+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if request.Host = request.Header.Get("Host"); v.cookie != nil {
		request.AddCookie(v.cookie)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		v.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if cookies := response.Cookies(); len(cookies) > 0 && cookies[0].Value != "" {
		v.cookie = cookies[0]
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func (v *visitor) link() string {
	link, err := web.LoginLink(v.Context(), v.svc, "")
	if err != nil {
		v.Fatal(err)
	}
	return link
}

func (v *visitor) logIn() *visitor {
	v.ask("GET", v.link(), "")
	return v
}

func TestNothingShowsWithoutALogin(t *testing.T) {
	v := visit(t)
	for _, path := range []string{"/", "/runs/x/plan", "/live?page=/", "/notes/sync", "/providers", "/api/workspaces", "/login", "/login?code=wrong"} {
		rig.Equal(t, path, v.ask("GET", path, "").status, 401)
	}
	rig.Equal(t, "a form", v.ask("POST", "/demo", "").status, 401)
	rig.Contains(t, v.ask("GET", "/", "").body, "routa open")
	token, _, _ := v.svc.CreateToken(t.Context(), "")
	rig.Equal(t, "with an API token", v.ask("GET", "/", "", "Authorization", "Bearer "+token).status, 200)
}

func TestALinkLogsInOnce(t *testing.T) {
	v := visit(t)
	link := v.link()
	v.ask("HEAD", link, "")
	rig.Equal(t, "where it leads", v.ask("GET", link, "").header.Get("Location"), "/")
	session := v.cookie
	rig.Equal(t, "the cookie", []any{session.HttpOnly, session.SameSite, session.Secure}, []any{true, http.SameSiteLaxMode, false})
	rig.Equal(t, "a page and the API", []int{v.ask("GET", "/", "").status, v.ask("GET", "/api/workspaces", "").status}, []int{200, 200})

	v.cookie = nil
	rig.Equal(t, "the link again", v.ask("GET", link, "").status, 401)
	rig.Equal(t, "a session as a code", v.ask("GET", "/login?code="+session.Value, "").status, 401)
	v.cookie = &http.Cookie{Name: session.Name, Value: strings.TrimPrefix(v.link(), "/login?code=")}
	rig.Equal(t, "a code as a session", v.ask("GET", "/", "").status, 401)

	v.cookie = session
	v.ask("POST", "/logout", "")
	rig.Equal(t, "after logging out", []int{v.ask("GET", "/", "").status, v.ask("GET", "/api/workspaces", "").status}, []int{401, 401})
	v.ask("GET", v.link(), "", "X-Forwarded-Proto", "https")
	rig.Equal(t, "Secure behind TLS", v.cookie.Secure, true)
}

func TestABrowserGetsItsCookieOnlyAtAPrivateName(t *testing.T) {
	v := visit(t)
	link := v.link() + web.Privately
	for _, host := range []string{"127.0.0.1:1", "localhost:1", "[::1]:1"} {
		v.ask("GET", link, "", "Sec-Fetch-Mode", "navigate", "Host", host)
		rig.Equal(t, "a cookie at "+host, v.cookie != nil, false)
	}
	v.ask("GET", link, "", "Sec-Fetch-Mode", "navigate", "Host", "routa-"+strings.Repeat("a", 32)+".localhost:1")
	rig.Equal(t, "the cookie's domain", v.cookie.Domain, "")

	if twin, err := net.Listen("tcp", strings.Replace(v.url, "http://127.0.0.1", "[::1]", 1)); err == nil {
		twin.Close()
		t.Error("another program can listen where .localhost leads first")
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	v := visit(t).logIn()
	for _, header := range [][]string{
		{"Origin", "https://other.example"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Host", "other.example"},
	} {
		rig.Equal(t, "a form with "+header[1], v.ask("POST", "/specialists", "id=x", header...).status, 403)
		rig.Equal(t, "a page with "+header[1], v.ask("GET", "/", "", header...).status, 403)
		if status := v.ask("POST", "/api/workspaces", `{"title":"x"}`, header...).status; status != 401 && status != 403 {
			t.Errorf("the API with %s: %d", header, status)
		}
	}
	rig.Equal(t, "a link from another site", v.ask("GET", "/", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document").status, 200)
	rig.Equal(t, "its own form", v.ask("POST", "/specialists", "id=x", "Origin", v.url, "Sec-Fetch-Site", "same-origin").status, 303)
}

func TestEveryAnswerHasAStrictPolicy(t *testing.T) {
	v := visit(t)
	answers := []answer{v.ask("GET", "/", ""), v.ask("GET", "/static/x/icon.svg", ""), v.logIn().ask("GET", "/", ""), v.ask("GET", "/nowhere", "")}
	for i, a := range answers {
		policy := a.header.Get("Content-Security-Policy")
		rig.Contains(t, policy, "default-src 'none'", "script-src 'self';", "img-src 'self';", "frame-ancestors 'none'", "form-action 'self'")
		rig.Equal(t, "status and laxness", []any{a.status, strings.Contains(policy, "unsafe")}, []any{[]int{401, 200, 200, 404}[i], false})
	}
}

func TestEditingAProviderKeepsCommentsAndShowsNoSecret(t *testing.T) {
	v := visit(t).logIn()
	path := v.svc.Home + "/config.yaml"
	const before = "# Mine\nproviders:\n  mine:\n    command: [agent, --key=hidden1] # beta\n    env: {KEY: hidden2}\n"
	if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
		t.Fatal(err)
	}
	form := url.Values{"id": {"mine"}, "SMART": {"big"}, "FAST": {""}, "command": {""}, "variable": {"NEW"}, "value": {"hidden3"}}
	rig.Equal(t, "saving", v.ask("POST", "/providers", form.Encode()).status, 303)
	after, _ := os.ReadFile(path)
	rig.Equal(t, "the file", string(after), strings.Replace(before, "hidden2}", "hidden2, NEW: hidden3}\n    models:\n      SMART: big", 1))
	pages := v.ask("GET", "/providers/mine", "").body + v.ask("GET", "/providers", "").body + v.ask("GET", "/", "").body
	rig.Contains(t, pages, "<code>KEY</code>", "<code>NEW</code>", `value="big"`)
	rig.Equal(t, "a secret shows", strings.Contains(pages, "hidden1") || strings.Contains(pages, "hidden2") || strings.Contains(pages, "hidden3"), false)
}

func TestSpecialistsWorkspacesAndNotesCanBeEdited(t *testing.T) {
	v := visit(t).logIn()
	v.ask("POST", "/specialists/gate", "name=Judge&role=GATE&systemPrompt=One%0D%0ATwo&enabled=on")
	rig.Contains(t, v.ask("GET", "/specialists/gate", "").body, "Judge", "One\nTwo")
	v.ask("POST", "/specialists/gate/delete", "")
	rig.Contains(t, v.ask("GET", "/specialists/gate", "").body, "Verifier")
	rig.Contains(t, v.ask("POST", "/specialists", "id=new&enabled=on", "Routa-Form", "1").body, "the prompt is missing")

	workspace, _ := v.svc.CreateWorkspace(t.Context(), service.NewWorkspace{Title: "Old"})
	editor := v.ask("POST", "/notes", "title=Ideas&workspaceId="+workspace.ID).header.Get("Location")
	note := v.ask("POST", editor, "content=**Bold**").header.Get("Location")
	rig.Contains(t, v.ask("GET", note, "").body, "Ideas", "<strong>Bold</strong>")
	v.ask("POST", "/workspaces/"+workspace.ID, "title=New&status=archived")
	rig.Contains(t, v.ask("GET", "/workspaces", "").body, "New", "Archived")
}
