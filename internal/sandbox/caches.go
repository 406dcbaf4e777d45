package sandbox

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// cache is a place outside the project that a build tool writes to.
type cache struct {
	path string
	tool string // empty for a cache that many share
	file bool
}

// buildCaches leaves out the tools' settings and installed programs. It need
// not name the caches that lie in the user's cache folder.
func buildCaches(home string) (caches []cache) {
	add := func(tool string, paths ...string) {
		for _, path := range paths {
			if filepath.IsAbs(path) {
				caches = append(caches, cache{path: path, tool: tool})
			}
		}
	}
	add("", envPath(home+"/.cache", "XDG_CACHE_HOME"))
	pnpm := envPath(home+"/.local/share", "XDG_DATA_HOME") + "/pnpm"
	if runtime.GOOS == "darwin" {
		add("", home+"/Library/Caches")
		pnpm = home + "/Library/pnpm"
	}

	goEnv := goSettings()
	goPath, _, _ := strings.Cut(cmp.Or(goEnv("GOPATH"), home+"/go"), ":")
	add("go", goEnv("GOCACHE"), goEnv("GOTMPDIR"), cmp.Or(goEnv("GOMODCACHE"), goPath+"/pkg/mod"), goPath+"/pkg/sumdb")

	add("npm", envPath(home+"/.npm", "npm_config_cache", "NPM_CONFIG_CACHE"))
	add("pnpm", envPath(envPath(pnpm, "PNPM_HOME")+"/store", "pnpm_config_store_dir", "npm_config_store_dir"))
	add("yarn", envPath("", "YARN_CACHE_FOLDER"), envPath(home+"/.yarn/berry", "YARN_GLOBAL_FOLDER"))
	add("bun", envPath(envPath(home+"/.bun", "BUN_INSTALL")+"/install/cache", "BUN_INSTALL_CACHE_DIR"))
	add("python3", envPath("", "PIP_CACHE_DIR"))
	add("uv", envPath("", "UV_CACHE_DIR"))
	add("mvn", home+"/.m2/repository", home+"/.m2/wrapper")
	add("gradle", inside([]string{envPath(home+"/.gradle", "GRADLE_USER_HOME")},
		"caches", "daemon", "jdks", "native", "notifications", "workers", "wrapper", ".tmp")...)

	cargo := envPath(home+"/.cargo", "CARGO_HOME")
	add("cargo", cargo+"/registry", cargo+"/git", envPath("", "CARGO_TARGET_DIR"))
	for _, lock := range inside([]string{cargo}, ".package-cache", ".package-cache-mutate", ".global-cache") {
		caches = append(caches, cache{path: lock, tool: "cargo", file: true})
	}
	return caches
}

// goSettings reads Go's variables as the go command does, which would take too long to ask.
func goSettings() func(name string) string {
	config, _ := os.UserConfigDir()
	saved, _ := os.ReadFile(envPath(config+"/go/env", "GOENV"))
	lines := strings.Split(string(saved), "\n")
	return func(name string) string { return cmp.Or(os.Getenv(name), lastValue(lines, name)) }
}

// create makes a missing cache, which its tool could not do from inside.
func (c cache) create(path, home string) {
	if exists(path) || (within(path, home) && !exists(home)) {
		return
	}
	if _, err := exec.LookPath(c.tool); c.tool != "" && err != nil {
		return
	}
	var content []byte
	if c.file {
		content = []byte{}
	}
	_ = create(path, content) // then the tool could not have made it outside either
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
