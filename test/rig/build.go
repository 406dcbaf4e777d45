package rig

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"routa/internal/sandbox"
)

var (
	scratch  string // lasts as long as the test process
	building sync.Mutex
	binaries = map[string]string{}
)

// Main is the TestMain of every package that uses a Rig. The test binary doubles as the agent.
func Main(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == puppetArgument {
		os.Exit(puppet(os.Args[2]))
	}
	var err error
	if scratch, err = os.MkdirTemp("", "routa-rig-"); err != nil {
		panic(err)
	}
	code := m.Run()
	os.RemoveAll(scratch)
	os.Exit(code)
}

// Missing skips a test for want of something, or fails it where ROUTA_TEST_REQUIRE=1 says that all is installed.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("ROUTA_TEST_REQUIRE") == "1" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Binary builds routa with these build tags, and with the race detector if the test has it.
func Binary(t testing.TB, tags string) string {
	if err := sandbox.Available(); err != nil {
		Missing(t, "these tests need the sandbox: %v", err)
	}
	building.Lock()
	defer building.Unlock()
	if binaries[tags] == "" {
		var err error
		if binaries[tags], err = build(tags); err != nil {
			t.Fatal(err)
		}
	}
	return binaries[tags]
}

// build links into a cache, where the test packages find each other's work, and returns a copy of its own.
func build(tags string) (string, error) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", err
	}
	root := strings.TrimSpace(string(module))
	for _, sources := range []string{"cmd", "internal"} { // looked at, so that `go test` knows when its cached result is stale
		_ = filepath.WalkDir(filepath.Join(root, sources), func(path string, _ fs.DirEntry, _ error) error {
			_, _ = os.Stat(path)
			return nil
		})
	}
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	cached := filepath.Join(os.TempDir(), fmt.Sprintf("routa-test-%d", os.Getuid()), fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, root, tags, race))))
	if err := os.MkdirAll(filepath.Dir(cached), 0o700); err != nil {
		return "", err
	}
	lock, err := os.Create(cached + ".lock")
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}

	command := exec.Command("go", "build", "-tags", tags, fmt.Sprint("-race=", race), "-ldflags=-w", "-o", cached, "./cmd/routa")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	own := filepath.Join(scratch, "routa"+tags)
	return own, exec.Command("cp", cached, own).Run()
}

// The programs that tests may use. Nothing else of the machine is on their PATH, least of all a real agent.
const programs = `awk basename bash cat chmod cmp cp cut date dd diff dirname echo env false find git git-lfs grep gzip head kill ln ls
	mkdir mkfifo mktemp mv printf ps pwd readlink rm rmdir sed seq setsid sh sleep sort stat tail tar tee test touch tr true uname wc xargs yes`

var toolDir = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(scratch, "bin")
	err := os.Mkdir(dir, 0o755)
	for name := range strings.FieldsSeq(programs) {
		if path, missing := exec.LookPath(name); missing == nil && err == nil {
			err = os.Symlink(path, filepath.Join(dir, name))
		}
	}
	return dir, err
})

func toolPath(t testing.TB) string {
	dir, err := toolDir()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
