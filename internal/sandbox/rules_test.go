package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestWritesStayInTheCheckout(t *testing.T) {
	w := newWorld(t, ".bashrc", "repo/.git/hooks/sample")
	box := w.box()
	w.allowed(box,
		`mkdir -p a b && echo x > a/f && mv a/f b/ && ln b/f a/g && ln -s f b/l && mkfifo a/p && rm -r a b`,
		`echo x > "$TMPDIR/f" && ln -f "$TMPDIR/f" linked`, `echo x > ~/.cache/f`,
		`echo x > /dev/null && head -c1 /dev/urandom`, `cat ~/repo/file ~/.bashrc ../b/file && ls ~ /`)
	w.denied(box,
		`echo x >> ~/.bashrc`, `touch ~/new`, `echo x > ~/repo/file`, `rm ~/repo/file`, `mv ~/repo ~/moved`,
		`touch ~/repo/.git/hooks/pre-commit`, `echo x > ../b/file`, `touch ~/.routa/config.yaml`,
		`ln ~/repo/file hard`, `ln -sf ~/repo/file soft && echo x > soft`, `mknod disk b 7 0`)
	w.write("host", "the host stays free")
}

func TestCredentialsAreHidden(t *testing.T) {
	stores := []string{
		".ssh/id", ".aws/credentials", ".docker/config.json", ".config/gh/hosts.yml", "xdg/gh/hosts.yml", ".netrc",
		".cargo/credentials.toml", ".claude/.credentials.json", ".codex/auth.json",
	}
	w := newWorld(t, append(stores, ".config/git/config", ".docker/buildx", ".sshrc", "dotfiles/gpg/key", "dotfiles/vimrc")...)
	t.Setenv("XDG_CONFIG_HOME", w.path("xdg"))
	w.check(os.Symlink("dotfiles/gpg", w.path(".gnupg")))
	w.check(os.Symlink(".ssh", w.path("keys")))
	w.check(os.Symlink("loop", w.path(".kube")))
	w.check(os.Symlink(".kube", w.path("loop")))
	w.check(syscall.Mkfifo(w.path("fifo"), 0))
	box := w.box()
	for _, store := range append(stores, ".routa/routa.db", ".gnupg/key", "dotfiles/gpg/key", "keys/id") {
		w.denied(box, "cat ~/"+store)
	}
	w.denied(box, `ln ~/.ssh/id copy`)
	w.allowed(box, `cat ~/.config/git/config ~/.docker/buildx ~/.sshrc ~/dotfiles/vimrc`)
}

func TestNpmrcIsHiddenOnlyWithAToken(t *testing.T) {
	for content, hidden := range map[string]bool{
		"registry=http://localhost/\n":                 false,
		"//localhost/:_authToken=${NPM_TOKEN}\n":       false,
		"a=b\r\n//localhost/:_authToken = \"abc\"\r\n": true,
		"_auth=abc": true,
	} {
		w := newWorld(t)
		w.write(".npmrc", content)
		w.expect(w.box(), !hidden, []string{"cat ~/.npmrc"})
	}
}

func TestSettingsOpenPaths(t *testing.T) {
	w := newWorld(t, ".ssh/id", ".ssh/known_hosts", ".aws/config", ".kube/cache/f", ".kube/config",
		".claude/.credentials.json", ".codex/auth.json")
	w.policy.Readable = []string{w.path(".ssh/known_hosts"), w.path(".aws"), w.home}
	w.policy.Writable = []string{w.path(".claude"), w.path(".claude.json"), w.path(".kube/cache"), w.path("new/state"), w.path("repo/sub")}
	box := w.box()
	w.allowed(box, `cat ~/.ssh/known_hosts ~/.aws/config ~/.claude/.credentials.json`,
		`touch ~/.claude/new ~/.kube/cache/new ~/new/state/f`, `echo {} > ~/.claude.json`)
	w.denied(box, `cat ~/.ssh/id`, `cat ~/.kube/config`, `cat ~/.codex/auth.json`, `echo x > ~/.aws/config`, `mkdir ~/repo/sub`)
}

func TestAWritableHomeKeepsItsSecrets(t *testing.T) {
	w := newWorld(t, ".ssh/id", ".codex/auth.json", "notes/a")
	w.policy.Writable = []string{w.home}
	box := w.box()
	w.allowed(box, `touch ~/notes/b`)
	w.denied(box, `cat ~/.ssh/id`, `cat ~/.codex/auth.json`, `cat ~/.routa/routa.db`, `touch ~/.ssh/authorized_keys`,
		`mv ~/.ssh ~/notes/`, `mkdir ~/.aws`, `echo x > ~/repo/file`, `mv ~/repo ~/notes/`)
}

