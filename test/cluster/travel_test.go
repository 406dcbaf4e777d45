package cluster

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"routa/test/rig"
)

func TestARunThatCannotTravelStaysAndPushesNothing(t *testing.T) {
	t.Parallel()
	const commitAndPush = " && git add . && git commit -qm More && git push -q origin main"
	for why, script := range map[string]string{
		"it has no remote":                    "git remote remove origin",
		"its base commit is not pushed yet":   "git commit -q --allow-empty -m Private",
		"it copies files that are not in git": "mkdir .routa && echo 'copy: [.env]' > .routa/config.yaml",
		"it has submodules":                   "touch .gitmodules" + commitAndPush,
		"it uses Git LFS":                     "echo '*.bin filter=lfs' > .gitattributes" + commitAndPush,
	} {
		t.Run(why, func(t *testing.T) {
			c := shared(t)
			c.Sh(script)
			run := c.server("server").startHere()
			rig.Contains(t, run.Run.Reason, "on the machine that has "+c.Repo+", since "+why)
			rig.Equal(t, "the remote's refs", c.atRemote("for-each-ref --format='%(refname)'"), "refs/heads/main")
		})
	}
}

func TestARunThatStaysIsTakenOnlyWhereItsRepositoryIs(t *testing.T) {
	c := shared(t)
	c.Sh("git commit -q --allow-empty -m Private")
	s := c.server("server")
	run := s.startHere()
	c.Sh("mv .git ../own && git init -q --template=") // as on a machine with another repository at that path
	c.worker("worker", 1).AwaitOutput("is not on this machine")

	c.Sh("mv .git ../other && mv ../own .git")
	rig.Equal(t, "the work", c.Sh("git show "+s.await(run, "COMPLETED").Run.Branch+":alpha.txt"), "done")
	rig.Equal(t, "the remote's refs", c.atRemote("for-each-ref --format='%(refname)'"), "refs/heads/main")
}

func TestLargeFilesThatWouldStayBehindDoNotLand(t *testing.T) {
	c := shared(t)
	if _, err := exec.LookPath("git-lfs"); err != nil {
		rig.Missing(t, "git-lfs is not installed")
	}
	c.Crafter = func(t *rig.Turn) {
		if t.Number == 1 {
			t.Sh("git lfs install --local --skip-repo && git lfs track alpha.txt")
		} else {
			rig.Contains(c, t.Prompt, "cannot push Git LFS files")
			t.Sh("git rm -qf .gitattributes alpha.txt && rm -r .git/lfs")
		}
		rig.Implement(t)
	}
	s := c.server("server")
	c.worker("worker", 1)
	rig.Equal(t, "the file", c.atRemote("show "+s.await(s.startHere(), "COMPLETED").Run.Branch+":alpha.txt"), "done")
}

func TestOnlyAQueueOnPostgresPushes(t *testing.T) {
	c := shared(t)
	c.Run(0)

	c.Env = append(c.Env, "ROUTA_DB_DRIVER=sqlite", "ROUTA_DB_PATH="+c.Dir+"/routa.db")
	s := c.server("server")
	c.worker("worker", 1)
	run := s.await(s.startHere(), "COMPLETED")
	s.refuses("/workspaces/"+run.Run.WorkspaceID+"/codebases", rig.Object{"sourceUrl": c.Remote}, "only on Postgres")
	rig.Equal(t, "the remote's refs", c.atRemote("for-each-ref --format='%(refname)'"), "refs/heads/main")
}

func TestALoneServerNeedsNoAccessToTheRemote(t *testing.T) {
	c := shared(t)
	c.Sh("git remote set-url origin " + c.Dir + "/missing.git")
	s := c.hostingServer("server", 1, "puppet")
	rig.Equal(t, "the work", c.Sh("git show "+s.await(s.startHere(), "COMPLETED").Run.Branch+":alpha.txt"), "done")
}

func TestCredentialsInARemotesURLWorkAndStayHidden(t *testing.T) {
	const secret, password = "s3cret", "s3cret/p@ss word"
	c := shared(t)
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: append([]string{"GIT_PROJECT_ROOT=" + c.Dir, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=robot"}, c.Env[:3]...)}
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name, given, _ := r.BasicAuth(); name != "robot" || given != password {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	withLogin := func(password string) string {
		return strings.Replace(host.URL, "//", "//"+url.UserPassword("robot", password).String()+"@", 1) + "/remote.git"
	}
	seen := make(chan string, 2)
	c.Crafter = func(t *rig.Turn) {
		seen <- t.Prompt + t.Sh("env; git config --list; cat $(cat .git/objects/info/alternates)/../config")
		rig.Implement(t)
	}

	s, w := c.server("server"), c.worker("worker", 2)
	c.Sh("git remote set-url origin '" + withLogin(password) + "'")
	var shown string
	for _, codebase := range []rig.Object{{"sourceUrl": withLogin(password)}, {"repoPath": c.Repo}} {
		workspace := s.workspace(codebase)
		run := s.await(s.start(goal(workspace)), "COMPLETED")
		rig.Equal(t, "the work", c.atRemote("show "+run.Run.Branch+":alpha.txt"), "done")
		codebases := "/workspaces/" + workspace + "/codebases"
		shown += <-seen + s.call("GET", codebases, nil) + s.call("GET", "/runs/"+run.Run.ID, nil) + s.call("GET", "/runs/"+run.Run.ID+"/report", nil) +
			c.Routa(0, "logs", run.Run.ID, "--json").Stdout + c.Routa(0, "workspace", "get", workspace).Stdout +
			s.refuses(codebases, rig.Object{"sourceUrl": withLogin(secret + "-but-wrong")}, "Cannot reach the remote") +
			s.refuses(codebases, rig.Object{"repoPath": withLogin(password)}, "sourceUrl")
	}
	s.refuses("/workspaces/"+s.workspace(rig.Object{"sourceUrl": c.Remote})+"/codebases", rig.Object{"sourceUrl": host.URL + "/remote.git"}, "Cannot reach the remote")
	w.stop()
	shown += s.Output() + w.Output() + c.Sh("grep -rl "+secret+" "+s.Home+" "+w.Home+" | sed 's/^/"+secret+" in /'")
	rig.Contains(t, shown, `"sourceUrl":"`+host.URL+`/remote.git"`)
	if at := strings.Index(shown, secret); at >= 0 {
		t.Errorf("the password shows in: %s", shown[max(at-200, 0):min(at+200, len(shown))])
	}
}
