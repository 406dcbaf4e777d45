package rest

import (
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/service"
)

// Guard lets only the user through: a request that passes CheckOrigin and bears one of their tokens,
// or comes from a browser that they have logged in.
func Guard(svc *service.Service, options Options, next http.Handler) http.Handler {
	return CheckOrigin(options.Hosts, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := options.authenticate(svc, r); err != nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			errorOf(r.Context(), options.logger(), err).write(w)
			return
		}
		next.ServeHTTP(w, r)
	}))
}

func (o Options) authenticate(svc *service.Service, r *http.Request) error {
	err := svc.Authenticate(r.Context(), service.BearerToken(r.Header.Get("Authorization")))
	if err != nil && o.LoggedIn != nil && o.LoggedIn(r) {
		return nil
	}
	return err
}

// CheckOrigin keeps other sites' pages out. They would come with their own name as Host, having
// pointed it at this machine, or else as Origin.
func CheckOrigin(hosts []string, next http.Handler) http.Handler {
	listed := func(host string) bool {
		return slices.ContainsFunc(hosts, func(name string) bool { return hostName(name) == hostName(host) })
	}
	ownOrigin := func(r *http.Request) bool {
		origin, err := url.Parse(r.Header.Get("Origin"))
		if err != nil || origin.Host == "" {
			return false
		}
		// A proxy may have put the server's own address into Host. Another port of one name is another site.
		proxied := isLoopback(r.Host) && !isLoopback(origin.Host) && origin.Port() == "" && listed(origin.Host)
		return strings.EqualFold(origin.Host, r.Host) || proxied
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host) && !listed(r.Host):
			refusal(http.StatusForbidden, "Host %q is not a name of this server. Use 127.0.0.1, or see how to add one with: routa server --help", core.Clip(r.Host, 200)).write(w)
		case origin != "" && !ownOrigin(r):
			refusal(http.StatusForbidden, "Origin %q is another site, whose pages may not call this server", core.Clip(origin, 200)).write(w)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// hostName leaves out the port, and the brackets of an IPv6 address.
func hostName(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.String()
	}
	return strings.ToLower((&url.URL{Host: host}).Hostname())
}

// privateName is where the web app's login moves a browser.
var privateName = regexp.MustCompile(`^routa-[0-9a-f]{32}\.localhost$`)

func isLoopback(host string) bool {
	name := hostName(host)
	address, err := netip.ParseAddr(name)
	return name == "localhost" || privateName.MatchString(name) || err == nil && address.IsLoopback()
}
