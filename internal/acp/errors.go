package acp

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"routa/internal/core"
)

// Failures that a caller may treat in a way of their own.
var (
	ErrRateLimited = errors.New("the provider is rate limited")
	ErrNotLoggedIn = errors.New("the agent is not logged in")
	ErrExited      = errors.New("the agent exited")
)

const maxDetailBytes = 2000

var (
	rateLimited  = regexp.MustCompile(`(?i)\b(429|529)\b|rate.?limit|too many requests|overloaded|resource.(has been )?exhausted|usage limit`)
	unauthorized = regexp.MustCompile(`(?i)\b401\b|unauthorized|authentication.(failed|error|required)|invalid.api.key`)
	badRequest   = regexp.MustCompile(`(?i)^\{|\b4\d\d\b|invalid.request|bad request|context.(window|length)`) // codex gives the bare body of a 400
)

// opencode does not pass on the status of a model's error. It gives up on most at once, but
// retries a rate limit in silence for longer than this.
const opencodeRetries = time.Minute

// explain classifies an error that the agent sent after some silence, and leaves any other as it is.
func (s *Session) explain(err error, silence time.Duration) error {
	sent, ok := errors.AsType[*rpcError](err)
	if !ok {
		return err
	}
	detail := core.Storable(core.Clip(err.Error(), maxDetailBytes))
	switch {
	case sent.Code == 429, rateLimited.MatchString(detail), silence > opencodeRetries && strings.Contains(detail, `"APIError"`):
		return fmt.Errorf("%w: %s", ErrRateLimited, detail)
	case sent.Code == codeAuthRequired || sent.Code == 401 || unauthorized.MatchString(detail):
		return s.notLoggedIn(detail)
	}
	return errors.New(detail)
}

// modelError classifies a turn that codex flagged. A rate limit need not say that it is one.
func (s *Session) modelError(text string) error {
	detail := core.Storable(core.Clip(strings.TrimSpace(text), maxDetailBytes))
	switch {
	case rateLimited.MatchString(detail):
	case unauthorized.MatchString(detail):
		return s.notLoggedIn(detail)
	case badRequest.MatchString(detail):
		return fmt.Errorf("the model refused the request: %s", detail)
	}
	return fmt.Errorf("%w: %s", ErrRateLimited, detail)
}

func (s *Session) notLoggedIn(detail string) error {
	p := s.options.Provider
	fix := "Log in with its own program"
	if p.login != "" {
		fix = fmt.Sprintf("Run `%s` to log in", p.login)
	}
	return fmt.Errorf("%w (%s: %s). %s", ErrNotLoggedIn, p.Name, detail, fix)
}

// startError adds the command, its stderr and the fix. The session has been closed.
func (s *Session) startError(err error) error {
	if _, lost := errors.AsType[lostSession](err); lost || core.CodeOf(err) == core.Invalid {
		return err
	}
	p := s.options.Provider
	err = s.explain(err, 0)
	var more string
	if !errors.Is(err, ErrExited) {
		more = s.process.stderr.note()
	}
	if !errors.Is(err, ErrNotLoggedIn) && !errors.Is(err, ErrRateLimited) {
		more += "\nCheck that this command runs and speaks ACP (`routa doctor` tests it), or choose another agent with --provider"
	}
	return fmt.Errorf("%s did not start (`%s`): %w%s", p.Name, strings.Join(p.Command, " "), err, more)
}
