package config

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"routa/internal/core"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const sample = `# Mine
Provider: Local
roles:
  gate: {provider: codex, model: 5.10}
  CRAFTER:
providers:
  local:
    command: [~/bin/agent, --port, 010]
    env: &env {Mixed_Case: yes, EMPTY: ""}
    MODELS: {smart: Large}
    writable: [~/.agent/]
  other: {env: *env}
limits: {parallel: 2, stall: 500ms, budget: 2.5, turns: }
sandbox:
  readable:
    - /opt/keys
`

func save(t *testing.T, dir, text string) string {
	t.Helper()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "config.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLoad(t *testing.T) {
	t.Setenv("HOME", "/users/me")
	env := map[string]string{"Mixed_Case": "yes", "EMPTY": ""}
	want := Config{
		Provider: "local",
		Roles:    map[core.Role]RoleConfig{core.Gate: {Provider: "codex", Model: "5.10"}, core.Crafter: {}},
		Providers: map[string]Provider{"other": {Env: env}, "local": {
			Command: []string{"/users/me/bin/agent", "--port", "010"}, Env: env,
			Models: map[core.Tier]string{core.Smart: "Large"}, Writable: []string{"/users/me/.agent"},
		}},
		Limits:  core.DefaultLimits,
		Sandbox: Sandbox{Readable: []string{"/opt/keys"}},
	}
	want.Limits.Parallel, want.Limits.Stall, want.Limits.Budget = 2, 500*time.Millisecond, 2.5
	for _, text := range []string{sample, "\uFEFF---\r\n" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		if got, err := Load(save(t, t.TempDir(), text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v\n got %+v\nwant %+v", err, got, want)
		}
	}
}

func TestNothingGivesTheDefaults(t *testing.T) {
	homes := []string{filepath.Join(t.TempDir(), "missing")}
	for _, text := range []string{"", "\uFEFF\r\n", "# only a comment", "---\n", "limits:\n"} {
		homes = append(homes, save(t, t.TempDir(), text))
	}
	for _, home := range homes {
		if got, err := Load(home); err != nil || got.Limits != core.DefaultLimits {
			t.Errorf("%s: %+v, %v", home, got, err)
		}
	}
}

func TestErrorsNameFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nprovder: a":                          "2: provder is an unknown key",
		"limits:\n  agents: 1":                  "2: limits.agents is an unknown key",
		"limits:\n  parallel: 0":                "2: limits.parallel must be a whole number",
		"limits: {attempts: 1.5}":               "1: limits.attempts must be a whole number",
		"limits: {stall: 15}":                   "1: limits.stall must be a time",
		"limits: {budget: nan}":                 "1: limits.budget must be US dollars",
		"limits: 4":                             "1: limits must hold",
		"roles:\n  boss: {}":                    "2: a role must be one of",
		"roles:\n  gate: {}\n  GATE: {}":        "3: roles.GATE is given twice",
		"providers: {a: {models: {huge: x}}}":   "1: a tier must be one of",
		"providers: {a: {command: a --acp}}":    "1: providers.a.command must be a list",
		"providers: {a: {command: []}}":         "1: providers.a.command must name a program",
		"providers: {a: {command: [./a]}}":      "1: providers.a.command must be a path",
		"providers: {a: {env: {A=B: c}}}":       "1: providers.a.env.A=B is not the name",
		"sandbox:\n  writable:\n  - /a\n  - b":  "4: sandbox.writable must be a path",
		"provider: [a]":                         "1: provider must be a single value",
		"provider: *a":                          "1: a value that starts with *",
		"limits:\n\tturns: 1":                   `2: this is not valid YAML: found character '\t' that cannot start any token. Indent with spaces`,
		"limits: {<<: {turns: 1}}":              "1: merging with <<",
		"setup: [make]":                         "1: setup belongs in a repository's",
		"provider: a\n---\nprovider: b":         "3: a second YAML document",
		"provider:\u00a0a\nlimits:\n  turns: 1": "1: this is not valid YAML: unexpected key name. Line 1 has a no-break space",
		"```yaml\nprovider: a\n```":             "1: this is not valid YAML: '`' is a reserved character. Remove the code fence",
		"\nprovider: \"a":                       "2: this is not valid YAML",
		"\xff\xfep\x00":                         "1: this is not UTF-8",
		"a: " + strings.Repeat("[", 20_000):     "1: the file has more than 10000",
	} {
		_, err := Load(save(t, t.TempDir(), text))
		refused(t, err, "config.yaml: line "+want)
	}
	_, err := Load(save(t, t.TempDir(), strings.Repeat("#", core.MaxTextBytes+1)))
	refused(t, err, "more than 4194304 bytes")
}