func TestSharedTempIsClosedWhenItHoldsTheRepository(t *testing.T) {
	w := newWorld(t)
	shared := t.TempDir()
	t.Setenv("TMPDIR", shared)
	script := fmt.Sprintf("touch '%s/other/f'", shared)
	w.check(os.Mkdir(shared+"/other", 0o700))
	w.allowed(w.box(), script+"1")
	w.policy.Protected = append(w.policy.Protected, shared+"/repo")
	w.denied(w.box(), script+"2")
}

func TestAPlantedLinkOpensNothing(t *testing.T) {
	w := newWorld(t, "bin/tool")
	t.Setenv("GOCACHE", w.path(".cache/go"))
	w.policy.Writable = []string{w.path(".cache/agent")}
	box := w.box()
	w.allowed(box, `cd ~/.cache && rm -rf go agent && ln -s ~/bin go && ln -s ~/bin agent`)
	w.denied(box, `echo x > ~/bin/tool`)
	w.denied(w.box(), `echo x > ~/bin/tool`)
}

func TestCachesAreCreatedOnlyForInstalledTools(t *testing.T) {
	w := newWorld(t, "bin/cargo", ".cargo/bin/rustc", ".cargo/config.toml")
	path := os.Getenv("PATH")
	t.Setenv("PATH", w.path("bin"))
	box := w.box()
	t.Setenv("PATH", path)
	w.allowed(box, `touch ~/.cargo/registry/f && echo > ~/.cargo/.package-cache`, `test ! -e ~/.npm && test ! -e ~/go`)
	w.denied(box, `echo x > ~/.cargo/bin/rustc`, `echo x > ~/.cargo/config.toml`)
}

func TestNewCommandsSeeReplacedFiles(t *testing.T) {
	w := newWorld(t, ".gitconfig")
	box := w.box()
	w.write("draft", "edited")
	w.check(os.Rename(w.path("draft"), w.path(".gitconfig")))
	w.write(".routa/routa.db-wal", "secret")
	w.write(".ssh/id", "secret")
	w.allowed(box, `cat ~/.gitconfig`)
	w.denied(box, `cat ~/.routa/routa.db-wal`, `cat ~/.ssh/id`)

	w.check(os.RemoveAll(w.checkout))
	w.check(os.Mkdir(w.checkout, 0o700))
	w.allowed(box, `touch rebuilt`)
}

func TestSiblingsMayVanish(t *testing.T) {
	w := newWorld(t, ".bashrc")
	box := w.box()
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for range 10 {
				name := w.path(fmt.Sprint("sibling", worker))
				_ = os.Mkdir(name, 0)
				if output, err := w.run(box, `cat ~/.bashrc && ! touch ~/repo/new`); err != nil {
					t.Error(err, output)
				}
				_ = os.Remove(name)
			}
		})
	}
	group.Wait()
}

func TestDisabledConfinesNothing(t *testing.T) {
	w := newWorld(t, ".ssh/id")
	w.policy.Disabled = true
	w.allowed(w.box(), `cat ~/.ssh/id > ~/repo/file && touch "$TMPDIR/f"`)
}

func TestExplain(t *testing.T) {
	w := newWorld(t, ".ssh/id", "notes/a")
	box := w.box()
	outputOf := func(script string) string {
		output, _ := w.run(box, script)
		return output
	}
	for _, c := range []struct{ output, path, advice string }{
		{outputOf(`cat ~/.ssh/id`), ".ssh/id", "sandbox.readable"},
		{outputOf(`/bin/sh -c 'echo x > ~/notes/a'`), "notes/a", "sandbox.writable"},
		{outputOf(`mkdir ~/new`), "new", "sandbox.writable"},
		{outputOf(`mv file ~/repo/moved`), "repo/moved", "no setting"},
		{"Error: EACCES: permission denied, open '~/notes/b'", "notes/b", "sandbox.writable"},
		{"go: rename ~/.cache/a ~/notes/b: permission denied\r\n", "notes/b", "sandbox.writable"},
		{"error: failed to create `~/notes/c`\n\nCaused by:\n  Permission denied (os error 13)", "notes/c", "sandbox.writable"},
		{outputOf(`touch ~/notes/é`), "notes/é", "sandbox.writable"},
		{output: "/bin/sh: 1: ./script: Permission denied"},
		{output: "open ~/.routa/checkouts/a/file: permission denied"},
		{output: "open ~/notes/z: no such file or directory"},
		{output: "git@localhost: Permission denied (publickey)."},
	} {
		got := box.Explain(strings.ReplaceAll(c.output, "~", w.home))
		if c.path == "" && got == "" {
			continue
		}
		if c.path == "" || !strings.Contains(got, `"`+filepath.Join(w.home, c.path)+`"`) || !strings.Contains(got, c.advice) {
			t.Errorf("Explain(%q) = %q, want %q and %q", c.output, got, c.path, c.advice)
		}
	}
}
