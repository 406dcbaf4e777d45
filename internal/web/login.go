package web

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"

// Privately ends a login link for the user's everyday browser, which visits other programs on this machine too.
const Privately = "&private"

// LoginLink returns a link that logs one browser in to the server at this URL.
func LoginLink(ctx context.Context, svc *service.Service, serverURL string) (string, error) {
	code, err := svc.CreateLoginCode(ctx)
	return strings.TrimRight(serverURL, "/") + "/login?code=" + code, err
}

// Authenticate refuses a request that has neither an API token nor a session's cookie.
func Authenticate(svc *service.Service, r *http.Request) error {
	if token := service.BearerToken(r.Header.Get("Authorization")); token != "" {
		return svc.Authenticate(r.Context(), token)
	}
	if crossSite(r) {
		return errCrossSite
	}
	return svc.CheckSession(r.Context(), sessionOf(r))
}

var errCrossSite = core.Errorf(core.Forbidden, "Another site's page sent this request, so it is refused.")

// crossSite lets other sites link to a page, and do nothing else. To a cookie, another port of
// this host is the same site, so SameSite alone is not enough.
func crossSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "cross-site", "same-site":
		return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
	}
	return new(http.CrossOriginProtection).Check(r) != nil
}

func (a *app) guard() http.Handler {
	open := http.NewServeMux()
	open.HandleFunc("GET /static/{version}/{file}", serveAsset)
	open.HandleFunc("GET /login", a.logIn)
	open.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if err := Authenticate(a.svc, r); err != nil {
			a.fail(w, r, err)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, core.MaxBodyBytes)
		a.mux.ServeHTTP(w, r)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		open.ServeHTTP(w, r)
	})
}

// cookieName has the port in it, since two servers on one host share their cookies.
func cookieName(r *http.Request) string { return "routa_session" + (&url.URL{Host: r.Host}).Port() }

func sessionOf(r *http.Request) string {
	if cookie, err := r.Cookie(cookieName(r)); err == nil {
		return cookie.Value
	}
	return ""
}

func setSession(w http.ResponseWriter, r *http.Request, session string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: session, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

// atSharedName reports whether a browser has come by a name that every program on this machine has.
// It would send a cookie to all their ports, so private-name.js moves it to a name that only it knows.
func atSharedName(r *http.Request) bool {
	return r.Header.Get("Sec-Fetch-Mode") == "navigate" && r.Header.Get("X-Forwarded-Proto") == "" &&
		slices.Contains([]string{"127.0.0.1", "::1", "localhost"}, (&url.URL{Host: r.Host}).Hostname())
}

// renderMove sends a page that may try the private name.
func (a *app) renderMove(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	w.Header().Set("Content-Security-Policy", contentPolicy+" http://*.localhost:*")
	a.render(w, r, status, document("Log in", page))
}

func (a *app) logIn(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead { // from private-name.js, or a link checker, which must not use the link up
		w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
		return
	}
	if inPlace, private := strings.CutSuffix(r.URL.RequestURI(), Privately); private && atSharedName(r) {
		a.renderMove(w, r, http.StatusOK, moving(inPlace))
		return
	}
	session, err := a.svc.LogIn(r.Context(), r.FormValue("code"))
	if err == nil {
		setSession(w, r, session, int(service.SessionTerm.Seconds()))
	} else if Authenticate(a.svc, r) != nil {
		a.fail(w, r, err)
		return
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func (a *app) logOut(w http.ResponseWriter, r *http.Request) {
	if err := a.svc.LogOut(r.Context(), sessionOf(r)); err != nil {
		a.fail(w, r, err)
		return
	}
	setSession(w, r, "", -1)
	http.Redirect(w, r, "/", http.StatusSeeOther)
}
