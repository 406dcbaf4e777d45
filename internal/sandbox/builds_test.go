package sandbox

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Each build is offline, starts with no cache, and has its tool's credentials hidden.
var builds = []struct {
	tool, locate, script string
	files                map[string]string
}{
	{
		tool: "go", locate: `echo "$(go env GOROOT)/bin"`,
		script: `export GOFLAGS=-modcacherw GOPROXY=off GOTOOLCHAIN=local; go run . && touch "$(go env GOMODCACHE)/probe"`,
		files:  map[string]string{"go.mod": "module app\n", "main.go": `package main; func main() { println("built") }`},
	},
	{
		tool: "npm", locate: `npm -v > /dev/null && dirname "$(node -p process.execPath)"`,
		script: `export npm_config_offline=true npm_config_update_notifier=false
			npm pack ./dep && npm install --no-audit dep-1.0.0.tgz && node -p 'require("dep")' && test -d ~/.npm/_cacache`,
		files: map[string]string{
			"package.json": "{}", "dep/package.json": `{"name": "dep", "version": "1.0.0"}`, "dep/index.js": `module.exports = "built"`,
		},
	},
	{
		tool: "pip", locate: `python3 -c 'import ensurepip, os, sys; print(os.path.dirname(sys.executable))'`,
		script: `python3 -m venv env && env/bin/pip install --no-index --disable-pip-version-check ./dep && env/bin/python -c 'import dep'`,
		files: map[string]string{
			"dep/pyproject.toml": "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n",
			"dep/backend.py": `import zipfile
def build_wheel(folder, config_settings=None, metadata_directory=None):
    name = "dep-1-py3-none-any.whl"
    with zipfile.ZipFile(folder + "/" + name, "w") as wheel:
        wheel.writestr("dep.py", "print('built')")
        wheel.writestr("dep-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: dep\nVersion: 1\n")
        wheel.writestr("dep-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("dep-1.dist-info/RECORD", "")
    return name
`,
		},
	},
	{
		tool: "cargo", locate: `cargo -V > /dev/null && root=$(rustc --print sysroot) && echo "$root/bin"`,
		// A git dependency on a local folder fills the cache as a download would.
		script: `git init -q dep && git -C dep add . && git -C dep -c user.name=t -c user.email=t@localhost commit -qm dep
			echo "dep = { git = 'file://$(echo "$PWD" | sed 's/ /%20/g')/dep' }" >> Cargo.toml
			cargo fetch && cargo run --offline && test -d ~/.cargo/git/db`,
		files: map[string]string{
			"Cargo.toml":     "[package]\nname = 'app'\nversion = '1.0.0'\nedition = '2021'\n[dependencies]\n",
			"src/main.rs":    `fn main() { println!("{}", dep::WORD) }`,
			"dep/Cargo.toml": "[package]\nname = 'dep'\nversion = '1.0.0'\nedition = '2021'\n",
			"dep/src/lib.rs": `pub const WORD: &str = "built";`,
		},
	},
}

func TestBuildsWorkInside(t *testing.T) {
	for _, build := range builds {
		t.Run(build.tool, func(t *testing.T) {
			// Version managers find the real program through the real home folder.
			bin, err := exec.Command("sh", "-c", build.locate).Output()
			if err != nil {
				t.Skipf("%s is not installed: %v", build.tool, err)
			}
			w := newWorld(t, ".netrc", ".pypirc", ".cargo/credentials.toml", ".git-credentials")
			t.Setenv("PATH", strings.TrimSpace(string(bin))+":"+os.Getenv("PATH"))
			w.write(".npmrc", "//localhost/:_authToken=secret\n")
			for name, content := range build.files {
				w.write(filepath.Join(".routa/checkouts/a", name), content)
			}
			var output bytes.Buffer
			command := w.shell(build.script)
			command.Stdout, command.Stderr = &output, &output
			process := w.start(w.box(), command)
			<-process.Done()
			if text := output.String(); process.ExitCode() != 0 || !strings.Contains(text, "built\n") || strings.Contains(text, "denied") {
				t.Errorf("exit code %d:\n%s", process.ExitCode(), text)
			}
		})
	}
}
