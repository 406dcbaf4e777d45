package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"routa/internal/core"
	"routa/internal/sandbox"
)

// OldestVersion is the first git with everything that Routa uses.
const OldestVersion = "2.31"

// Repository is a user's repository, or the Cache of a remote.
type Repository struct {
	Root   string // of the work tree
	GitDir string // shared by all its work trees

	git          program
	objectFormat string
	config       func() ([]string, error)
	landmarks    func() (string, error)
	emptyTree    func() (string, error)

	remote Remote // of a cache
	claim  *claim // of the one run that a host has opened a cache for
}

func newRepository(root, gitDir string, git program, objectFormat string) *Repository {
	r := &Repository{Root: root, GitDir: gitDir, git: git, objectFormat: objectFormat}
	r.config, r.landmarks = sync.OnceValues(r.readConfig), sync.OnceValues(r.readLandmarks)
	r.emptyTree = sync.OnceValues(func() (string, error) { return git.output(context.Background(), "mktree") })
	return r
}

func (r *Repository) isCache() bool { return r.remote.URL != "" }

func unconfined(dir string) (program, error) {
	box, err := sandbox.New(sandbox.Policy{Disabled: true})
	return program{box: box, dir: dir}, err
}

// Version returns git's version, with an error if it is missing or too old.
func Version(ctx context.Context) (string, error) {
	git, err := unconfined("/")
	if err != nil {
		return "", err
	}
	output, err := git.output(ctx, "version")
	if err != nil {
		return "", err
	}
	version := strings.TrimPrefix(output, "git version ")
	if slices.Compare(majorMinor(version), majorMinor(OldestVersion)) < 0 {
		return version, core.Errorf(core.Invalid, "git %s is too old. Install git %s or newer", version, OldestVersion)
	}
	return version, nil
}

func majorMinor(version string) []int {
	numbers := make([]int, 2)
	_, _ = fmt.Sscanf(version, "%d.%d", &numbers[0], &numbers[1]) // what does not parse counts as old
	return numbers
}

// Open finds the repository that a folder lies in.
func Open(ctx context.Context, dir string) (*Repository, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, core.Errorf(core.Invalid, "The folder %s does not exist. If the repository was moved, move it back", dir)
	}
	git, err := unconfined(dir)
	if err != nil {
		return nil, err
	}
	output, err := git.output(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", "--show-object-format")
	if failure, ok := errors.AsType[*Error](err); ok {
		if strings.Contains(failure.Stderr, "not a git repository") {
			return nil, core.Errorf(core.Invalid, "%s is not a git repository. Change to one, or make one here with: git init", dir)
		}
		return nil, core.Errorf(core.Invalid, "Routa needs a repository with a work tree, and cannot use %s: %s", dir, failure.Stderr)
	}
	if err != nil {
		return nil, err
	}
	lines := strings.Split(output, "\n")
	if len(lines) != 3 { // an old git repeats the option that it does not know
		_, err := Version(ctx)
		return nil, errors.Join(err, core.Errorf(core.Invalid, "git did not name the root of %q. A path with a line break cannot be used", dir))
	}
	git.dir = lines[0]
	return newRepository(lines[0], lines[1], git, lines[2]), nil
}

// Folders lists all that belongs to the repository: its git folder and each of its work trees.
func (r *Repository) Folders(ctx context.Context) ([]string, error) {
	output, err := r.git.output(ctx, "worktree", "list", "--porcelain")
	folders := []string{r.Root, r.GitDir}
	if path := strings.TrimPrefix(r.remote.URL, "file://"); filepath.IsAbs(path) {
		folders = append(folders, path)
	}
	for line := range strings.SplitSeq(output, "\n") {
		if path, ok := strings.CutPrefix(line, "worktree "); ok && path != r.Root {
			folders = append(folders, path)
		}
	}
	return folders, err
}

