package flow

import (
	"strings"
	"testing"

	"routa/test/rig"
)

func TestBadInputGetsOneClearErrorAndChangesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Dir+"/cycle.md", rig.Spec(rig.Task{Title: "a", After: []string{"b"}}, rig.Task{Title: "b", After: []string{"a"}}))
	r.Write(r.Dir+"/empty.md", "# Only words\n")
	refused := func(exitCode int, args []string, parts ...string) {
		t.Helper()
		result := r.Routa(exitCode, args...)
		rig.Contains(t, result.Stderr, parts...)
		rig.Equal(t, "errors", strings.Count(result.Stderr, "routa: "), 1)
	}
	run := []string{"-p", "Build it"}

	refused(2, []string{"-p", " "}, "needs a goal")
	refused(2, []string{"-p", "Add", "export"}, "quotes")
	refused(2, []string{"aprove"}, "routa approve")
	refused(2, []string{"reply"}, "--help")
	refused(2, append(run, "--parallel", "0"), "at least 1")
	refused(2, append(run, "--budget", "-1"), "--budget")
	refused(1, append(run, "--base", "--all"), "not a commit")
	refused(1, append(run, "--provider", "nobody"), "nobody", "puppet")
	refused(1, append(run, "--provider", "gemini"), "npm install")
	refused(1, append(run, "--specialist", "gate"), "cannot lead")
	refused(1, append(run, "--spec", r.Dir+"/cycle.md"), "line ", "cycle")
	refused(1, append(run, "--spec", r.Dir+"/empty.md"), "@@@task")
	refused(1, []string{"status"}, "no run yet")
	refused(1, []string{"diff", "nothing"}, "routa run list")

	r.Write(r.Repo+"/.routa/config.yaml", "setup: [make]\nsandbox: {writable: [/]}\n")
	refused(1, run, "config.yaml", "2", "sandbox")
	r.Sh("rm -r .routa")
	r.Configure("limits:\n  workers: 2")
	refused(1, run, "config.yaml", "6", "workers")
	r.Configure("roles: {GATE: {provider: codex}}")
	refused(1, run, "codex", "npm install")
	r.Write(r.RoutaHome+"/config.yaml", "")
	refused(1, run, "npm install", "routa demo")

	rig.Equal(t, "refs", r.Sh("git for-each-ref --format='%(refname)'"), "refs/heads/main")
	rig.Contains(t, r.Routa(0, "run", "list", "--json").Stdout, `"runs":[]`)
	r.Repo = r.Home
	refused(1, run, "git init")
}

func TestSpecCheck(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write(r.Dir+"/good.md", rig.Spec(rig.Task{Title: "a", Check: "true"}, rig.Task{Title: "b", Check: "no-such-tool", After: []string{"A"}}))
	checked := rig.Decode[map[string]any](r.Routa(0, "spec", "check", r.Dir+"/good.md", "--json").Stdout)
	rig.Equal(t, "tasks", checked["tasks"], "[map[checks:[true] dependsOn:[] manualSteps:[] title:a] map[checks:[no-such-tool] dependsOn:[a] manualSteps:[] title:b]]")
	rig.Equal(t, "criteria", checked["acceptanceCriteria"], "[Every file is there]")
	rig.Contains(t, checked["warnings"].([]any)[0].(string), "no-such-tool")

	r.Write(r.Dir+"/bad.md", "\n@@@task\n# Open\n")
	rig.Contains(t, r.Routa(1, "spec", "check", r.Dir+"/bad.md", "--json").Stdout, `"errors":["line 2`)
}
