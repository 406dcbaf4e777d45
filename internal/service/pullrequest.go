package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/github"
)

// NewPullRequest is the user's choices for a run's pull request.
type NewPullRequest struct {
	Base  string `json:"base,omitempty" doc:"The branch to merge into; by default the one that the run started from"`
	Draft bool   `json:"draft,omitempty"`
	Force bool   `json:"force,omitempty" doc:"Also if the run is not verified"`
}

// PullRequest says what OpenPullRequest did.
type PullRequest struct {
	RunID  string `json:"runId"`
	Action string `json:"action" enum:"opened,updated,merged" doc:"merged: GitHub had merged it already"`
	Number int    `json:"number"`
	URL    string `json:"url"`
	Branch string `json:"branch"`
	Base   string `json:"base"`
	Commit string `json:"commit"`
}

// Summary words it for a person.
func (p *PullRequest) Summary() string {
	format := map[string]string{
		"opened":  "Opened pull request #%d, from %s into %s.",
		"updated": "Updated pull request #%d, from %s into %s.",
		"merged":  "Pull request #%d, from %s into %s, is merged already.",
	}[p.Action]
	return fmt.Sprintf(format, p.Number, p.Branch, p.Base)
}

// OpenPullRequest pushes a run's work, and opens a pull request whose body is its report, or updates the one that is open.
func (s *Service) OpenPullRequest(ctx context.Context, runID string, request NewPullRequest) (*PullRequest, error) {
	client, err := connectGitHub(ctx)
	if err != nil {
		return nil, err
	}
	state, repo, err := s.openRun(ctx, runID)
	if err != nil {
		return nil, err
	}
	run := &state.Run
	switch {
	case run.Status != core.RunCompleted && !request.Force:
		return nil, core.Errorf(core.Conflict, "Run %s is %s, so %s. See what it needs with: routa status %[1]s\nTo propose what has landed anyway: routa pr %[1]s --force", runID, run.Status, run.Shortfall())
	case run.Tip == run.Base:
		return nil, core.Errorf(core.Conflict, "Nothing has landed in run %s, so there is nothing to propose. See why with: routa status %[1]s", runID)
	}
	request.Base = strings.TrimSpace(request.Base)
	if err := inField("base", github.CheckRef(request.Base)); err != nil {
		return nil, err
	}
	report, err := s.report(ctx, repo, state)
	if err != nil {
		return nil, err
	}
	p := &proposer{client: client, repo: repo, run: run, start: run.Base, tip: run.Tip}
	if err := p.locate(ctx); err != nil {
		return nil, err
	}
	if codebase, err := s.codebaseFor(ctx, run.WorkspaceID, run.CodebaseID); err == nil { // it may have been removed
		p.preferredBase = codebase.Branch
	}
	pull, err := p.propose(ctx, request, report)
	if err != nil {
		return nil, err
	}
	return pull, s.steer(ctx, runID, func(state *core.State) error {
		state.Run.PullRequest = core.Storable(pull.URL)
		return nil
	})
}

// proposer takes one run to GitHub.
type proposer struct {
	client        *github.Client
	repo          *git.Repository
	run           *core.Run
	preferredBase string
	start, tip    string // the run's base and tip, as GitHub is to have them
	from, into    hosted // the same, unless from is a fork
}

// hosted is a repository on GitHub, with the way to its commits.
type hosted struct {
	github.Repository
	remote *git.Destination
}

func (p *proposer) locate(ctx context.Context) error {
	source, err := p.repo.Source(ctx)
	if err != nil {
		return err
	}
	if source.URL != "" {
		return p.locateImport(ctx, source)
	}
	return p.locateRemotes(ctx)
}

// locateImport moves the run's commits from the archive onto the commit that it was made from.
func (p *proposer) locateImport(ctx context.Context, source git.Source) error {
	address, err := github.ParseAddress(source.URL)
	if err = cmp.Or(err, p.client.RequireToken()); err != nil {
		return err
	}
	upstream, err := p.client.Repository(ctx, address)
	if err != nil {
		return err
	}
	p.into = hosted{upstream, p.repo.Destination(p.run.ID, upstream.CloneURL, p.client.GitHeader(upstream.CloneURL))}
	if !git.IsObjectID(source.Commit) {
		if source, err = p.pinSource(ctx, source); err != nil {
			return err
		}
	}
	if err := p.into.remote.FetchCommit(ctx, source.Commit); err != nil {
		return err
	}
	copies, err := p.repo.Transplant(ctx, p.run.ID, source.Commit, p.tip)
	p.from, p.start, p.tip = p.into, copies[p.start], copies[p.tip]
	return err
}

// pinSource settles on the present commit of the imported branch. Transplant refuses it if it differs where the run has worked.
func (p *proposer) pinSource(ctx context.Context, source git.Source) (git.Source, error) {
	at, err := p.into.remote.Branch(ctx, source.Commit)
	if at == "" || err != nil {
		return source, cmp.Or(err, core.Errorf(core.NotFound, "The commit of the import is unknown, and %s has no branch %q. Take the patch to a clone with: routa diff %s", p.into.Name, source.Commit, p.run.ID))
	}
	source.Commit = at
	return source, p.repo.SetSource(ctx, source)
}

