package specialist

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"routa/internal/core"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const sample = "---\nid: Audit\nname: Auditor\nrole: gate\ndefaultModelTier: fast\nroleReminder: Cite.\nprovider: Codex\n---\n\nRead it.\n---\nTwice.\n"

func TestEveryFormReadsAlike(t *testing.T) {
	want := Specialist{
		ID: "audit", Name: "Auditor", Role: core.Gate, DefaultModelTier: core.Fast, SystemPrompt: "Read it.\n---\nTwice.",
		RoleReminder: "Cite.", Provider: "codex", Enabled: true, Source: SourceUser,
	}
	for name, content := range map[string]string{
		"a.md":      sample,
		"b.MD":      "\uFEFF\r\n" + strings.ReplaceAll(sample, "---\nid", "--- \r\nid"),
		"c.md":      strings.Replace(sample, "role:", "modelTier: smart\ntags: [a, {b: c}]\nrole:", 1),
		"Audit.yml": "Name: Auditor\nROLE: Gate\nmodelTier: FAST\nrole_reminder: Cite.\nprovider: codex\nenabled: Yes\nsystem_prompt: |\n  Read it.\n  ---\n  Twice.\n",
		"e.yaml":    "id: audit\nname: Auditor\nexecution: {role: GATE, model_tier: fast, provider: codex, roleReminder: Cite.}\nrole: crafter\nsystemPrompt: \"Read it.\\n---\\nTwice.\"",
	} {
		want.Path = name
		if got, err := Parse(name, []byte(content)); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestDefaults(t *testing.T) {
	for name, want := range map[string]string{"docs.md": "docs CRAFTER BALANCED", "GATE.md": "gate GATE SMART", "x/routa.md": "routa ROUTA SMART", "developer.md": "developer DEVELOPER BALANCED"} {
		s, err := Parse(name, []byte("Only a prompt."))
		if got := fmt.Sprint(s.Name, " ", s.Role, " ", s.DefaultModelTier); err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestBadFilesAreNamedWithTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"\n---\nname: a\nrole: boss\n---\nx":       ": line 4: role must be one of",
		"---\nexecution:\n  model_tier: x\n---\nx": ": line 3: defaultModelTier must be one of",
		"---\nenabled: maybe\n---\nx":              ": line 2: enabled must be true or false",
		"---\nid: a/b\n---\nx":                     ": line 2: id must be",
		"---\nname: [a]\n---\nx":                   ": line 2: name must be a single value",
		"---\nname: a: b\n---\nx":                  `: line 2: this is not valid YAML: mapping value is not allowed in this context. Check the indentation, and put a value that holds ": " in quotes`,
		"---\nname: a\nx":                          ": line 1: the front matter is not closed",
		"---\nname: a\n---":                        ": line 1: the prompt is missing",
		strings.Repeat("x", core.MaxTextBytes+1):   " has more than",
	} {
		if _, err := Parse("a.md", []byte(content)); err == nil || core.CodeOf(err) != core.Invalid || !strings.HasPrefix(err.Error(), "a.md"+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBundled(t *testing.T) {
	for _, role := range core.Roles {
		s, err := Load(nil, nil).Find(string(role))
		if err != nil || s != Bundled(role) || s.Role != role || s.Source != SourceBundled || s.RoleReminder == "" {
			t.Errorf("%s: %+v, %v", role, s, err)
		}
	}
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCatalog(t *testing.T) {
	home := folder(t, map[string]string{"gate.md": "home", "a.md": "home", "b.md": "home", "README.md": "x", "notes.txt": "x", "developer.yml": "enabled: false"})
	repository := folder(t, map[string]string{"a.md": "repository", "a.yml": "systemPrompt: twin", "b.md": "repository", "broken.md": "---\nrole: x\n---"})
	c := Load([]string{home, filepath.Join(home, "missing"), repository}, []Specialist{{ID: "B", SystemPrompt: "stored", Enabled: true}, {ID: "c", Role: "x"}})
	for name, want := range map[string]string{"Gate": "home", "A": "repository", "b": "stored"} {
		if s, err := c.Find(name); err != nil || s.SystemPrompt != want || s.Source != SourceUser || s.RoleReminder != Bundled(s.Role).RoleReminder {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
	if len(c.All) != 6 || len(c.Problems) != 3 {
		t.Errorf("%d specialists, problems %q", len(c.All), c.Problems)
	}
	for name, want := range map[string]string{"developer": "is disabled. Use one of: a, b, crafter, gate, routa.", "broken": "broken.md: line 2"} {
		if _, err := c.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestJSONOfASpecialistIsItsFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-zé][ -~\n]{0,30}`)
		want, err := Specialist{
			ID: rapid.StringMatching(`[A-Za-z0-9-]{1,9}`).Draw(t, "id"), Name: text.Draw(t, "name"), SystemPrompt: text.Draw(t, "prompt"),
			Role: rapid.SampledFrom(core.Roles).Draw(t, "role"), Enabled: rapid.Bool().Draw(t, "enabled"), Path: "a.yaml",
		}.Normalize()
		if err != nil {
			t.Fatal(err)
		}
		content, _ := json.Marshal(want)
		if got, err := Parse("a.yaml", content); err != nil || got != want {
			t.Fatalf("%s: got %+v, %v", content, got, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("execution: &a {model_tier: fast}\nx: *a\nsystem_prompt: >\n  a\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.md", "a.yaml"} {
			s, err := Parse(name, []byte(content))
			if err != nil {
				if core.CodeOf(err) != core.Invalid || !strings.HasPrefix(err.Error(), name+": line ") {
					t.Errorf("unplaced error: %v", err)
				}
			} else if again, err := s.Normalize(); err != nil || again != s {
				t.Errorf("%+v normalizes to %+v, %v", s, again, err)
			}
		}
	})
}
