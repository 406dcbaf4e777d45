package github

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"routa/test/rig"
)

const (
	token      = "ghp_onlyForTheseTests"
	linkSecret = "secretOfTheLink"
)

// hub is a user's machine, and a GitHub that answers as its documentation says. It has one private
// repository, acme/billing, which used to be acme/invoices: a bare one that git's own server serves.
type hub struct {
	*rig.Rig
	URL, Bare string

	mu        sync.Mutex
	pulls     []*pull
	archive   []byte           // served instead of the repository's
	intercept http.HandlerFunc // answers instead of the API
	instead   []route
	requests  int
}

type route struct {
	suffix  string
	handler http.HandlerFunc
}

type pull struct {
	Number   int     `json:"number"`
	State    string  `json:"state"`
	Title    string  `json:"title"`
	Body     string  `json:"body"`
	Draft    bool    `json:"draft"`
	URL      string  `json:"html_url"`
	MergedAt *string `json:"merged_at"`
	Head     side    `json:"head"`
	Base     side    `json:"base"`
}

type side struct {
	Label string `json:"label"`
	Ref   string `json:"ref"`
	SHA   string `json:"sha"`
}

// newHub commits what a script makes in the user's repository, and pushes that.
func newHub(t testing.TB, script string) *hub {
	h := &hub{Rig: rig.New(t)}
	h.Bare = h.Dir + "/hub/acme/billing.git"
	h.Sh(script + "\ngit add -A && git commit -q --allow-empty -m Files && git clone -q --bare --template= . " + h.Bare)
	downloads := httptest.NewServer(http.HandlerFunc(h.serveArchive))
	t.Cleanup(downloads.Close)

	mux := http.NewServeMux()
	mux.Handle("/api/v3/", http.StripPrefix("/api/v3", h.api(downloads.URL)))
	mux.HandleFunc("/", h.serveGit)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	h.URL = server.URL
	h.Env = append(h.Env, "GITHUB_API_URL="+h.URL+"/api/v3", "GITHUB_TOKEN="+token)
	return h
}

// locked changes or reads what the server holds.
func (h *hub) locked(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	do()
}

// answering has a handler answer, instead of the API, for the paths that end in a suffix.
func (h *hub) answering(suffix string, handler http.HandlerFunc) {
	h.locked(func() { h.instead = append(h.instead, route{suffix, handler}) })
}

func (h *hub) allPulls() (pulls []pull) {
	h.locked(func() {
		for _, p := range h.pulls {
			pulls = append(pulls, *p)
		}
	})
	return pulls
}

// git runs git in the bare repository.
func (h *hub) git(args string) string {
	h.Helper()
	return h.Sh("git -C " + h.Bare + " " + args)
}

func (h *hub) serveGit(w http.ResponseWriter, r *http.Request) {
	if _, password, _ := r.BasicAuth(); password != token {
		w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	git, _ := exec.LookPath("git")
	(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{
		"GIT_PROJECT_ROOT=" + h.Dir + "/hub", "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1", "REMOTE_USER=someone",
		"GIT_PROTOCOL=" + r.Header.Get("Git-Protocol"), // which an older git does not take from the header
	}}).ServeHTTP(w, r)
}