// locateRemotes pushes to origin, or else to the one other remote on GitHub, and proposes to upstream if there is one.
func (p *proposer) locateRemotes(ctx context.Context) error {
	urls, err := p.repo.RemoteURLs(ctx)
	if err != nil {
		return err
	}
	served := map[string]github.Address{}
	for name, forms := range urls {
		for _, url := range []string{forms.Push, forms.Written, forms.Fetch} {
			if address, ok := p.addressOf(url); ok {
				served[name] = address
			}
		}
	}
	names := slices.Sorted(maps.Keys(served))
	if len(names) == 0 {
		return core.Errorf(core.Conflict, "%s has no remote on %s. Add one with: git remote add github https://%[2]s/OWNER/REPO.git\nFor GitHub Enterprise, set GITHUB_API_URL", p.repo.Root, p.client.Host())
	}
	if _, ok := served["origin"]; ok {
		names = []string{"origin"}
	} else if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "upstream" })
	}
	if len(names) > 1 {
		return core.Errorf(core.Conflict, "Nothing was pushed: the remotes %s are all on GitHub, and none is origin. Choose one with: git remote rename NAME origin", strings.Join(names, ", "))
	}
	if err := p.client.RequireToken(); err != nil {
		return err
	}
	open := func(name string) (hosted, error) {
		repository, err := p.client.Repository(ctx, served[name])
		return hosted{repository, p.repo.Destination(p.run.ID, name, "")}, err
	}
	p.from, err = open(names[0])
	p.into = p.from
	if forms := urls[names[0]]; forms.Push != forms.Fetch && err == nil {
		p.from.remote = p.from.remote.ReadAt(forms.Push)
		if fork, ok := p.addressOf(forms.Push); ok && !strings.EqualFold(fork.String(), served[names[0]].String()) {
			p.from.Repository, err = p.client.Repository(ctx, fork)
		} else {
			p.into = p.from
		}
	}
	if _, forked := served["upstream"]; forked && err == nil {
		p.into, err = open("upstream")
	}
	return err
}

// addressOf reads a remote's URL, if that is on GitHub.
func (p *proposer) addressOf(url string) (github.Address, bool) {
	address, err := github.ParseAddress(url)
	return address, err == nil && address.Host != "" && p.client.Serves(address)
}

func (p *proposer) propose(ctx context.Context, request NewPullRequest, report string) (*PullRequest, error) {
	if err := p.repo.Propose(ctx, p.run.ID, p.tip); err != nil {
		return nil, err
	}
	branch, at, err := p.from.remote.Claim(ctx, p.run.Branch, p.start, p.tip)
	if err != nil {
		return nil, err
	}
	head := github.Head{Owner: p.from.Owner, Branch: branch}
	pull, err := p.client.FindPullRequest(ctx, p.into.Name, head, p.tip)
	if err != nil {
		return nil, err
	}
	result := &PullRequest{RunID: p.run.ID, Branch: branch, Commit: p.tip}
	switch {
	case pull == nil:
		result.Action = "opened"
		pull, err = p.open(ctx, head, at, request, report)
	case pull.Merged:
		result.Action = "merged"
	default:
		result.Action, pull.Base = "updated", cmp.Or(request.Base, pull.Base)
		if err = p.from.remote.Push(ctx, branch, at, p.tip); err == nil {
			err = p.client.UpdatePullRequest(ctx, p.into.Name, pull.Number, request.Base, report)
		}
	}
	if err != nil {
		return nil, err
	}
	result.Number, result.URL, result.Base = pull.Number, pull.URL, pull.Base
	return result, nil
}

func (p *proposer) open(ctx context.Context, head github.Head, at string, request NewPullRequest, report string) (*github.PullRequest, error) {
	base, err := p.chooseBase(ctx, request.Base)
	if err != nil {
		return nil, err
	}
	if err := p.from.remote.Push(ctx, head.Branch, at, p.tip); err != nil {
		return nil, err
	}
	title, _, _ := strings.Cut(p.run.Prompt, "\n")
	proposal := github.Proposal{Head: head, From: p.from.Name, Base: base, Title: core.Clip(core.OneLine(title), 200), Body: report, Draft: request.Draft}
	pull, err := p.client.OpenPullRequest(ctx, p.into.Name, proposal)
	if err != nil {
		return nil, fmt.Errorf("%w\nThe branch %s is pushed. To open its pull request, run again: routa pr %s", err, head.Branch, p.run.ID)
	}
	return pull, nil
}

// chooseBase finds a branch on GitHub that has the run's base, so that the pull request holds the run's work alone.
// One that the user names need only exist.
func (p *proposer) chooseBase(ctx context.Context, named string) (string, error) {
	if named != "" {
		at, err := p.into.remote.Branch(ctx, named)
		if at == "" && err == nil {
			err = core.Errorf(core.NotFound, "base: %s has no branch %q. See them at %s/branches", p.into.Name, named, p.into.URL)
		}
		return named, err
	}
	current, err := p.repo.CurrentBranch(ctx)
	if err != nil {
		return "", err
	}
	for _, branch := range slices.Compact([]string{p.preferredBase, p.into.DefaultBranch, current}) {
		if branch == "" || branch == p.run.Branch {
			continue
		}
		at, err := p.into.remote.Branch(ctx, branch)
		has := false
		if at != "" && err == nil {
			has, err = p.repo.Descends(ctx, at, p.start)
		}
		if has || err != nil {
			return branch, err
		}
	}
	return "", core.Errorf(core.Conflict, "Nothing was pushed: run %s started from commits that %s on GitHub does not have, and its pull request would publish them too.\n"+
		"Push them first, or name the branch to merge into, which includes them: routa pr %[1]s --base %[2]s", p.run.ID, p.into.DefaultBranch)
}
