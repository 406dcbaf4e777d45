package sandbox

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if script := os.Getenv(hostScriptVariable); script != "" {
		playHost(script)
	}
	goleak.VerifyTestMain(m)
}

// world is a scratch home folder, with a repository and Routa's home in it.
type world struct {
	testing.TB
	home, checkout string
	policy         Policy
}

// newWorld creates the named files, relative to the home folder.
func newWorld(t testing.TB, files ...string) *world {
	t.Helper()
	home := filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "my höme")
	for _, entry := range os.Environ() { // no variable may lead back to the real home folder
		name, _, _ := strings.Cut(entry, "=")
		if name != "PATH" && name != "TMPDIR" && name != "" {
			t.Setenv(name, "")
			_ = os.Unsetenv(name)
		}
	}
	t.Setenv("HOME", home)
	w := &world{TB: t, home: home, checkout: home + "/.routa/checkouts/a"}
	w.policy = Policy{
		TempDir:   home + "/.routa/tmp/a",
		Own:       []string{w.checkout},
		Protected: []string{home + "/repo", home + "/.routa"},
		Hidden:    []string{home + "/.routa/routa.db", home + "/.routa/routa.db-wal"},
	}
	for _, file := range append(files, "repo/file", ".routa/routa.db", ".routa/checkouts/a/file", ".routa/checkouts/b/file") {
		w.write(file, "text\n")
	}
	return w
}

func (w *world) path(name string) string { return filepath.Join(w.home, name) }

func (w *world) write(name, content string) {
	w.Helper()
	w.check(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.check(os.WriteFile(w.path(name), []byte(content), 0o755))
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) box() *Box {
	w.Helper()
	if err := Available(); err != nil && !w.policy.Disabled {
		w.Skip(err)
	}
	box, err := New(w.policy)
	w.check(err)
	w.Cleanup(func() { w.check(box.Close()) })
	return box
}

// anyBox confines where it can, for tests that hold either way.
func (w *world) anyBox() *Box {
	w.policy.Disabled = Available() != nil
	return w.box()
}

func (w *world) shell(script string) Command {
	return Command{Argv: []string{"sh", "-c", script}, Dir: w.checkout}
}

func (w *world) run(box *Box, script string) (string, error) {
	var output bytes.Buffer
	command := w.shell(script)
	command.Stdout, command.Stderr = &output, &output
	err := box.Run(w.Context(), command)
	return output.String(), err
}

func (w *world) start(box *Box, command Command) *Process {
	w.Helper()
	process, err := box.Start(command)
	w.check(err)
	w.Cleanup(process.Stop)
	return process
}

// allowed and denied try each script through both Run and Start.
func (w *world) allowed(box *Box, scripts ...string) {
	w.Helper()
	w.expect(box, true, scripts)
}

func (w *world) denied(box *Box, scripts ...string) {
	w.Helper()
	w.expect(box, false, scripts)
}

func (w *world) expect(box *Box, allowed bool, scripts []string) {
	w.Helper()
	for _, script := range scripts {
		output, err := w.run(box, script)
		process := w.start(box, w.shell(script))
		<-process.Done()
		if (err == nil) != allowed || (process.ExitCode() == 0) != allowed || strings.Contains(output, "No such file") {
			w.Errorf("%s: Run gave %v and Start %d, want allowed=%t\n%s", script, err, process.ExitCode(), allowed, output)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
