package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"routa/internal/core"
)

// Cache is this machine's bare clone of a remote. It holds no credentials, since agents can read it.
type Cache struct {
	remote Remote
	dir    string
	git    program
}

// NewCache returns the cache of a remote under the folder caches. It need not exist yet.
func NewCache(caches string, remote Remote) (*Cache, error) {
	dir := cacheDir(caches, remote.URL)
	git, err := unconfined(dir)
	return &Cache{remote: remote, dir: dir, git: git.withEnv("GIT_DIR=" + filepath.Join(dir, "git"))}, err
}

func cacheDir(caches, remoteURL string) string {
	return filepath.Join(caches, fmt.Sprintf("%.8x", sha256.Sum256([]byte(remoteURL))))
}

// CachesBut lists the caches under the folder caches, without those of these remotes.
func CachesBut(caches string, remoteURLs []string) []string {
	dirs, _ := filepath.Glob(filepath.Join(globQuote(caches), strings.Repeat("[0-9a-f]", 16))) // the pattern is valid
	for _, url := range remoteURLs {
		wanted := cacheDir(caches, url)
		dirs = slices.DeleteFunc(dirs, func(dir string) bool { return dir == wanted })
	}
	return dirs
}

// Fetch brings the remote's branches and tags and, unless runID is "", all that a run has pushed.
func (c *Cache) Fetch(ctx context.Context, runID string) error {
	unlock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := c.initialize(ctx); err != nil {
		return err
	}
	refspecs := []string{"+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"}
	if runID != "" {
		refspecs = append(refspecs, runRefspec(runID))
	}
	if err = c.remote.fetch(ctx, c.git, "--prune", refspecs...); err != nil && ctx.Err() == nil && c.removeOldLocks() {
		err = c.remote.fetch(ctx, c.git, "--prune", refspecs...)
	}
	return err
}

// lock makes fetches take turns, since they would fail on each other's refs.
func (c *Cache) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(c.dir, "fetching"))
	if err != nil {
		return nil, err
	}
	for errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		select {
		case <-ctx.Done():
			file.Close()
			return nil, ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
	return func() { file.Close() }, nil
}

func (c *Cache) exists() bool {
	_, err := os.Stat(filepath.Join(c.dir, "git", "objects"))
	return err == nil
}

func (c *Cache) initialize(ctx context.Context) error {
	if c.exists() {
		return nil
	}
	refs, err := c.remote.call(ctx, c.git, answerLimit, "ls-remote", "--heads", "--", c.remote.URL)
	if err != nil {
		return c.remote.away(err)
	}
	commit, _, _ := strings.Cut(refs, "\t")
	if commit == "" {
		return core.Errorf(core.Invalid, "The remote %s has no branch yet. Push one with: git push", c.remote)
	}
	return c.git.runEach(context.WithoutCancel(ctx),
		[]string{"init", "--quiet", "--bare", "--template=", "--object-format=" + objectFormatOf(commit)},
		[]string{"config", "remote.origin.url", c.remote.URL}, // for a pull request
	)
}

func objectFormatOf(commit string) string {
	if len(commit) == 2*sha256.Size {
		return "sha256"
	}
	return "sha1"
}

// removeOldLocks reports whether a git that was killed had left any.
func (c *Cache) removeOldLocks() (removed bool) {
	_ = filepath.WalkDir(filepath.Join(c.dir, "git"), func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && strings.HasSuffix(path, ".lock") {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 10*time.Second {
				removed = os.Remove(path) == nil || removed
			}
		}
		return nil
	})
	return removed
}

// Has reports whether the cache holds a commit.
func (c *Cache) Has(ctx context.Context, commit string) bool {
	return c.exists() && (&Repository{git: c.git}).Has(ctx, commit)
}

// Resolve returns the commit that a ref names at the remote, as of the last Fetch; "" is its default branch.
func (c *Cache) Resolve(ctx context.Context, ref string) (string, error) {
	candidates := []string{"refs/remotes/origin/" + strings.TrimPrefix(ref, "refs/heads/"), ref}
	if ref == "" || ref == "HEAD" {
		head, err := c.remote.lookUp(ctx, c.git, "HEAD")
		if err != nil {
			return "", err
		}
		candidates = []string{head, "refs/remotes/origin/main", "refs/remotes/origin/master"} // a bare repository's HEAD may name no branch
	}
	for _, candidate := range candidates {
		if commit, err := (&Repository{git: c.git}).commitOf(ctx, candidate); commit != "" || err != nil {
			return commit, err
		}
	}
	return "", core.Errorf(core.Invalid, "The base %q is not a commit, branch or tag of %s. See them with: git ls-remote %[2]s", core.Clip(candidates[1], 80), c.remote)
}

// Obstacle says why other machines could not work from a commit, or returns "".
func (c *Cache) Obstacle(ctx context.Context, commit string) (string, error) {
	const unpushed = "its base commit is not pushed yet"
	if !c.Has(ctx, commit) {
		return unpushed, nil
	}
	if holder, err := c.git.output(ctx, "for-each-ref", "--count=1", "--contains", commit); holder == "" {
		return unpushed, err
	}
	if modules, err := c.git.output(ctx, "ls-tree", commit, "--", ".gitmodules"); modules != "" || err != nil {
		return "it has submodules", err
	}
	git := c.git
	git.options = []string{"--no-literal-pathspecs"}
	if large, err := git.lookup(ctx, "grep", "--files-with-matches", "-E", "^[^#]*filter=lfs", commit, "--", ":(glob)**/.gitattributes"); large != "" || err != nil {
		return "it uses Git LFS", err
	}
	return "", nil
}

// CanPush asks the remote whether it lets this machine push, and changes nothing.
func (c *Cache) CanPush(ctx context.Context, runID, base string) error {
	return (&Repository{git: c.git, remote: c.remote}).pushOnce(ctx, "--dry-run", base+":"+runRef(runID, "base"))
}

// CacheRoot is the Root of the repository that Cache.Open returns for a base.
func CacheRoot(caches, remoteURL, base string) string {
	return filepath.Join(cacheDir(caches, remoteURL), "roots", base)
}

// Open returns the cache as the repository of a run with this base. In place of a work tree it has
// the .routa folder of that commit.
func (c *Cache) Open(ctx context.Context, base string) (*Repository, error) {
	r := newRepository(CacheRoot(filepath.Dir(c.dir), c.remote.URL, base), filepath.Join(c.dir, "git"), c.git, objectFormatOf(base))
	r.remote = c.remote
	if _, err := os.Stat(r.Root); err == nil {
		return r, nil
	}
	scratch, err := os.MkdirTemp(c.dir, "root-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	files := filepath.Join(scratch, "files")
	if err := errors.Join(os.Mkdir(files, 0o755), os.MkdirAll(filepath.Dir(r.Root), 0o755)); err != nil {
		return nil, err
	}
	found, err := c.git.output(ctx, "ls-tree", base, "--", ".routa")
	if found != "" {
		git := c.git.withEnv("GIT_WORK_TREE="+files, "GIT_INDEX_FILE="+filepath.Join(scratch, "index"))
		git.dir = files
		err = git.run(ctx, "restore", "--quiet", "--source", base, "--", ".routa")
	}
	if err == nil {
		if err = os.Rename(files, r.Root); errors.Is(err, fs.ErrExist) { // another run was first
			err = nil
		}
	}
	return r, err
}
