package records

import (
	"regexp"
	"strings"
	"testing"

	"routa/internal/core"
	"routa/test/rig"
)

func TestTasks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rig.Equal(t, "no tasks", r.Routa(0, "task", "list", "--json").Stdout, "{\"tasks\":[]}\n")
	first := ask(r, "task", "create", "--title", "Red \x1b[31m", "--objective", "o", "--acceptance-criteria", "a, b", "--acceptance-criteria", "c").Task
	rig.Equal(t, "criteria", strings.Join(first.Criteria, "|"), "a, b|c")
	second := ask(r, "task", "create", "--title", "Second", "--objective", "o", "--dependencies", first.ID).Task
	rig.Contains(t, r.Routa(0, "task", "list").Stdout, first.ID+"  PENDING  -    Red ␛[31m")
	rig.Contains(t, r.Routa(0, "task", "get", "--id", second.ID).Stdout, "Depends on    "+first.ID)

	page := ask(r, "task", "list", "--limit", "1")
	rig.Equal(t, "second page", ask(r, "task", "list", "--cursor", page.NextCursor).Tasks[0].ID, second.ID)
	ask(r, "task", "update", first.ID, "--status", "completed")
	rig.Equal(t, "ready", ask(r, "task", "list", "--ready").Tasks[0].ID, second.ID)
	rig.Contains(t, r.Routa(0, "__complete", "task", "get", second.ID[:8]).Stdout, second.ID+"\tSecond")

	refused(r, 2, "objective", "task", "create", "--title", "t")
	refused(r, 2, "give the id", "task", "get")
	refused(r, 2, "once", "task", "get", first.ID, "--id", second.ID)
	refused(r, 1, "status must be one of", "task", "list", "--status", "done")
	ask(r, "task", "delete", second.ID)
	refused(r, 1, "routa task list", "task", "get", second.ID)
}

func TestWorkspaces(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Routa(0, "__complete", "task", "get", "")
	rig.Equal(t, "workspaces after Tab", len(ask(r, "workspace", "list").Workspaces), 0)
	own := ask(r, "workspace", "get")
	rig.Equal(t, "its codebase", own.Codebases[0].RepoPath, r.Repo)

	other := ask(r, "workspace", "create", "Other").Workspace.ID
	r.Sh("git init -q --template= ../api")
	refused(r, 1, "not a git repository", "workspace", "add-codebase", other, r.Home)
	ask(r, "workspace", "add-codebase", other, "../api")
	both := ask(r, "workspace", "add-codebase", other, ".", "--default").Codebases
	rig.Equal(t, "defaults", []bool{both[0].IsDefault, both[1].IsDefault}, "[false true]")
	rig.Equal(t, "the default that is left", ask(r, "workspace", "remove-codebase", other, both[1].ID).Codebases[0].IsDefault, true)

	ask(r, "task", "create", "--title", "t", "--objective", "o", "--workspace-id", other)
	rig.Equal(t, "tasks here", len(ask(r, "task", "list").Tasks), 0)
	refused(r, 1, "routa workspace list", "task", "list", "--workspace-id", "none")
	rig.Equal(t, "title", ask(r, "workspace", "rename", "Mine").Workspace.Title, "Mine")

	ask(r, "workspace", "archive")
	refused(r, 1, "routa workspace unarchive "+own.Workspace.ID, "-p", "goal")
	rig.Equal(t, "status", ask(r, "workspace", "unarchive", own.Workspace.ID).Workspace.Status, "active")

	r.Routa(3, "-p", "goal")
	refused(r, 1, "routa gc", "workspace", "delete", own.Workspace.ID)
	r.Routa(0, "gc")
	refs := r.Sh("git for-each-ref; git status --short")
	ask(r, "workspace", "delete", own.Workspace.ID)
	rig.Equal(t, "the repository", r.Sh("git for-each-ref; git status --short"), refs)
	rig.Equal(t, "runs", len(ask(r, "run", "list", "--all").Runs), 0)
}

func TestNotes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	ask(r, "note", "create", "style", "--title", "Style", "--content", "Tabs")
	refused(r, 1, "exists already", "note", "create", "--id", "style", "--title", "Again")
	refused(r, 2, "give the text", "note", "put", "style")
	command := r.Command("note", "append", "--id", "style", "-")
	command.Stdin = strings.NewReader("not \x1b spaces")
	r.Launch(command).Wait(0)
	rig.Equal(t, "text", r.Routa(0, "note", "get", "style").Stdout, "Tabs\n\nnot \x1b spaces")
	rig.Contains(t, r.Routa(0, "note", "list").Stdout, "style  general")
	ask(r, "note", "delete", "style")
	refused(r, 1, "routa note list", "note", "get", "style")
}

func TestTokensAreKeptOnlyAsHashes(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	secret := strings.TrimSpace(r.Routa(0, "token").Stdout)
	named := ask(r, "token", "--name", "ci")
	if len(secret) < 26 || secret == named.Token {
		t.Errorf("tokens %q and %q", secret, named.Token)
	}
	rig.Equal(t, "files with the secret", r.Sh("grep -rl "+secret+" "+r.RoutaHome+" || true"), "")
	rig.Contains(t, r.Routa(0, "token", "list").Stdout, named.ID, "ci")
	ask(r, "token", "revoke", named.ID)
	refused(r, 1, "routa token list", "token", "revoke", named.ID)
}

func TestEveryCommandHasAnExample(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, noun := range []string{"agent", "task", "note", "workspace", "specialist", "provider", "run", "token"} {
		_, listing, _ := strings.Cut(r.Routa(0, noun, "--help").Stdout, "Available Commands:")
		verbs := regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) `).FindAllStringSubmatch(listing, -1)
		if len(verbs) == 0 {
			t.Errorf("routa %s lists no command", noun)
		}
		for _, verb := range verbs {
			_, examples, _ := strings.Cut(r.Routa(0, noun, verb[1], "--help").Stdout, "Examples:")
			rig.Contains(t, examples, "routa "+noun+" "+verb[1])
		}
	}
}

func TestTheVersionIsPrintedAsTextOrJSON(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, asked := range []string{"version", "--version", "-v"} {
		rig.Equal(t, asked, r.Routa(0, asked).Stdout, "routa version "+core.Version+"\n")
		rig.Equal(t, asked+" --json", r.Routa(0, asked, "--json").Stdout, `{"version":"`+core.Version+"\"}\n")
	}
}