func TestLimitsComeBackAsWritten(t *testing.T) {
	home := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		want := core.DefaultLimits
		want.Turns = rapid.IntMin(1).Draw(r, "turns")
		want.Check = time.Duration(rapid.Int64Min(1).Draw(r, "check"))
		want.Budget = rapid.Float64Range(0, 1e6).Draw(r, "budget")
		style := rapid.SampledFrom([]string{"limits: {turns: %v, check: %v, budget: %v}", "LIMITS: \r\n    Turns: '%v'\r\n    Check: %v # x\r\n    Budget: %v "}).Draw(r, "style")
		if got, err := Load(save(t, home, fmt.Sprintf(style, want.Turns, want.Check, want.Budget))); err != nil || got.Limits != want {
			r.Fatalf("got %+v, %v", got.Limits, err)
		}
	})
}

func TestHome(t *testing.T) {
	t.Setenv("HOME", "/users/me")
	t.Chdir("/")
	for value, want := range map[string]string{"": "/users/me/.routa", "~/r": "/users/me/r", "r": "/r", "/a/b/": "/a/b"} {
		t.Setenv("ROUTA_HOME", value)
		if got, err := Home(); err != nil || got != want {
			t.Errorf("%q: got %q, %v", value, got, err)
		}
	}
}

func TestLoadRepository(t *testing.T) {
	root := t.TempDir()
	load := func(text string) (Repository, error) {
		save(t, filepath.Join(root, ".routa"), text)
		return LoadRepository(root)
	}
	save(t, filepath.Join(root, ".git"), "")
	if err := os.Symlink(t.TempDir(), filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	got, err := load("Setup:\n- make deps\n- |\n  a\n  b\ncopy: [./.env, 'apps/*/.env*']")
	if want := (Repository{Setup: []string{"make deps", "a\nb"}, Copy: []string{".env", "apps/*/.env*"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, path := range []string{"../a", "a/../..", "/a", "~/a", ".", ".git/config", "a/.GIT", ".g*/config.yaml", "link", "["} {
		_, err := load(fmt.Sprintf("\ncopy: [%q]", path))
		refused(t, err, "line 2: copy must be a path")
	}
	_, err = load("setup:\n- echo a: b")
	refused(t, err, "line 2: setup must be a single value")
	_, err = load("sandbox: {}")
	refused(t, err, "line 1: sandbox belongs in the user's config")

	t.Setenv("ROUTA_HOME", filepath.Join(root, ".routa"))
	if _, err := LoadRepository(root); err != nil {
		t.Errorf("the user's own config was read as a repository's: %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample)
	f.Add("setup:\n- |\n  make\ncopy: [.env*]")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		c, userErr := Load(save(t, filepath.Join(root, ".routa"), text))
		_, repositoryErr := LoadRepository(root)
		for _, err := range []error{userErr, repositoryErr} {
			if err != nil {
				refused(t, err, "config.yaml: line ")
			}
		}
		if userErr == nil && (c.Limits.Parallel < 1 || c.Limits.Stall <= 0 || c.Limits.Budget < 0) {
			t.Errorf("accepted %+v", c.Limits)
		}
	})
}
