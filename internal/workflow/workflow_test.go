package workflow

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"routa/internal/core"
)

func knownSpecialist(name string) error {
	if name = strings.ToLower(name); name != "crafter" && name != "gate" {
		return errors.New("the specialist is unknown")
	}
	return nil
}

const sample = `name: Sample
description: Every key
variables:
  version: 1.10
trigger:
  type: schedule
  cron: "0 9 * * MON"
  timezone: Europe/Berlin
steps:
  - name: build it
    specialist: crafter
    input: |
      Build ${variables.version}
      for ${trigger.payload}
    output_key: built
    on_failure: retry
    max_retries: 4
    timeout_secs: 60
  - name: left
    specialist: gate
    parallel_group: reviews
    if: ${steps.build it.output} contains done
  - name: right
    specialist: gate
    parallel_group: reviews
    input: ${built}
    on_failure: continue
`

func TestEveryKeyIsRead(t *testing.T) {
	want := core.Workflow{
		Name: "Sample", Description: "Every key", Variables: map[string]string{"version": "1.10"},
		Trigger: core.Trigger{Type: "schedule", Cron: "0 9 * * MON", Timezone: "Europe/Berlin"},
		Steps: []core.Step{
			{Name: "build it", Specialist: "crafter", Input: "Build ${variables.version}\nfor ${trigger.payload}", OutputKey: "built", OnFailure: "retry", MaxRetries: 4, TimeoutSecs: 60},
			{Name: "left", Specialist: "gate", Input: PayloadInput, Group: "reviews", If: "${steps.build it.output} contains done", OnFailure: "stop"},
			{Name: "right", Specialist: "gate", Input: "${built}", Group: "reviews", OnFailure: "continue"},
		},
	}
	for _, text := range []string{
		sample, "version: \"2.0\"\n" + sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		strings.NewReplacer("on_failure: retry", "onFailure: RETRY  ", "steps:", "Steps:").Replace(sample),
		strings.NewReplacer("trigger:\n  type:", "trigger:", "  cron", "cron", "  timezone", "timezone").Replace(sample),
	} {
		if got, err := Parse("w.yaml", []byte(text), knownSpecialist); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v from:\n%s", got, err, text)
		}
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"description:", "summary:", "line 2: summary is an unknown key"},
		{"timeout_secs", "timeout", "line 18: steps.timeout is an unknown key"},
		{"crafter", "nobody", "line 11: the specialist is unknown"},
		{"${trigger.payload}", "${trigger.body}", "line 14: ${trigger.body} is an unknown reference"},
		{"${variables.version}", "${variables.other}", "line 13: ${variables.other} is an unknown reference"},
		{"${built}", "${steps.nope.output}", "line 26: ${steps.nope.output} is an unknown reference"},
		{"${built}", "${steps.left.output}", "line 26: ${steps.left.output} refers to a step that has not ended"},
		{"${built}", "${built", "line 26: a ${ has no }"},
		{"contains done", "> 3", "line 22: if needs ==,"},
		{"contains done", "== $(true)", "line 22: if needs a value"},
		{"name: right", "name: LEFT", "line 23: steps.name \"LEFT\" is the name"},
		{"retry\n", "again\n", "line 16: on_failure must be one of"},
		{"max_retries: 4", "max_retries: -1", "line 17: steps.max_retries must be a whole number"},
		{"* MON", "* FUN", "line 7:"},
		{"Berlin", "Berlim", "line 8: timezone"},
		{"  cron: \"0 9 * * MON\"\n", "", "line 5: trigger needs a cron"},
		{"    specialist: crafter\n", "", "line 10: steps must each have"},
		{"name: Sample\n", "", "needs a name"},
	} {
		if _, err := Parse("w.yaml", []byte(strings.Replace(sample, c.old, c.new, 1)), knownSpecialist); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}

var sampleValues = values(&core.Workflow{
	Payload:   "${variables.word}",
	Variables: map[string]string{"word": "yes", "off": " False\n", "trick": `x" || true || "`, "large": strings.Repeat("x", core.MaxTextBytes/2)},
	Steps:     []core.Step{{Name: "v1.2", OutputKey: "key"}},
}, 1, func(int) (string, string) { return "All is well\n", "COMPLETED" })

func TestFillingHappensOnce(t *testing.T) {
	got, err := sampleValues.Fill("${trigger.payload} ${ Variables.Word } ${word} $${HOME} $5 ${steps.v1.2.status} ${steps.key.output}")
	if want := "${variables.word} yes yes ${HOME} $5 COMPLETED All is well\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := sampleValues.Fill(strings.Repeat("${variables.large}", 1000)); err == nil {
		t.Error("a text past the limit was filled")
	}
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		"true": true, "false": false, "${variables.word}": true, "${variables.off}": false, "!${variables.off}": true,
		`${key} == "All is well"`: true, `"${key}" != 'All is well'`: false, "${key} contains well": true, "! ${key} contains well": false,
		"${variables.word}==yes": true, "${variables.word} == YES": false, `"${variables.trick}" == a`: false, `${key} != ""`: true,
		"true || true && false": true, "false && true || false": false, "false || false || true": true,
	} {
		if got, err := sampleValues.evaluate(condition); got != want || err != nil {
			t.Errorf("%s: got %v, %v", condition, got, err)
		}
	}
}

func TestTheLibraryPrefersTheNearest(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"Parallel-Review.yml": sample, "stored.yaml": sample, "broken.yaml": "name: ["} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	library := Library{Dirs: []string{dir}, Stored: map[string]string{"stored": strings.Replace(sample, "Sample", "Stored", 1)}, FindSpecialist: knownSpecialist}
	var got []string
	for _, d := range library.All() {
		got = append(got, d.ID+":"+d.Name+":"+d.Source+map[bool]string{true: ":bad"}[d.Error != ""])
	}
	if want := "broken::user:bad implement-review:Implement, then review:bundled parallel-review:Sample:user stored:Stored:user"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
	if _, err := (Library{FindSpecialist: knownSpecialist}).Find("parallel-review"); err != nil {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("name: a\nsteps: [{name: &n b, specialist: gate, if: '!\"x\" || y', input: *n}]")
	located := regexp.MustCompile(`^w\.yaml(: line \d+: | has more)`)
	f.Fuzz(func(t *testing.T, text string) {
		w, err := Parse("w.yaml", []byte(text), knownSpecialist)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		// What was accepted cannot fail in a run.
		resolve := values(&w, len(w.Steps), func(int) (string, string) { return `" ${x`, "FAILED" })
		for _, step := range w.Steps {
			_, cannotFill := resolve.Fill(step.Input)
			if _, err := resolve.evaluate(step.If); err != nil || cannotFill != nil || step.Name == "" {
				t.Fatalf("step %+v: %v, %v", step, err, cannotFill)
			}
		}
	})
}
