package recovery

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestARunHidesCredentialsAndScrubsTheEnvironment(t *testing.T) {
	r := newRig(t)
	r.Configure("    env: {GH_TOKEN: put-back}\nsandbox: {readable: [~/.kube]}")
	secrets := []string{".ssh/id_ed25519", ".aws/credentials", ".config/gh/hosts.yml", ".netrc", ".git-credentials"}
	for _, name := range append(secrets, ".kube/config", ".vimrc") {
		r.Write(r.Home+"/"+name, "dummy")
	}
	r.Env = append(r.Env, "GITHUB_TOKEN=dummy", "GH_TOKEN=dummy", "ROUTA_TOKEN=dummy", "SSH_AUTH_SOCK="+r.Dir+"/dummy", "MY_SETTING=kept")
	probe := `for f in ` + strings.Join(secrets, " ") + ` .routa/routa.db .routa/config.yaml; do if cat ~/$f >/dev/null; then exit 1; fi; done
cat ~/.kube/config ~/.vimrc
test "$GITHUB_TOKEN$ROUTA_TOKEN$SSH_AUTH_SOCK$MY_SETTING" = kept`
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: probe + "\ntest -z \"$GH_TOKEN\""})
	r.Crafter = func(t *rig.Turn) {
		t.Sh(probe + "\ntest $GH_TOKEN = put-back")
		rig.Implement(t)
	}
	r.Run(0)
}

func TestARunHidesTheRepositorysConfigurationIfItHoldsALogin(t *testing.T) {
	for name, c := range map[string]struct{ script, file string }{
		"a remote's URL":   {"git remote add origin https://me:dummy@example.invalid/app", ".git/config"},
		"a header":         {"git config http.https://example.invalid/.extraHeader 'AUTHORIZATION: basic dummy'", ".git/config"},
		"an included file": {"git config -f ../login http.extraheader dummy; git config include.path ../../login", "../login"},
		"a submodule's":    {"mkdir -p .git/modules/lib/a; git config -f .git/modules/lib/a/config http.extraheader dummy", ".git/modules/lib/a/config"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			repo := r.Sh(c.script + "; grep -q dummy " + c.file + "; pwd")
			r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: fmt.Sprintf("cd %s; cat README.md .git/HEAD; ! cat %s", repo, c.file)})
			r.Run(0)
		})
	}
}

func TestAnAgentSignalsOnlyItsOwnProcesses(t *testing.T) {
	if !scopesSignals() {
		t.Skip("this kernel cannot confine signals")
	}
	r := newRig(t)
	bystander := r.Launch(exec.Command("sleep", "600"))
	r.Crafter = func(turn *rig.Turn) {
		turn.Sh("sleep 600 & kill $!")
		_, signalled := turn.TrySh(fmt.Sprint("kill -0 ", bystander.Cmd.Process.Pid))
		rig.Equal(t, "it may signal another's process", signalled, false)
		rig.Implement(turn)
	}
	r.Run(0)
}

func TestADeniedPathIsExplainedWithItsSetting(t *testing.T) {
	r := newRig(t)
	r.Write(r.Home+"/.aws/config", "dummy")
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: "cat ~/.aws/config"})
	r.Crafter = func(t *rig.Turn) {
		output, _ := t.TrySh("touch ~/.toolrc")
		t.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": "1", "title": "touch", "status": "failed", "rawOutput": output})
		rig.Implement(t)
	}
	rig.Contains(t, r.Run(3).Stderr, r.Home+"/.toolrc", "sandbox.writable", r.Home+"/.aws/config", "sandbox.readable")
}

func TestNoSandboxLetsAgentsActButNoCoordinatorEdit(t *testing.T) {
	r := newRig(t)
	r.Env = append(r.Env, "GITHUB_TOKEN=dummy")
	r.Coordinator = func(turn *rig.Turn) {
		rig.Equal(t, "a coordinator may edit or run", turn.Permitted("edit", "Write") || turn.Permitted("execute", "Shell"), false)
		rig.Coordinate(turn)
	}
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "a crafter may run", turn.Permitted("execute", "Shell"), true)
		turn.Sh(`echo "[$GITHUB_TOKEN]" > ~/outside`)
		rig.Implement(turn)
	}
	r.Run(0, "--no-sandbox")
	rig.Equal(t, "the file outside", r.Sh("cat ~/outside"), "[]")
}

func TestAMachineWithoutASandboxRefusesAnUnattendedRun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can hide its sandbox")
	}
	r := newRig(t)
	routa := func(exitCode int, args ...string) rig.Result {
		return r.Launch(withoutLandlock(r, args...)).Wait(exitCode)
	}
	rig.Contains(t, routa(1, "-p", "Build", "--yes").Stderr, "no sandbox", "--no-sandbox")
	rig.Equal(t, "branches", r.Sh("git branch --list 'routa*'"), "")
	rig.Contains(t, routa(1, "doctor").Stdout, "FAILED", "Landlock")

	r.Routa(3, "-p", "Build")
	rig.Contains(t, routa(1, "approve").Stderr, "--no-sandbox")
	rig.Equal(t, "coordinator turns", len(r.Turns("ROUTA")), 1)
	routa(0, "resume", "--no-sandbox")
	routa(0, "demo")
}

func TestDoctorTestsEachAgentWithoutAPrompt(t *testing.T) {
	r := newRig(t)
	rig.Contains(t, r.Routa(0, "doctor").Stdout, "git", "sandbox", "puppet", "reaches Routa's tools", "not installed")

	r.Configure("  broken:\n    command: [sh, -c, 'echo too old $((1+1)) >&2']")
	type check struct {
		Name, Detail string
		OK           bool
	}
	checks := map[string]check{}
	for _, c := range rig.Decode[struct{ Checks []check }](r.Routa(1, "doctor", "--json").Stdout).Checks {
		checks[c.Name] = c
	}
	rig.Equal(t, "git, puppet, broken", []bool{checks["git"].OK, checks["puppet"].OK, checks["broken"].OK}, "[true true false]")
	rig.Contains(t, checks["broken"].Detail, "too old 2")
	rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 0)
	requireNoAgents(r)

	r.Configure("roles: {GATE: {provider: codex}}")
	rig.Contains(t, r.Routa(1, "doctor").Stdout, "roles.GATE", "codex is not installed")

	r.Configure("limit: {}")
	rig.Contains(t, r.Routa(1, "doctor").Stdout, "config.yaml", "limit")
}

const withoutLandlockArgument = "routa-without-landlock"

func withoutLandlock(r *rig.Rig, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		r.Fatal(err)
	}
	command := r.Command(args...)
	command.Path, command.Args = self, append([]string{self, withoutLandlockArgument}, command.Args...)
	return command
}