func (r *Repository) commitOf(ctx context.Context, ref string) (string, error) {
	return r.git.lookup(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
}

// Base resolves the commit that a run starts from; ref "" is HEAD. A repository without commits
// gets an empty one, which no branch of the user's points to.
func (r *Repository) Base(ctx context.Context, ref string) (string, error) {
	if ref != "" {
		commit, err := r.commitOf(ctx, ref)
		if commit == "" {
			return "", errors.Join(err, core.Errorf(core.Invalid, "The base %q is not a commit, branch or tag of %s. See them with: git branch --all", ref, r.Root))
		}
		return commit, r.fetchMissing(ctx, commit)
	}
	switch head, err := r.commitOf(ctx, "HEAD"); {
	case err != nil:
		return "", err
	case head != "":
		return head, r.fetchMissing(ctx, head)
	}
	tree, err := r.emptyTree()
	if err != nil {
		return "", err
	}
	settings, err := r.settings()
	if err != nil {
		return "", err
	}
	git := r.git
	for _, s := range settings {
		if strings.HasPrefix(s.key, "user.") {
			git.options = append(git.options, "-c", s.key+"="+s.value)
		}
	}
	return git.output(ctx, "commit-tree", "-m", "Initial commit", tree)
}

// fetchMissing has a partial clone fetch all of a commit's files, since a checkout has no remote to ask.
func (r *Repository) fetchMissing(ctx context.Context, commit string) error {
	if promised, _ := filepath.Glob(filepath.Join(globQuote(r.GitDir), "objects", "pack", "*.promisor")); len(promised) == 0 {
		return nil
	}
	nothing, err := r.emptyTree()
	if err != nil {
		return err
	}
	// A diff asks for all that it lacks in one request.
	err = r.git.withEnv("SSH_AUTH_SOCK="+os.Getenv("SSH_AUTH_SOCK")).run(ctx, "diff-tree", "-r", "--shortstat", nothing, commit)
	if failure, ok := errors.AsType[*Error](err); ok {
		return core.Errorf(core.Conflict, "This is a partial clone, and git cannot fetch the files that it lacks:\n%s\nFetch them with: git archive %s > /dev/null", failure.Stderr, commit)
	}
	return err
}

// CurrentBranch returns the branch that the user has checked out, or "".
func (r *Repository) CurrentBranch(ctx context.Context) (string, error) {
	return r.git.lookup(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
}

// Dirty reports whether the user has staged, unstaged or untracked changes.
func (r *Repository) Dirty(ctx context.Context) (bool, error) {
	output, err := r.git.output(ctx, "status", "--porcelain", "--untracked-files=normal")
	return output != "", err
}

// Descends reports whether a commit contains another.
func (r *Repository) Descends(ctx context.Context, commit, from string) (bool, error) {
	return r.git.isAncestor(ctx, from, commit)
}

func (r *Repository) filesOf(ctx context.Context, commit string) ([]string, error) {
	return r.git.records(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
}

// TreeOf names a commit's files.
func (r *Repository) TreeOf(ctx context.Context, commit string) (string, error) {
	return r.git.output(ctx, "rev-parse", "--verify", commit+"^{tree}")
}

// Init makes a repository of a folder that Routa has filled, with one commit. No hook of the user's will run in it.
func Init(ctx context.Context, dir, message string) error {
	git, err := unconfined(dir)
	for _, args := range [][]string{
		{"init", "--quiet", "--template=", "--initial-branch=main"},
		{"config", "core.hooksPath", os.DevNull},
		{"config", "core.autocrlf", "false"},
		{"add", "--all", "--force"},
		{"-c", "user.name=Routa", "-c", "user.email=routa@localhost", "commit", "--quiet", "-m", message},
	} {
		if err == nil {
			err = git.run(ctx, args...)
		}
	}
	return err
}

// Trunk returns the commit of the branch that others are merged into, or "" if none has a usual name.
func (r *Repository) Trunk(ctx context.Context) (string, error) {
	for _, ref := range []string{"refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "refs/remotes/origin/main", "refs/remotes/origin/master"} {
		if commit, err := r.commitOf(ctx, ref); commit != "" || err != nil {
			return commit, err
		}
	}
	return "", nil
}
