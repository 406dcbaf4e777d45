package spec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"routa/internal/core"
)

// md lets samples write backticks as ´.
func md(text string) string { return strings.ReplaceAll(text, "´", "`") }

func taskBlock(title, body string) string { return md("@@@task\n# " + title + "\n" + body + "\n@@@\n") }

func mustParse(t *testing.T, text string) core.Plan {
	t.Helper()
	plan, problems := Parse(md(text))
	if problems != nil {
		t.Fatalf("problems %v in:\n%s", problems, text)
	}
	return plan
}

func same(t *testing.T, input string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%q\n got %q\nwant %q", input, got, want)
	}
}

var sample = md(`# Rate limits

## Goal
Slow down
noisy clients.

## Setup
- ´go mod download´

## Tasks
@@@task
# Count requests
Keep a bucket per client.
## Scope
1. ´limit/bucket.go´
## Acceptance Criteria
- [x] A bucket refills
## Verification
- ´go test ./limit´ - passes
- Watch the memory
@@@

@@@task
# Answer 429
## Objective
Refuse when empty.
## Inputs
~~~
@@@
~~~
## Depends on
count requests
## Verification
´´´sh
go vet ./...
go test ./web
´´´
@@@

## Acceptance Criteria
- [ ] The 101st request
  is refused

## Verification Plan
- ´go test ./...´
- Try it with curl
`)

