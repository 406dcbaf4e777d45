//go:build release

// Package release installs the source in the two ways that the manual gives, and uses it.
// It builds everything anew, so it is behind a build tag.
package release

import (
	"debug/elf"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"routa/internal/core"
	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// sh runs a script in a folder, with this machine's Go and its caches.
func sh(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	command := exec.Command("bash", "-euc", script)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

// clone returns a folder that holds, as routa, a clone of the source with its uncommitted changes.
func clone(t *testing.T) string {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	sh(t, dir, `git init -q origin
		git --git-dir=origin/.git --work-tree="$SOURCE" add --all
		git -C origin -c user.name=Test -c user.email=test@example.com commit -qm Source
		git clone -q "file://$PWD/origin" routa`, "SOURCE="+repository, "GIT_CONFIG_GLOBAL=/dev/null")
	return dir
}

func TestTheLinuxArchiveWorksElsewhere(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it runs only on Linux")
	}
	source, elsewhere := clone(t), t.TempDir()
	suffix := "_" + core.Version + "_linux_" + runtime.GOARCH
	sh(t, source, `routa/scripts/release "linux/$(go env GOARCH)" && mv routa/dist/* "$TO" && rm -rf routa`, "TO="+elsewhere)

	checked := sh(t, elsewhere, `sha256sum --check --ignore-missing checksums.txt; for archive in *.tar.gz; do tar -xzf "$archive"; done`)
	rig.Contains(t, checked, "routa"+suffix+".tar.gz: OK", "routa-desktop"+suffix+".tar.gz: OK")
	unpacked := elsewhere + "/routa" + suffix
	sh(t, unpacked, "for file in completions/{routa.bash,routa.fish,_routa} LICENSE THIRD_PARTY_LICENSES README.md docs/cli.md; do test -s $file; done")
	sh(t, elsewhere, "test -x routa-desktop"+suffix+"/routa-desktop")

	program, err := elf.Open(unpacked + "/routa")
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	rig.Equal(t, "it is static", program.Section(".interp") == nil, true)
	use(t, unpacked+"/routa")
}

func TestAnInstallFromGitWorks(t *testing.T) {
	source, bin := clone(t), t.TempDir()
	sh(t, source, "go -C routa install ./cmd/routa && rm -rf routa", "GOBIN="+bin)
	use(t, bin+"/routa")
}

// use is a newcomer's first minutes, with an empty home: the demo, and then its run in the web app.
func use(t *testing.T, binary string) {
	r := rig.New(t)
	r.Binary = binary
	r.Sh(`rm -r "$HOME" && mkdir "$HOME"`)
	rig.Equal(t, "the version", strings.TrimSpace(r.Routa(0, "--version").Stdout), "routa version "+core.Version)
	run := r.Routa(0, "demo", "--json").Run
	rig.Equal(t, "the demo", run.Status, "COMPLETED")

	r.Start("server", "--port", "0").AwaitOutput("Routa is serving at")
	link := rig.Decode[struct{ URL string }](r.Routa(0, "open", "--json").Stdout).URL
	server, _, _ := strings.Cut(link, "/login")
	jar, _ := cookiejar.New(nil) // it has no options to refuse
	get := func(url string) string {
		response, err := (&http.Client{Jar: jar}).Get(url)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK || len(body) == 0 {
			t.Fatalf("%s: %s, %v", url, response.Status, err)
		}
		return string(body)
	}
	get(link)
	page := get(server + "/runs/" + run.ID + "/plan")
	rig.Contains(t, page, "Add CSV export")
	assets := regexp.MustCompile(`"(/static/[^"]+)"`).FindAllStringSubmatch(page, -1)
	rig.Equal(t, "the page has a style sheet and a script", len(assets) >= 2, true)
	for _, asset := range assets {
		get(server + asset[1])
	}
}
