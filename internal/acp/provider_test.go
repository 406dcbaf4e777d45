package acp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"routa/internal/config"
	"routa/internal/core"
)

// install makes these the only programs on the PATH.
func install(t *testing.T, programs ...string) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for _, program := range programs {
		check(t, os.WriteFile(filepath.Join(dir, program), nil, 0o755))
	}
}

func TestResolve(t *testing.T) {
	configured := map[string]config.Provider{"mine": {Command: []string{"my-agent", "--acp"}}, "empty": {}}
	for _, c := range []struct{ installed, name, command string }{
		{"opencode gemini", "", "gemini --acp"},
		{"claude-agent-acp my-agent", "", "my-agent --acp"},
		{"opencode gemini", " OpenCode ", "opencode acp"},
		{"codex npx gemini", "", "npx --yes " + codexAdapter},
		{"claude npx claude-agent-acp", "claude", "claude-agent-acp"},
	} {
		install(t, strings.Fields(c.installed)...)
		p, err := Resolve(c.name, configured)
		if got := strings.Join(p.Command, " "); err != nil || got != c.command {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}

	install(t, "npx")
	for name, parts := range map[string][]string{
		"":       {"no coding agent", "npm install -g opencode-ai", "routa demo"},
		"claude": {"not installed", "npm install -g " + claudeAdapter},
		"mine":   {"my-agent", "providers.mine.command"},
		"empty":  {"providers.empty.command"},
		"clod":   {`unknown provider "clod"`, "mine, claude"},
	} {
		_, err := Resolve(name, configured)
		failsWith(t, err, parts...)
		if core.CodeOf(err) == core.Internal {
			t.Errorf("%q: the error has no code", name)
		}
	}
}

func TestOverridesLeaveThePresetAlone(t *testing.T) {
	mine := Providers(map[string]config.Provider{"Claude": {Models: map[core.Tier]string{core.Fast: "tiny"}}})
	if p := mine[0]; len(mine) != len(presets) || p.Models[core.Fast] != "tiny" || p.Models[core.Smart] != "opus" || !p.ReportsCost {
		t.Errorf("got %d providers, the first %+v", len(mine), p)
	}
	if model := Providers(nil)[0].Models[core.Fast]; model != "haiku" {
		t.Errorf("the preset now has %q", model)
	}
}

func TestState(t *testing.T) {
	home, moved := t.TempDir(), filepath.Join(t.TempDir(), "moved")
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	state := func(user config.Provider, want ...string) {
		t.Helper()
		got, err := Providers(map[string]config.Provider{"claude": user})[0].State()
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	holds := func(path, want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
	check(t, os.WriteFile(home+"/.claude.json", []byte("mine"), 0o600))
	state(config.Provider{Writable: []string{"/extra"}}, home+"/.claude", home+"/.claude.json", "/extra")
	holds(home+"/.claude.json", "mine")
	state(config.Provider{Env: map[string]string{"CLAUDE_CONFIG_DIR": moved}}, moved, moved+"/.claude.json")
	holds(moved+"/.claude.json", "{}\n")

	t.Setenv("CLAUDE_CONFIG_DIR", "relative")
	_, err := Providers(nil)[0].State()
	failsWith(t, err, "Set CLAUDE_CONFIG_DIR to an absolute path")
}
