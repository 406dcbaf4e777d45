package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const testRun = "run123456789"

type remoteFixture struct {
	*testing.T
	dir, base string
}

func newRemoteFixture(t *testing.T, objectFormat string) *remoteFixture {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	f := &remoteFixture{T: t, dir: t.TempDir()}
	f.base = f.sh(`git init -q --bare --template= --object-format=` + objectFormat + ` . && mkdir hooks
		git update-ref refs/heads/main $(git -c user.name=A -c user.email=a@b commit-tree -m Start $(git mktree </dev/null)) && git rev-parse main`)
	return f
}

func (f *remoteFixture) sh(script string) string {
	f.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = f.dir
	output, err := command.CombinedOutput()
	if err != nil {
		f.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (f *remoteFixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// host opens the run on a new machine.
func (f *remoteFixture) host() *Repository {
	cache, err := NewCache(f.TempDir(), Remote{URL: f.dir})
	f.must(err)
	f.must(cache.Fetch(f.Context(), testRun))
	repo, err := cache.Open(f.Context(), f.base)
	f.must(err)
	return repo
}

func (f *remoteFixture) claim(epoch int64) *Repository {
	repo := f.host()
	f.must(repo.Claim(f.Context(), testRun, epoch, func() error { return nil }))
	return repo
}

func (f *remoteFixture) publish(repo *Repository, subject string) error {
	commit, err := repo.git.withEnv(asRouta...).output(f.Context(), "commit-tree", "-m", subject, "-p", f.base, f.base+"^{tree}")
	if err == nil {
		_, err = repo.Publish(context.Background(), testRun, "routa/sample", f.base, commit)
	}
	return err
}

func TestALateHostIsFencedAtTheRemote(t *testing.T) {
	for _, objectFormat := range []string{"sha1", "sha256"} {
		f := newRemoteFixture(t, objectFormat)
		late, next := f.claim(1), f.claim(2)
		for _, err := range []error{f.publish(late, "Late"), late.pin(t.Context(), testRun, "agent", []string{f.base})} {
			if !errors.Is(err, ErrClaimed) {
				t.Errorf("a late push gave %v", err)
			}
		}
		f.must(f.publish(next, "In time"))
		if refs := f.sh("git for-each-ref --format='%(subject)' refs/heads/routa refs/routa"); refs != "In time\nRouta epoch 2\nIn time" {
			t.Errorf("the remote has:\n%s", refs)
		}
	}
}

func TestAPushThatIsUnderWayIsFencedToo(t *testing.T) {
	f := newRemoteFixture(t, "sha1")
	late := f.claim(1)
	f.sh("mkfifo arrived proceed")
	f.must(os.WriteFile(filepath.Join(f.dir, "hooks", "pre-receive"), []byte("#!/bin/sh\nif grep -q /tip; then echo > arrived; cat proceed; fi\n"), 0o755))
	pushed := make(chan error)
	go func() { pushed <- f.publish(late, "Late") }()
	f.sh("cat arrived")
	f.claim(2)
	f.sh("echo > proceed")
	if err := <-pushed; !errors.Is(err, ErrClaimed) || f.sh("git for-each-ref refs/heads/routa") != "" {
		t.Errorf("the push gave %v", err)
	}
}

func TestOnlyTheLeaseDecidesWhoMayClaim(t *testing.T) {
	f := newRemoteFixture(t, "sha1")
	late, lost := f.host(), errors.New("the lease is another's")
	var next *Repository
	err := late.Claim(t.Context(), testRun, 1, func() error {
		if next != nil {
			return lost
		}
		next = f.claim(2) // right after the late host has looked at its lease
		return nil
	})
	if !errors.Is(err, lost) {
		t.Fatalf("a late claim gave %v", err)
	}
	f.must(f.publish(next, "In time"))
	f.claim(1) // as after the database was restored from a backup
}

func TestParseRemote(t *testing.T) {
	for text, want := range map[string]Remote{
		"https://me:p%40ss@host/a/b.git\r\n": {"https://host/a/b.git", "me:p%40ss"},
		"HTTPS://token@host:8443/b":          {"https://host:8443/b", "token"},
		"ssh://git:password@host/b":          {URL: "ssh://git@host/b"},
		"git@host:a/b.git":                   {URL: "git@host:a/b.git"},
		"/srv/git//b.git/":                   {URL: "/srv/git/b.git"},
		"file:///srv/b.git":                  {URL: "file:///srv/b.git"},

		"": {}, "relative/path": {}, "ext::program": {}, "--option=a:b": {}, "ssh://-option/b": {}, "ftp://host/b": {},
		"https://host/b?token=secret": {}, "me:secret@host/b": {}, "https://me:12/secret@host/b": {}, "https://me:sec/ret@host/b": {},
	} {
		got, err := ParseRemote(text)
		if got != want || (err == nil) != (want.URL != "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gives %#v, %v", text, got, err)
		}
	}
	if a, b := (Remote{URL: "git@Host:a/b.git"}).place(), (Remote{URL: "https://host/a/b/"}).place(); a != b {
		t.Errorf("%s and %s are one place", a, b)
	}
}
