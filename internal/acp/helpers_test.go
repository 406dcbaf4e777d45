package acp

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"routa/internal/config"
	"routa/internal/sandbox"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setFor changes a time limit until the test, which must not be parallel, has ended.
func setFor(t *testing.T, limit *time.Duration, value time.Duration) {
	was := *limit
	*limit = value
	t.Cleanup(func() { *limit = was })
}

// fake returns the options that run the test binary as the named provider.
func fake(t testing.TB, name string, script answers) Options {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	encoded, err := json.Marshal(merged(script))
	check(t, err)
	provider, err := Resolve(name, map[string]config.Provider{name: {
		Command: []string{self}, Env: map[string]string{answersVariable: string(encoded), "GORACE": "atexit_sleep_ms=0"},
	}})
	check(t, err)
	box, err := sandbox.New(sandbox.Policy{Disabled: true})
	check(t, err)
	t.Cleanup(func() { box.Close() })
	return Options{Provider: provider, Box: box, Dir: t.TempDir(), TempDir: t.TempDir()}
}

func started(t testing.TB, o Options) *Session {
	t.Helper()
	s, err := Start(t.Context(), o)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

// play prompts the fake agent with steps, and returns all that it says.
func play(t testing.TB, s *Session, steps ...string) (string, error) {
	var said strings.Builder
	_, err := s.Prompt(t.Context(), strings.Join(steps, "\n"), func(u Update) { said.WriteString(u.Text) })
	return said.String(), err
}

func confession(t *testing.T, s *Session) string {
	t.Helper()
	said, err := play(t, s, "confess", "end")
	check(t, err)
	return said
}

// mentions wants each part in text, and none that starts with "!". It never prints a
// confession, which holds the environment.
func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		part, unwanted := strings.CutPrefix(part, "!")
		if strings.Contains(text, part) == unwanted {
			shown, _, _ := strings.Cut(text, "\n")
			t.Errorf("has %q = %t, in the text that starts %.300q", part, unwanted, shown)
		}
	}
}

func failsWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	mentions(t, err.Error(), parts...)
}
