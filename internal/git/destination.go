package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/core"
)

// Destination is a repository that takes part in a run's pull request.
type Destination struct {
	repo        *Repository
	git         program
	name, runID string // name is a remote of the user's, or a URL
	reads       string // the same, unless ReadAt has changed it
	secrets     []string
}

// Destination reaches a remote, or a URL, with the user's own credentials. If header is not "", git
// sends it to that URL alone; it is in no argument and no file.
func (r *Repository) Destination(runID, name, header string) *Destination {
	git := r.git
	for _, variable := range []string{"SSH_AUTH_SOCK", "GITHUB_TOKEN", "GH_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GH_ENTERPRISE_TOKEN"} { // for ssh and credential helpers
		if value, ok := os.LookupEnv(variable); ok {
			git = git.withEnv(variable + "=" + value)
		}
	}
	git.options = []string{"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=300", "-c", "remote." + name + ".mirror=false"}
	if header != "" {
		git = git.withEnv("ROUTA_GIT_HEADER=" + header)
		git.options = append(git.options, "--config-env=http."+name+".extraHeader=ROUTA_GIT_HEADER", "-c", "http."+name+".followRedirects=false")
	}
	git, secrets := r.remote.logIn(git) // which only a cache has
	return &Destination{r, git, name, runID, name, secrets}
}

// ReadAt returns the destination with its branches read from another URL, which is in no argument.
func (d *Destination) ReadAt(url string) *Destination {
	other := *d
	other.git, other.reads = d.git.withEnv("ROUTA_GIT_URL="+url), "routa-destination"
	other.git.options = append(slices.Clone(d.git.options), "--config-env=remote."+other.reads+".url=ROUTA_GIT_URL")
	return &other
}

// URLs are a remote's: as the user wrote it, and as git uses it.
type URLs struct{ Written, Fetch, Push string }

// RemoteURLs returns each remote's URLs.
func (r *Repository) RemoteURLs(ctx context.Context) (map[string]URLs, error) {
	names, err := r.git.output(ctx, "remote")
	urls := map[string]URLs{}
	for name := range strings.FieldsSeq(names) {
		written, err := r.git.lookup(ctx, "config", "remote."+name+".url")
		if err != nil {
			return nil, err
		}
		fetch, _ := r.git.output(ctx, "remote", "get-url", "--", name) // a remote may have none
		push, _ := r.git.output(ctx, "remote", "get-url", "--push", "--", name)
		urls[name] = URLs{written, fetch, push}
	}
	return urls, err
}

// explain words a failure to reach the remote.
func (d *Destination) explain(err error) error {
	failure, ok := errors.AsType[*Error](withoutSecrets(err, d.secrets))
	if !ok {
		return err
	}
	fix := "Check that your git credentials may write to it, with: git push --dry-run " + d.name
	if strings.Contains(d.name, "/") {
		fix = "Check that the token in GITHUB_TOKEN, or gh's, may write the repository's contents. Without such rights, fork it and import the fork"
	}
	return core.Errorf(core.Forbidden, "git %s failed:\n%s\n%s", failure.Command, failure.Stderr, fix)
}

func (d *Destination) fetch(ctx context.Context, source, name string, options ...string) error {
	args := append([]string{"fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="}, options...)
	return d.explain(d.git.run(ctx, append(args, "--", d.reads, "+"+source+":"+runRef(d.runID, "remote/"+name))...))
}

// Branch fetches a branch, and returns its commit, or "" if the remote has no such branch.
func (d *Destination) Branch(ctx context.Context, branch string) (string, error) {
	ref := "refs/heads/" + branch
	output, err := d.git.output(ctx, "ls-remote", "--", d.reads, ref)
	for line := range strings.SplitSeq(output, "\n") {
		if commit, found := strings.CutSuffix(line, "\t"+ref); found {
			if known, err := d.repo.commitOf(ctx, commit); known != "" || err != nil {
				return commit, err
			}
			return commit, d.fetch(ctx, ref, "branch-"+commit)
		}
	}
	return "", d.explain(err)
}

// FetchCommit fetches one commit, without its history.
func (d *Destination) FetchCommit(ctx context.Context, commit string) error {
	if known, err := d.repo.commitOf(ctx, commit); known != "" || err != nil {
		return err
	}
	return d.fetch(ctx, commit, "source", "--depth=1")
}

func (d *Destination) pushedRef(branch string) string { return runRef(d.runID, "pushed/"+branch) }

// Claim chooses the remote's branch for the run's commits from start to tip: the run's own name,
// unless other work has taken that. It also returns where that branch is, or "".
func (d *Destination) Claim(ctx context.Context, branch, start, tip string) (name, at string, err error) {
	spare := branch + "-" + d.runID[:6]
	for _, name := range []string{spare, branch} {
		if pushed, err := d.repo.commitOf(ctx, d.pushedRef(name)); pushed != "" || err != nil {
			at, unreachable := d.Branch(ctx, name)
			return name, at, errors.Join(err, unreachable)
		}
	}
	if at, err = d.Branch(ctx, branch); at == "" || err != nil {
		return branch, "", err
	}
	fork, err := d.repo.git.lookup(ctx, "merge-base", at, tip)
	if err != nil {
		return "", "", err
	}
	if fork != "" {
		if older, err := d.repo.git.isAncestor(ctx, fork, start); !older || err != nil {
			return branch, at, err // the user has pushed it
		}
	}
	at, err = d.Branch(ctx, spare)
	return spare, at, err
}

// Push moves a branch forward from the commit at, which Claim gave. It never forces.
func (d *Destination) Push(ctx context.Context, branch, at, tip string) error {
	if at != "" {
		if has, err := d.repo.git.isAncestor(ctx, tip, at); has || err != nil {
			return err
		}
		switch forward, err := d.repo.git.isAncestor(ctx, at, tip); {
		case err != nil:
			return err
		case !forward:
			return core.Errorf(core.Conflict, "Nothing was pushed: the branch %s on GitHub has commits that Routa did not push. In a clone of that branch, add the run's work with: git fetch %s %s && git merge FETCH_HEAD && git push",
				branch, d.repo.Root, runRef(d.runID, "proposed"))
		}
	}
	if _, err := os.Stat(filepath.Join(d.repo.GitDir, "lfs", "objects")); err == nil { // which its hook would do
		if err := d.git.run(ctx, "lfs", "push", d.name, tip); err != nil {
			return d.explain(err)
		}
	}
	if err := d.git.run(ctx, "push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--", d.name, tip+":refs/heads/"+branch); err != nil {
		return d.explain(err)
	}
	return d.repo.updateRefs(ctx, "update "+d.pushedRef(branch)+" "+tip)
}
