package spec

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"routa/internal/core"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// write sets tasks down in a style that it draws.
func write(t *rapid.T, plans []core.TaskPlan) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "style") }
	head, bullet := pick("## %s", "#### %s:", "**%s:**", "%s:", "\n%s\n-----"), pick("- ", "* ", "1. ", "  + [x] ", "2) [ ] ")
	var lines []string
	add := func(name, format string, items ...string) {
		lines = append(lines, fmt.Sprintf(head, pick(name, strings.ToUpper(name))))
		for _, item := range items {
			lines = append(lines, bullet+fmt.Sprintf(format, item))
		}
	}
	for _, p := range plans {
		lines = append(lines, pick("@@@task", "@@@TASKS "), "# "+p.Title, "Do it.")
		add("Scope", "%s", "a.go")
		add("Depends on", pick("%s", "`%s`", "**%s**", `"%s".`), p.DependsOn...)
		add("Definition of Done", "%s", p.Criteria...)
		add("Verification", pick("`%s`", "Run `%s`", "Run: `%s`"), p.Checks...)
		lines = append(lines, "@@@")
	}
	indent := pick("", "  ", "      ", "\t")
	return pick("", "\uFEFF") + indent + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", pick("\n", "\r\n", " \n")+indent)
}

func TestStyleChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plans := make([]core.TaskPlan, rapid.IntRange(1, 5).Draw(t, "tasks"))
		for i := range plans {
			p := &plans[i]
			p.Title = fmt.Sprint(rapid.StringMatching(`[A-Zé][a-z]{1,4}(,| and|:| \(x\))? `).Draw(t, "title"), i)
			p.Criteria = rapid.SliceOfN(rapid.StringMatching(`It( [a-z]{1,5}){1,3}`), 0, 3).Draw(t, "criteria")
			p.Checks = rapid.SliceOfN(rapid.StringMatching(`x[ -_a-~]{0,12}x`), 0, 3).Draw(t, "checks")
			for _, earlier := range plans[:i] {
				if rapid.Bool().Draw(t, "depends") {
					p.DependsOn = append(p.DependsOn, earlier.Title)
				}
			}
		}
		text := write(t, plans)
		got, problems := Parse(text)
		restyled, _ := Parse(write(t, plans))
		if problems != nil || len(got.Tasks) != len(plans) {
			t.Fatalf("%v in:\n%s", problems, text)
		}
		for i, want := range plans {
			a, b := got.Tasks[i], restyled.Tasks[i]
			a.Body, b.Body = "", ""
			if !reflect.DeepEqual(a, b) || a.Title != want.Title || !slices.Equal(a.Checks, want.Checks) ||
				!slices.Equal(a.Criteria, want.Criteria) || !slices.Equal(a.DependsOn, want.DependsOn) {
				t.Fatalf("got %+v and %+v, want %+v in:\n%s", a, b, want, text)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(taskBlock("A, b", "- **Depends on:** ´A´, b (c)\n<!-- x -->\nVerification\n---\n´´´console\n$ a <<E\nE\n´´´"))
	f.Fuzz(func(t *testing.T, text string) {
		plan, problems := Parse(text)
		MissingPrograms(plan, func(string) bool { return false })
		Command(text)
		for _, p := range problems {
			if p.Line < 1 || p.Line > len(splitLines(text)) {
				t.Errorf("no such line: %v", p)
			}
		}
		if encoded, _ := json.Marshal(plan); strings.Contains(string(encoded), `":null`) && !strings.Contains(text, "null") {
			t.Errorf("a nil slice in %s", encoded)
		}
		if !strings.Contains(text, "\r") {
			if windows, _ := Parse(strings.ReplaceAll(text, "\n", "\r\n")); !reflect.DeepEqual(plan, windows) {
				t.Errorf("CRLF changed %+v to %+v", plan, windows)
			}
		}
	})
}