func TestParse(t *testing.T) {
	got := mustParse(t, sample)
	if body := got.Tasks[1].Body; !strings.HasPrefix(body, "# Answer 429\n") || !strings.HasSuffix(body, "./web\n```") {
		t.Errorf("body %q", body)
	}
	for i := range got.Tasks {
		got.Tasks[i].Body, got.Tasks[i].Wording = "", ""
	}
	want := core.Plan{
		Title: "Rate limits", Goal: "Slow down noisy clients.", Warnings: []string{},
		Terms: core.Terms{
			Setup: []string{"go mod download"}, Criteria: []string{"The 101st request is refused"},
			Checks: []string{"go test ./..."}, ManualSteps: []string{"Try it with curl"},
		},
		Tasks: []core.TaskPlan{
			{DependsOn: []string{},
				Title: "Count requests", Objective: "Keep a bucket per client.", Scope: "- `limit/bucket.go`",
				Criteria: []string{"A bucket refills"}, Checks: []string{"go test ./limit"}, ManualSteps: []string{"Watch the memory"}},
			{DependsOn: []string{"Count requests"},
				Title: "Answer 429", Objective: "Refuse when empty.",
				Criteria: []string{}, Checks: []string{"go vet ./...\ngo test ./web"}, ManualSteps: []string{}},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestSectionHeadings(t *testing.T) {
	for _, body := range []string{
		"## Verification\n- ´x´", "#### VERIFICATION: ##\n´x´", "# Verification\n´x´", "##Verification\n´x´",
		"## **Verification**\n´x´", "## 3. ✅ Verification (required)\n´x´", "## Verification: ´x´",
		"**Verification:**\n´x´", "**Verification**: ´x´", "**Verification**\n´x´", "__Verification:__ ´x´", "*Verification:* ´x´",
		"Verification:\n- ´x´", "Verification: Run ´x´", "Text.\n\nVerification\n------\n´x´", "Verification\n===\n´x´",
		"- **Scope:** a\n- **Verification:** ´x´\n- **Notes:** b", "- Verification:\n  - ´x´\n- ´y´", "- Verification:\n- ´x´",
		"## Verification\n### Unit\n´x´\n## Notes\n´y´", "## Verification\n**Unit:**\n´x´",
		"**Verification:**\n**Unit:**\n´x´\n\n**Notes:**\n´y´", "**Verification:** ´x´\n###### Notes\n´y´",
		"## Verification\nScope: unit tests\n- ´x´", "## Verification\n- Inputs: none\n- ´x´", "## Verification\n´x´\n---",
	} {
		same(t, body, mustParse(t, taskBlock("T", body)).Tasks[0].Checks, []string{"x"})
	}
}

func TestTitles(t *testing.T) {
	for body, want := range map[string]string{
		"# Fix ´C#´  build #": "Fix `C#` build", "### Deep\n#### Scope": "Deep", "Underlined\n===": "Underlined",
		"**Bold**\n## Notes": "Bold", "# **Bold:**": "Bold", "# Verification\ntext": "Verification",
		"## Scope\na\n# Late": "Late", "# Scope: narrow it": "Scope: narrow it", "´´´\n# no\n´´´\n# Yes": "Yes",
	} {
		if got := mustParse(t, "  @@@TASKS \n"+body+"\n\t@@@").Tasks[0].Title; got != want {
			t.Errorf("%q: title %q, want %q", body, got, want)
		}
	}
}

func TestCriteria(t *testing.T) {
	for body, want := range map[string][]string{
		"Intro:\n\n1) [X] a\n   b\n   - c\n\nAfter": {"a b", "c"},
		"a\nb  c":                         {"a", "b c"},
		"[ ] a\n[x] b":                    {"a", "b"},
		"- Setup: takes a minute\n- b":    {"Setup: takes a minute", "b"},
		"### API\n- a\n### Pages\n- b":    {"a", "b"},
		"- [x](link) works\n<!-- - b -->": {"[x](link) works"},
		"- a\n" + taskBlock("T", "## Acceptance Criteria\n- no\n## Setup") + "- b": {"a", "b"},
	} {
		same(t, body, mustParse(t, "## Acceptance Criteria\n"+body).Terms.Criteria, want)
	}
}

func TestResultsLeaveThePlanAlone(t *testing.T) {
	want := mustParse(t, sample)
	for _, added := range []string{
		"## Outcome\n- ´make´ passed", "\nResults\n---\n- ´make´", "# Notes\n- done",
		"## Outcome\n**Verification:** ´make´ passed\n### Acceptance Criteria\n- [x] met",
	} {
		if got := mustParse(t, sample+added); !reflect.DeepEqual(got, want) {
			t.Errorf("%q changed the plan to %+v", added, got)
		}
	}
}

func TestWordingFollowsWords(t *testing.T) {
	const body = "Do aa.\n## Scope\n- bb\n## Inputs\n´´´\ncc\n´´´\n## Hints\ndd\n## Definition of Done\n- ee\n## Verification\n- ´ff´ - gg"
	wording := func(body string) string { return mustParse(t, taskBlock("T", body)).Tasks[0].Wording }
	for word, counts := range map[string]bool{"aa": true, "bb": true, "cc": true, "Hints": true, "dd": true, "gg": true, "ee": false, "ff": false} {
		if changed := wording(body) != wording(strings.Replace(body, word, "zz", 1)); changed != counts {
			t.Errorf("changing %s: wording changed = %v", word, changed)
		}
	}
}

func TestProblems(t *testing.T) {
	needs := func(title, other string) string { return taskBlock(title, "Depends on: "+other) }
	var tooMany strings.Builder
	for i := range core.MaxTasks + 1 {
		tooMany.WriteString(needs(fmt.Sprint(i), fmt.Sprint(i+1)))
	}
	for _, c := range []struct{ text, want string }{
		{"\n@@@task\n# A", "line 2: this task block is not closed"},
		{"@@@task\n# A\n" + taskBlock("B", ""), "line 1: this task block is not closed. Put a line @@@ before line 3"},
		{taskBlock("A", "´´´"), "line 1: this task block is not closed, because the code fence on line 3"},
		{"@@@task\ntext\n## Scope\n@@@", "line 1: this task block has no title"},
		{taskBlock("A b", "") + taskBlock("a  B", ""), `line 6: the title "a B" is repeated from line 2`},
		{needs("A", "Z"), `line 3: task "A" has an unknown dependency: "Z"`},
		{needs("A", "A"), `line 1: the dependencies form a cycle: "A" → "A"`},
		{needs("A", "B") + needs("B", "C") + needs("C", "B"), `line 5: the dependencies form a cycle: "B" → "C" → "B"`},
		{md("## Setup\n´´´sh\nmake\n## Goal"), "line 2: this fence is not closed"},
		{taskBlock(strings.Repeat("a", core.MaxTitleBytes+1), ""), "line 2: the title has 1001 bytes"},
		{tooMany.String(), "line 4001: there are more than 1000 tasks"},
		{strings.Repeat("a", core.MaxTextBytes+1), "line 1: the text has 4194305 bytes"},
		{"a\n\xff", "line 2: this is not UTF-8"},
	} {
		if _, problems := Parse(c.text); len(problems) != 1 || !strings.HasPrefix(problems[0].String(), c.want) {
			t.Errorf("got %v, want %s", problems, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	scoped := func(title, scope string) string { return taskBlock(title, "Verification: ´x´\n## Scope\n"+scope) }
	for _, c := range []struct{ text, want string }{
		{taskBlock("A", ""), `task "A" has no command`},
		{"~~~\n" + taskBlock("A", "") + "~~~", "inside a code fence"},
		{"## Tasks\n- [ ] a", "checkboxes are not tasks"},
		{"## Acceptance Criteria\n- [ ] a", ""},
		{"# Plan\n## Verification Paln\n- ´a´", `line 2: the heading "Verification Paln" names no section`},
		{"## Steup\n- ´a´", `line 1: the heading "Steup" names no section`},
		{taskBlock("A", "Verification: ´x´\n### Depend on:\nB"), `"Depend on" names no section`},
		{"## Steps\n## Set up\n## Notes\n## Verified", ""},
		{"@@@task A\n@@@", "closes no task"},
		{"## Setup\n- ´a´ and ´b´", "only the first code span"},
		{"## Setup\n- ´a\n  b´", "runs over two lines"},
		{"## Goal\n~~~\n## Setup", "fence is not closed"},
		{taskBlock("A", "Verification: ´x´\n´´´sh\na") + taskBlock("B", "´´´sh\nb\n´´´"), "runs on into another task"},
		{scoped("A", "- ´./web/a.go´") + scoped("B", "Edit web/a.go:12."), `"A" and "B" may run together, and both scopes name "web/a.go"`},
		{scoped("A", "go.mod") + scoped("B", "No routes. Only **go.mod**"), `name "go.mod"`},
		{scoped("A", "a.go\n\nDepends on: B") + scoped("B", "Depends on: C") + scoped("C", "a.go"), ""},
		{scoped("A", "a.go") + scoped("B", "- Do not touch ´a.go´\n\nOut of scope:\n- a.go"), ""},
		{scoped("A", "web/, e.g. Node.js, json.Marshal") + scoped("B", "web/, e.g. Node.js, json.Marshal"), ""},
	} {
		got := mustParse(t, c.text).Warnings
		if len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRefusal(t *testing.T) {
	if err := Refusal(nil); err != nil {
		t.Fatal(err)
	}
	err := Refusal(slices.Repeat([]Problem{{7, "bad"}}, 23))
	if text := err.Error(); core.CodeOf(err) != core.Invalid || strings.Count(text, "line 7: bad") != 20 ||
		!strings.Contains(text, "nothing was saved") || !strings.HasSuffix(text, "and 3 more") {
		t.Error(err)
	}
}
