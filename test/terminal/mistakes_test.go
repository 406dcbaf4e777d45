package terminal

import (
	"os"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestAMistakeIsAnsweredWithWhatWasMeant(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for typed, want := range map[string]string{
		"stauts":                         "Did you mean: routa status",
		"merge":                          "Did you mean: routa apply",
		"list":                           "Did you mean: routa run list",
		"task lst":                       "Did you mean: routa task list",
		"task frobnicate":                "Use one of: cancel, create, delete",
		"Add csv export":                 `To start a run: routa -p "Add csv export"`,
		"run hello":                      `To start a run: routa -p "hello"`,
		"-p Add csv":                     "Put the whole goal in quotes",
		"-p --yes":                       `routa -p "your goal" --yes`,
		"-p --yes goal":                  `routa -p "your goal" --yes`,
		"-provider=puppet":               "two dashes: --provider",
		"-parallel 2":                    "two dashes: --parallel",
		"-spec plan.md":                  "Did you mean: --spec",
		"-p goal --parallle 2":           "Did you mean: --parallel",
		"schedule create --specialist x": "Did you mean: --agent-id",
		"spec check":                     "missing. The form is: routa spec check FILE",
		"reply use commas please":        "needs quotes",
	} {
		rig.Contains(t, r.Routa(2, strings.Fields(typed)...).Stderr, want)
	}
	rig.Contains(t, r.Routa(1, "reply", "use", "commas").Stderr, "put the whole text in quotes")
	rig.Contains(t, r.Routa(0, "spec", "check", os.DevNull).Stdout, "has no task")
	rig.Equal(t, "runs", r.Routa(0, "run", "list", "--json").Stdout, "{\"runs\":[]}\n")
}

func TestHelpShowsASwitchWithoutAValue(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, args := range [][]string{{"--help"}, {"apply", "--help"}, {"help", "apply"}} {
		if help := r.Routa(0, args...).Stdout; !strings.Contains(help, "--json  ") || strings.Contains(help, "true|false") {
			t.Errorf("routa %s:\n%s", args, help)
		}
	}
}

func TestDoctorNamesTheRepositorysBadFiles(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Routa(0, "doctor")
	r.Sh("mkdir -p .routa/specialists && echo 'steup: [make]' > .routa/config.yaml && echo 'role: reviewer' > .routa/specialists/a.yaml")
	rig.Contains(t, r.Routa(1, "doctor").Stdout, "config.yaml: line 1: steup is an unknown key", "a.yaml: line 1: role must be one of")
}

func TestOutsideARepositoryTheWayToOtherRunsIsShown(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, args := range [][]string{{"diff"}, {"run", "list"}} {
		command := r.Command(args...)
		command.Dir = r.Home
		rig.Contains(t, r.Launch(command).Wait(1).Stderr, "not a git repository", "routa run list --all")
	}
}

func TestAFailedSetupIsNotAlsoShownAsTheAgentsError(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"}) + "\n## Setup\n- `exit 7`\n"
	shown := r.Routa(3, "-p", "goal", "--yes").Stdout
	if !strings.Contains(shown, "alpha: BLOCKED\n  Setup failed") || strings.Contains(shown, "Error:") {
		t.Error(shown)
	}
}