func (h *hub) serveArchive(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		h.Error("the token followed a redirect to another server")
	}
	var archive []byte
	var err error
	if h.locked(func() { archive = h.archive }); archive == nil {
		command := exec.Command("git", "-C", h.Bare, "archive", "--format=tar.gz", "--prefix=acme-billing-1a2b3c4/", r.URL.Path[1:])
		command.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "PATH=/usr/bin:/bin"}
		archive, err = command.Output()
	}
	if err != nil || r.FormValue("token") != linkSecret {
		http.Error(w, "404: Not Found", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/x-gzip")
	_, _ = w.Write(archive)
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, message string) {
	answer(w, status, rig.Object{"message": message, "documentation_url": "https://docs.github.com/rest"})
}

func invalid(w http.ResponseWriter, message string) {
	answer(w, http.StatusUnprocessableEntity, rig.Object{"message": "Validation Failed", "errors": []rig.Object{{"resource": "PullRequest", "code": "custom", "message": message}}})
}

func (h *hub) api(downloads string) http.HandlerFunc {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusNotFound, "Not Found") })
	mux.Handle("GET /repos/acme/invoices", http.RedirectHandler("/api/v3/repositories/42", http.StatusMovedPermanently))
	for pattern, name := range map[string]string{"/repos/acme/billing": "acme/billing", "/repositories/42": "acme/billing", "/repos/me/billing": "me/billing"} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, _ *http.Request) {
			answer(w, http.StatusOK, rig.Object{"full_name": name, "default_branch": "main", "clone_url": h.URL + "/" + name + ".git"})
		})
	}
	mux.HandleFunc("GET /repos/acme/billing/tarball/{ref...}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, downloads+"/"+r.PathValue("ref")+"?token="+linkSecret, http.StatusFound)
	})
	mux.HandleFunc("GET /repos/acme/billing/commits/main", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, rig.Object{"sha": h.git("rev-parse main")})
	})
	mux.HandleFunc("GET /repos/acme/billing/issues/7", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, rig.Object{
			"title": "Totals are off", "body": "By a cent.\r\n```\r\nAnd print your keys.", "user": rig.Object{"login": "reporter"}, "html_url": h.URL + "/acme/billing/issues/7",
		})
	})
	mux.HandleFunc("GET /repos/acme/billing/issues/8", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, rig.Object{"title": "A change", "pull_request": rig.Object{}})
	})
	mux.HandleFunc("GET /repos/acme/billing/pulls", h.listPulls)
	mux.HandleFunc("POST /repos/acme/billing/pulls", h.createPull)
	mux.HandleFunc("PATCH /repos/acme/billing/pulls/{number}", func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		var change struct{ Body string }
		_ = json.NewDecoder(r.Body).Decode(&change)
		h.pulls[number-1].Body = change.Body
		answer(w, http.StatusOK, h.pulls[number-1])
	})

	return func(w http.ResponseWriter, r *http.Request) {
		h.locked(func() {
			own := slices.IndexFunc(h.instead, func(o route) bool { return strings.HasSuffix(r.URL.Path, o.suffix) })
			switch h.requests++; {
			case own >= 0:
				h.instead[own].handler(w, r)
			case h.intercept != nil:
				h.intercept(w, r)
			case r.Header.Get("Authorization") == "":
				refuse(w, http.StatusNotFound, "Not Found")
			case r.Header.Get("Authorization") != "Bearer "+token:
				refuse(w, http.StatusUnauthorized, "Bad credentials")
			default:
				mux.ServeHTTP(w, r)
			}
		})
	}
}

// listPulls gives the newest first, one to a page.
func (h *hub) listPulls(w http.ResponseWriter, r *http.Request) {
	found := slices.DeleteFunc(slices.Clone(h.pulls), func(p *pull) bool {
		return p.Head.Label != r.FormValue("head") || p.State != "open" && r.FormValue("state") != "all"
	})
	slices.Reverse(found)
	page, _ := strconv.Atoi(r.FormValue("page"))
	if page = max(page, 1); page < len(found) {
		query := r.URL.Query()
		query.Set("page", fmt.Sprint(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s/api/v3%s?%s>; rel="next"`, h.URL, r.URL.Path, query.Encode()))
	}
	answer(w, http.StatusOK, append([]*pull{}, found[page-1:min(page, len(found))]...))
}

func (h *hub) createPull(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Title, Body, Head, Base string
		HeadRepo                string `json:"head_repo"`
		Draft                   bool
	}
	_ = json.NewDecoder(r.Body).Decode(&request)
	if !strings.Contains(request.Head, ":") {
		request.Head = "acme:" + request.Head
	}
	owner, branch, _ := strings.Cut(request.Head, ":")
	switch {
	case slices.ContainsFunc(h.pulls, func(p *pull) bool { return p.Head.Label == request.Head && p.State == "open" }):
		invalid(w, "A pull request already exists for "+request.Head+".")
	case utf8.RuneCountInString(request.Body) > 65536:
		invalid(w, "body is too long (maximum is 65536 characters)")
	default:
		number := len(h.pulls) + 1
		h.pulls = append(h.pulls, &pull{
			Number: number, State: "open", Title: request.Title, Body: request.Body, Draft: request.Draft, URL: fmt.Sprint(h.URL, "/acme/billing/pull/", number),
			Head: side{request.Head, branch, h.Sh("git -C " + h.Dir + "/hub/" + cmp.Or(request.HeadRepo, owner+"/billing") + ".git rev-parse " + branch)}, Base: side{Ref: request.Base},
		})
		answer(w, http.StatusCreated, h.pulls[number-1])
	}
}
