package docs

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var update = flag.Bool("update", false, "write the reference, instead of comparing it")

const (
	regenerate = "go test ./test/docs -run Reference -update"
	marker     = "<!-- The rest of this page is generated from the code: " + regenerate + " -->\n"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	for name, generate := range map[string]func(*testing.T) string{"docs/cli.md": commandReference, "docs/tools.md": toolReference, "docs/api.md": routeReference} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			present := readFile(t, name)
			byHand, _, _ := strings.Cut(present, marker)
			switch current := byHand + marker + generate(t); {
			case current == present:
			case *update:
				if err := os.WriteFile(root+name, []byte(current), 0o644); err != nil {
					t.Fatal(err)
				}
			default:
				t.Errorf("%.3000s\n%s is stale. Run: %s", udiff.Unified(name, "the code", present, current), name, regenerate)
			}
		})
	}
}

// table starts a Markdown table.
func table(columns ...string) string {
	return "\n" + row(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

func row(cells ...string) string {
	escape := strings.NewReplacer("|", `\|`, "\n", " ")
	var line strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&line, "| %s ", escape.Replace(cell))
	}
	return line.String() + "|\n"
}

// prose keeps a description from being read as HTML.
func prose(text string) string { return strings.ReplaceAll(text, "<", `\<`) }

// schema is the part of a JSON Schema that the reference shows.
type schema struct {
	Ref         string `json:"$ref"`
	Description string
	Enum        []string
	Required    []string
	Properties  map[string]schema
	Items       *schema
}

// names lists an object's fields, the required ones first.
func (s schema) names() []string {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(name string) bool { return slices.Contains(s.Required, name) })
	return slices.Concat(s.Required, optional)
}

// fields describes what an object takes.
func (s schema) fields() string {
	var fields []string
	for _, name := range s.names() {
		fields = append(fields, field(name, slices.Contains(s.Required, name), s.Properties[name]))
	}
	return strings.Join(fields, ", ")
}

func field(name string, required bool, s schema) string {
	notes := []string{strings.Join(s.Enum, ", "), prose(s.Description)}
	if s.Items != nil {
		name += "[]"
		notes = append(notes, s.Items.fields())
	}
	if required {
		name += "*"
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) > 0 {
		return fmt.Sprintf("`%s` (%s)", name, strings.Join(notes, "; "))
	}
	return "`" + name + "`"
}
