package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"routa/internal/core"
)

func TestChangeProviderKeepsTheRestOfTheFile(t *testing.T) {
	smart := ProviderChange{Models: map[core.Tier]string{core.Smart: "big"}}
	for name, c := range map[string]struct {
		before, after string
		change        ProviderChange
	}{
		"an empty file": {"", "provider: mine\nproviders:\n  mine:\n    command: [agent, --acp, \"a, b\"]\n", ProviderChange{MakeDefault: true, Command: []string{"agent", "--acp", "a, b"}}},
		"only comments": {"# mine\n", "# mine\nprovider: mine\n", ProviderChange{MakeDefault: true}},
		"flow style": {
			"# top\nproviders:\n  Mine:   # ours\n    env: {KEY: 007}\n    models: {smart: large, FAST: 'a, b'}  # sizes\n\n# end\nlimits: {parallel: 2}\n",
			"# top\nproviders:\n  Mine:   # ours\n    env: {KEY: 007}\n    models: {smart: big, FAST: 'a, b'} # sizes\n\n# end\nlimits: {parallel: 2}\n", smart,
		},
		"block style with CRLF": {
			"providers:\r\n    mine:\r\n        env:\r\n            A: 1\r\n\r\n# end\r\nprovider: mine\r\n",
			"providers:\r\n    mine:\r\n        env:\r\n            A: 1\r\n        models:\r\n          SMART: big\r\n\r\n# end\r\nprovider: mine\r\n", smart,
		},
		"an empty entry": {"providers:\n  mine: # soon\n", "providers:\n  mine: {models: {SMART: big}} # soon\n", smart},
		"a list with comments": {
			"providers:\n  mine:\n    command:\n    - old # why\n    - x\n    writable: [/a]\n",
			"providers:\n  mine:\n    command: [new]\n    # why\n    writable: [/a]\n", ProviderChange{Command: []string{"new"}},
		},
		"variables": {
			"providers:\n  mine:\n    env:\n      OLD: |\n        # no comment\n        text\n      key: 1 # small\n",
			"providers:\n  mine:\n    env:\n      key: 1 # small\n      KEY: \"a: \\\"b\\\" #\\n\"\n", ProviderChange{Unset: []string{"OLD"}, Env: map[string]string{"KEY": "a: \"b\" #\n"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			home, linked := t.TempDir(), filepath.Join(t.TempDir(), "routa.yaml")
			if err := os.WriteFile(linked, []byte(c.before), 0o600); err != nil {
				t.Fatal(err)
			}
			if err := os.Symlink(linked, home+"/config.yaml"); err != nil {
				t.Fatal(err)
			}
			err := ChangeProvider(home, "mine", c.change)
			if after, _ := os.ReadFile(linked); err != nil || string(after) != c.after {
				t.Errorf("%v:\n%s\nwant:\n%s", err, after, c.after)
			}
		})
	}
}

func TestChangeProviderRefusesWhatWouldBreakTheFile(t *testing.T) {
	const before = "providers:\n  mine:\n    env: &shared\n      KEY: secret\n  other:\n    env: *shared\n"
	for name, change := range map[string]ProviderChange{
		"a relative program": {Command: []string{"bin/agent"}},
		"a bad name":         {Env: map[string]string{"A=B": "secret"}},
		"a shared anchor":    {Env: map[string]string{"NEW": "secret"}},
	} {
		home := t.TempDir()
		if err := os.WriteFile(home+"/config.yaml", []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		err := ChangeProvider(home, "mine", change)
		if after, _ := os.ReadFile(home + "/config.yaml"); err == nil || strings.Contains(err.Error(), "secret") || string(after) != before {
			t.Errorf("%s: %v, leaving:\n%s", name, err, after)
		}
	}
}
