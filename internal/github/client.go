// Package github talks to GitHub, or to the GitHub Enterprise server in GITHUB_API_URL. The token
// goes to that server alone.
package github

import (
	"cmp"
	"context"
	"encoding/base64"
	"net"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	gh "github.com/google/go-github/v94/github"

	"routa/internal/core"
)

// patience is how long GitHub may stay silent.
const patience = time.Minute

// Client is the user's access to one server.
type Client struct {
	api   *gh.Client
	web   url.URL // of the server's pages and git remotes
	token string  // "" if the user has none
}

// Connect reads GITHUB_API_URL, and takes the token from GITHUB_TOKEN or else from gh. It makes no request.
func Connect(ctx context.Context) (*Client, error) {
	base, err := url.Parse(cmp.Or(trim(os.Getenv("GITHUB_API_URL")), "https://api.github.com"))
	if err != nil || base.Host == "" || base.User != nil || base.Scheme != "https" && (base.Scheme != "http" || !isLoopback(base.Hostname())) {
		return nil, core.Errorf(core.Invalid, "GITHUB_API_URL must be an https URL with no password. Set it like https://github.example.com/api/v3, or unset it for github.com")
	}
	c := &Client{web: url.URL{Scheme: base.Scheme, Host: strings.ToLower(base.Host)}}
	if strings.Trim(base.Path, "/") == "" {
		c.web.Host = strings.TrimPrefix(c.web.Host, "api.")
	}
	if c.token = trim(os.Getenv("GITHUB_TOKEN")); c.token == "" {
		c.token = tokenOfGH(ctx, c.web.Host)
	}

	options := []gh.ClientOptionsFunc{
		gh.WithURLs(new(base.String()), new(base.String())), gh.WithUserAgent("routa/" + core.Version), gh.WithTimeout(patience),
	}
	if c.token != "" {
		options = append(options, gh.WithAuthToken(c.token))
	}
	c.api, err = gh.NewClient(options...)
	return c, err
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// tokenOfGH returns "" if gh is missing, or is not logged in to this host.
func tokenOfGH(ctx context.Context, host string) string {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	token, err := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", host).Output()
	if err != nil {
		return ""
	}
	return trim(string(token))
}

// Host names the server as its pages do.
func (c *Client) Host() string { return c.web.Hostname() }

// Serves reports whether an address is on this server. An API on loopback may be a proxy for github.com.
func (c *Client) Serves(a Address) bool {
	host := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(a.Host), "www."), "ssh.")
	if strings.HasPrefix(host, "github.com-") { // the usual ssh alias for a second account
		host = "github.com"
	}
	return host == "" || host == c.Host() || host == "github.com" && isLoopback(c.Host())
}

func (c *Client) requireServed(a Address) error {
	switch host := core.Clip(a.Host, 100); {
	case c.Serves(a):
		return nil
	case strings.EqualFold(host, "github.com"):
		return core.Errorf(core.Invalid, "That is on github.com, but GITHUB_API_URL names %s. Unset it, and set GITHUB_TOKEN to a token of github.com", c.Host())
	default:
		return core.Errorf(core.Invalid, "That is on %s, but Routa talks to %s. If it is a GitHub Enterprise server, set GITHUB_API_URL=https://%[1]s/api/v3, and GITHUB_TOKEN to a token of it", host, c.Host())
	}
}

// RequireToken refuses a user who could only read.
func (c *Client) RequireToken() error {
	if c.token == "" {
		return core.Errorf(core.Forbidden, "A pull request needs a token for %s. %s", c.Host(), c.logIn())
	}
	return nil
}

// GitHeader returns the header with which git acts as the user at a clone URL, or "" if that is not on this server.
func (c *Client) GitHeader(cloneURL string) string {
	if c.token == "" || !strings.HasPrefix(cloneURL, c.web.String()+"/") {
		return ""
	}
	return "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+c.token))
}

// Repository is what GitHub says of one.
type Repository struct {
	Name          // its present one, if it has moved
	URL           string
	CloneURL      string
	DefaultBranch string
}

// Repository looks a repository up.
func (c *Client) Repository(ctx context.Context, a Address) (Repository, error) {
	if err := c.requireServed(a); err != nil {
		return Repository{}, err
	}
	found, _, err := c.api.Repositories.Get(ctx, a.Owner, a.Repo)
	if err != nil {
		return Repository{}, c.explain(err, "the repository "+a.String())
	}
	name := a.Name
	if moved, err := ParseAddress(found.GetFullName()); err == nil {
		name = moved.Name
	}
	page := c.web.JoinPath(name.String()).String()
	return Repository{name, page, cmp.Or(found.GetCloneURL(), page+".git"), found.GetDefaultBranch()}, nil
}

// Issue is what someone has asked for.
type Issue struct{ Title, Body, Author, URL string }

// Issue reads an issue, without its comments.
func (c *Client) Issue(ctx context.Context, a IssueAddress) (Issue, error) {
	if err := c.requireServed(a.Address); err != nil {
		return Issue{}, err
	}
	issue, _, err := c.api.Issues.Get(ctx, a.Owner, a.Repo, a.Number)
	switch {
	case err != nil:
		return Issue{}, c.explain(err, "the issue "+a.Reference())
	case issue.IsPullRequest():
		return Issue{}, core.Errorf(core.Invalid, "%s is a pull request, not an issue. Say what is to be done: routa -p \"your goal\"", a.Reference())
	}
	return Issue{issue.GetTitle(), issue.GetBody(), issue.GetUser().GetLogin(), issue.GetHTMLURL()}, nil
}
