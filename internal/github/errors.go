package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v94/github"

	"routa/internal/core"
)

func (c *Client) logIn() string {
	if c.Host() == "github.com" {
		return "Set GITHUB_TOKEN, or run: gh auth login"
	}
	return "Set GITHUB_TOKEN, or run: gh auth login --hostname " + c.web.Host
}

// explain words a failed request about a subject, such as "the repository acme/billing", with its fix.
func (c *Client) explain(err error, subject string) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if limit, ok := errors.AsType[*gh.RateLimitError](err); ok {
		fix := "Try again then"
		if c.token == "" {
			fix = "A token raises it. " + c.logIn()
		}
		return core.Errorf(core.Forbidden, "GitHub's rate limit is used up until %s. %s", limit.Rate.Reset.Local().Format("15:04:05 MST"), fix)
	}
	if limit, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		return slowDown(limit.GetRetryAfter())
	}
	if refusal, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return c.explainRefusal(refusal, subject)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // the URL of an archive holds a secret
	}
	return core.Errorf(core.Internal, "Cannot get %s from %s: %s. Check the network and GITHUB_API_URL, and try again", subject, c.Host(), c.quote(err.Error()))
}

func slowDown(wait time.Duration) error {
	return core.Errorf(core.Forbidden, "GitHub's secondary rate limit asks for a pause. Try again in %.0f seconds", cmp.Or(max(wait, 0), time.Minute).Seconds())
}

func (c *Client) explainRefusal(refusal *gh.ErrorResponse, subject string) error {
	status, header := refusal.Response.StatusCode, refusal.Response.Header
	said := cmp.Or(refusal.Message, http.StatusText(status))
	for _, detail := range refusal.Errors {
		said += ": " + cmp.Or(detail.Message, detail.Field+" is "+detail.Code)
	}
	said = c.quote(said)

	switch {
	case status == http.StatusTooManyRequests || status == http.StatusForbidden && strings.Contains(said, "rate limit"):
		wait, _ := time.ParseDuration(header.Get("Retry-After") + "s") // a minute, if it names none
		return slowDown(wait)
	case status == http.StatusUnauthorized && c.token != "":
		return core.Errorf(core.Forbidden, "GitHub does not accept the token (%s); it may have expired. %s", said, c.logIn())
	case status == http.StatusNotFound && c.token == "":
		return core.Errorf(core.NotFound, "GitHub cannot find %s. Check the name; what is private needs a token. %s", subject, c.logIn())
	case status == http.StatusNotFound:
		return core.Errorf(core.NotFound, "GitHub cannot find %s, or hides it from your token. Check the name, and that GITHUB_TOKEN or gh's login has access to the repository", subject)
	case c.token == "" && (status == http.StatusUnauthorized || status == http.StatusForbidden):
		return core.Errorf(core.Forbidden, "GitHub refuses %s without a token (%s). %s", subject, said, c.logIn())
	case status == http.StatusForbidden:
		fix := "Set GITHUB_TOKEN to a token with the permission " + c.quote(cmp.Or(header.Get("X-Accepted-GitHub-Permissions"), "for it, such as the scope repo"))
		if _, page, ok := strings.Cut(header.Get("X-GitHub-SSO"), "url="); ok {
			fix = "Authorize it for the organization at " + c.quote(page)
		}
		return core.Errorf(core.Forbidden, "Your token lacks the rights for %s (%s). %s", subject, said, fix)
	case status >= http.StatusInternalServerError:
		return core.Errorf(core.Internal, "GitHub failed on %s (%d %s). Try again in a few minutes", subject, status, said)
	}
	return core.Errorf(core.Conflict, "GitHub refuses %s: %s", subject, said)
}

// quote makes the server's words fit for a message, even if they repeat the token.
func (c *Client) quote(words string) string {
	if c.token != "" {
		words = strings.ReplaceAll(words, c.token, "[token]")
	}
	return core.Clip(core.OneLine(words), 500)
}
