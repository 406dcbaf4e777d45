package acp

import (
	"context"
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

	// What an agent prints as it exits is no error message alone: it has paths, line numbers and the names of functions.
	diedLimited   = regexp.MustCompile(`(?i)\b(error|status|code|http)\W{1,4}[45]29\b|\brate( limit|.limit(ed|_error|.exceeded))\b|too many requests|overloaded_error|resource.(has been )?exhausted|usage limit`)
	diedLoggedOut = regexp.MustCompile(`(?i)\b401 unauthorized|not (logged|signed) in|authentication.(failed|error|required)|invalid.api.key|please (run /login|log ?in)`)
	apiError      = regexp.MustCompile(`(?i)^\W*(API )?error\b`)
)

// opencode does not pass on the status of a model's error. It gives up on most at once, but
// retries a rate limit in silence for longer than this.
const opencodeRetries = time.Minute

// explain classifies the agent's exit, or an error that it sent after some silence. It leaves any other as it is.
func (s *Session) explain(err error, silence time.Duration) error {
	if errors.Is(err, ErrExited) {
		return s.explainExit(err)
	}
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

func (s *Session) explainExit(err error) error {
	switch {
	case diedLimited.MatchString(err.Error()):
		return fmt.Errorf("%w: %w", ErrRateLimited, err)
	case diedLoggedOut.MatchString(err.Error()):
		return fmt.Errorf("%w (%s). %s\n%w", ErrNotLoggedIn, s.options.Provider.Name, s.options.Provider.loginHint(), err)
	}
	return err
}

// withLastWords adds to an exit the error that the agent gave as its message.
func withLastWords(err error, text string) error {
	if !errors.Is(err, ErrExited) || !apiError.MatchString(text) {
		return err
	}
	return fmt.Errorf("%w\nIts last words: %s", err, core.Storable(core.Clip(text, maxDetailBytes)))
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

// CheckLogin fails if the agent says that it is not logged in. Some take any session, and refuse only its first prompt.
func (s *Session) CheckLogin(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var status struct{ State string }
	if s.tellsLogin && s.rpc.call(ctx, "auth/status", object{}, &status) == nil && status.State == "unauthenticated" {
		return fmt.Errorf("%w. %s", ErrNotLoggedIn, s.options.Provider.loginHint())
	}
	return nil
}

// notLoggedIn ends the session, which is of no more use, so as to show the whole of its stderr. That
// may be long, so the fix comes last.
func (s *Session) notLoggedIn(detail string) error {
	s.Close()
	p := s.options.Provider
	return fmt.Errorf("%w (%s: %s).%s\n%s", ErrNotLoggedIn, p.Name, detail, s.process.stderr.note(), p.loginHint())
}

func (p Provider) loginHint() string {
	if p.login == "" {
		return "Log in with its own program, or set its key under providers." + p.Name + ".env in config.yaml"
	}
	return fmt.Sprintf("Run `%s` to log in", p.login)
}

// startError adds the command, its stderr and the fix. The session has been closed.
func (s *Session) startError(err error) error {
	if _, lost := errors.AsType[lostSession](err); lost || core.CodeOf(err) == core.Invalid {
		return err
	}
	p := s.options.Provider
	err = s.explain(err, 0)
	var more string
	if !errors.Is(err, ErrExited) && !errors.Is(err, ErrNotLoggedIn) { // those have it
		more = s.process.stderr.note()
	}
	if !errors.Is(err, ErrNotLoggedIn) && !errors.Is(err, ErrRateLimited) {
		more += "\nCheck that this command runs and speaks ACP (`routa doctor` tests it), or choose another agent with --provider"
	}
	return fmt.Errorf("%s did not start (`%s`): %w%s", p.Name, strings.Join(p.Command, " "), err, more)
}
