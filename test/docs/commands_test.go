package docs

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"routa/internal/core"
	"routa/internal/store/storetest"
	"routa/test/rig"
)

// notRun matches the lines that this test only parses.
var notRun = regexp.MustCompile(`^(` + strings.Join([]string{
	`go (test|install|generate|-C) |go run \./test/|scripts/|\.ci/|\w+=\S+ (scripts/|go )`, // building and testing
	`sha256sum |tar |mkdir -p ~/\.local|git clone REPOSITORY_URL`,                          // test/release runs these
	`npm |claude |codex |createuser |caddy |docker |cd deploy`,                             // other people's programs
	`export GITHUB_|.*acme/billing|routa approve \$RUN && routa pr`,                        // test/github has a stand-in for GitHub
}, "|") + `)`)

// step is what a line needs, and what it must give. A line that has none must exit with 0.
type step struct {
	before, after func(*reader)
	exit          int
	shows         string
}

// steps holds, for each page, the steps of the lines that start with a text.
var steps = map[string]map[string]step{
	"README.md": {
		"go run ./cmd/routa demo": {before: replace("go run ./cmd/routa", "routa"), shows: "COMPLETED"},
		"routa -p":                {exit: 3, after: enter("routa approve")}, // a terminal would ask
		"routa diff":              {shows: "alpha.txt"},
		"routa apply":             {after: enter("cat alpha.txt")},
	},
	"docs/getting-started.md": {
		"routa --version":       {shows: core.Version},
		"routa demo":            {shows: "COMPLETED"},
		"routa -p":              {exit: 3, shows: "test -f './alpha.txt'"},
		"routa reply":           {exit: 3},
		"routa report":          {shows: "Every file is there"},
		"routa apply":           {after: enter("cat alpha.txt")},
		"routa server":          {shows: "This link logs one browser in"},
		"routa schedule create": {shows: "09:00"},
	},
	"docs/chat.md": {
		"routa chat 7k2m": {before: nameID("7k2m", `routa -p Build --yes --json`)},
		"printf":          {shows: "alpha.txt"},
	},
	"docs/specialists.md": {
		"routa specialist get": {before: saveExample("markdown", ".routa/specialists/api-reviewer.md"), shows: "Reject a change"},
	},
	"docs/api.md": {
		"TOKEN=":       {before: enter("routa server")},
		"api /runs":    {shows: `"prompt":"Add CSV export"`},
		`api "/events`: {before: replace(`$WS" -N`, `$WS&lastEventId=0" -N`)}, // the plan may be there before curl is
	},
	"docs/server.md":       {"curl": {shows: `"workspaces"`}},
	"docs/integrations.md": {"curl": {shows: "INPUT_REQUIRED"}},
	"docs/automation.md": {
		"routa background create": {after: nameID("ID", "routa background list --json")},
		"routa schedule create":   {after: nameID("ID", "routa schedule list --json")},
		"routa workflow run implement-review": {before: func(u *reader) {
			u.Crafter = func(t *rig.Turn) { t.Sh("date >> CHANGELOG.md"); t.Say("Done") }
			u.Gate = func(t *rig.Turn) { t.Say("Approved"); rig.Approve(t) }
		}},
		"routa workflow validate": {before: saveExample("yaml", "release.yaml")},
		"routa workflow trigger":  {before: replace(" ID", " parallel-review")},
		"routa workflow list": {before: replace("workflow get", "workflow get parallel-review", "workflow create", "workflow create release.yaml",
			"workflow update", "workflow update release release.yaml", "workflow delete", "workflow delete release")},
	},
	"docs/deployment.md": {
		"export ROUTA_DB_DRIVER": {before: func(u *reader) {
			u.Sh("git clone -q --bare . ../remote.git && git remote add origin ../remote.git && git push -q origin HEAD:refs/routa/RUN/tip")
			replace("postgres://routa:PASSWORD@db.example.com/routa?sslmode=verify-full", storetest.Postgres(u.TB),
				"git@git.example.com:team/shop.git", "file://"+u.Dir+"/remote.git", "shop.git", "remote.git")(u)
		}},
		"routa workspace create": {after: nameID("ID", "routa workspace list --json")},
		"git ls-remote":          {shows: "[deleted]"},
		"pg_restore": {before: func(u *reader) {
			u.stopDaemons()
			replace("EMPTY", storetest.Postgres(u.TB))(u)
			enter("export DATABASE_URL='EMPTY'")(u)
		}, after: enter("routa workspace get ID")},
	},
}

func TestThePagesCommandsWork(t *testing.T) {
	t.Parallel()
	for _, p := range manual(t) {
		lines := slices.DeleteFunc(p.lines(t), notRun.MatchString)
		if len(lines)+len(steps[p.name]) == 0 {
			continue
		}
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			u, unused := newReader(rig.New(t), p), maps.Clone(steps[p.name])
			for _, line := range lines {
				var s step
				for start := range unused {
					if strings.HasPrefix(line, start) {
						s = unused[start]
						delete(unused, start)
					}
				}
				u.follow(line, s)
			}
			u.stopDaemons()
			for start := range unused {
				t.Errorf("no line starts with %q any more. Change its step", start)
			}
		})
	}
}

func (u *reader) follow(line string, s step) {
	if s.before != nil {
		s.before(u)
	}
	output, exitCode := u.enter(line)
	if exitCode != s.exit || !strings.Contains(output, s.shows) {
		u.Fatalf("%s\nshould exit with %d and show %q. It exited with %d:\n%.4000s", line, s.exit, s.shows, exitCode, output)
	}
	if s.after != nil {
		s.after(u)
	}
}

func enter(line string) func(*reader) { return func(u *reader) { u.follow(line, step{}) } }

// replace takes pairs of what a page makes up, and what stands for it from now on.
func replace(pairs ...string) func(*reader) {
	return func(u *reader) { u.instead = slices.Concat(pairs, u.instead) }
}

// nameID has a placeholder stand for the first id that a line prints.
func nameID(placeholder, line string) func(*reader) {
	return func(u *reader) {
		output, _ := u.enter(line)
		id := regexp.MustCompile(`\{"id":"(\w+)"`).FindStringSubmatch(output)
		if id == nil {
			u.Fatalf("%s printed no id: %s", line, output)
		}
		replace(" "+placeholder, " "+id[1])(u)
	}
}

func saveExample(language, path string) func(*reader) {
	return func(u *reader) { u.Rig.Write(u.Repo+"/"+path, u.page.example(u, language)) }
}

// noGitHub is the address of a server that fails the test if it is called.
func noGitHub(r *rig.Rig) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		message := fmt.Sprintf("a page's command called GitHub: %s. Add its line to notRun", request.URL)
		r.Error(message)
		http.Error(w, message, http.StatusNotFound)
	}))
	r.Cleanup(server.Close)
	return server.URL
}
