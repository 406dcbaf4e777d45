package github

import (
	"context"
	"strings"

	gh "github.com/google/go-github/v94/github"

	"routa/internal/core"
)

// Head is the branch that a pull request proposes. Its owner differs from the repository's in a fork.
type Head struct{ Owner, Branch string }

func (h Head) String() string { return h.Owner + ":" + h.Branch }

// PullRequest is one that is open or merged.
type PullRequest struct {
	Number    int
	URL, Base string
	Merged    bool
}

func pullRequestOf(pull *gh.PullRequest) *PullRequest {
	return &PullRequest{pull.GetNumber(), pull.GetHTMLURL(), pull.GetBase().GetRef(), pull.MergedAt != nil}
}

// FindPullRequest returns the open pull request of a branch, else one that has merged this very commit, else nil.
func (c *Client) FindPullRequest(ctx context.Context, repo Name, head Head, commit string) (merged *PullRequest, err error) {
	options := &gh.PullRequestListOptions{State: "all", Head: head.String(), PerPage: 100}
	for pull, err := range c.api.PullRequests.ListIter(ctx, repo.Owner, repo.Repo, options) {
		switch label := pull.GetHead().GetLabel(); {
		case err != nil:
			return nil, c.explain(err, "the pull requests of "+repo.String())
		case pull.GetHead().GetRef() != head.Branch || label != "" && !strings.EqualFold(label, head.String()): // GitHub ignores a filter that it cannot read
		case pull.GetState() == "open":
			return pullRequestOf(pull), nil
		case pull.MergedAt != nil && pull.GetHead().GetSHA() == commit:
			merged = pullRequestOf(pull)
		}
	}
	return merged, nil
}

// Proposal is a pull request that is yet to be opened.
type Proposal struct {
	Head              Head
	From              Name // the repository that has the branch
	Base, Title, Body string
	Draft             bool
}

// OpenPullRequest opens a pull request.
func (c *Client) OpenPullRequest(ctx context.Context, repo Name, p Proposal) (*PullRequest, error) {
	request := gh.CreatePullRequest{Title: &p.Title, Head: p.Head.Branch, Base: p.Base, Body: fit(p.Body), Draft: &p.Draft}
	if p.Head.Owner != repo.Owner {
		request.Head = p.Head.String()
	} else if p.From != repo { // the owner does not tell such a fork from its source
		request.Head, request.HeadRepo = p.Head.String(), new(p.From.String())
	}
	pull, _, err := c.api.PullRequests.Create(ctx, repo.Owner, repo.Repo, request)
	if err != nil {
		return nil, c.explain(err, "a pull request in "+repo.String())
	}
	return pullRequestOf(pull), nil
}

// UpdatePullRequest replaces a pull request's body and, unless base is "", the branch that it is for.
func (c *Client) UpdatePullRequest(ctx context.Context, repo Name, number int, base, body string) error {
	change := &gh.PullRequest{Body: fit(body)}
	if base != "" {
		change.Base = &gh.PullRequestBranch{Ref: &base}
	}
	_, _, err := c.api.PullRequests.Edit(ctx, repo.Owner, repo.Repo, number, change)
	return c.explain(err, "a pull request in "+repo.String())
}

// fit cuts a body to what GitHub takes. The notice comes first, since the cut may leave a fence open.
func fit(body string) *string {
	const limit, notice = 65536, "_The end of this report did not fit. `routa report` prints all of it._\n\n"
	if len(body) > limit {
		body = notice + core.Clip(body, limit-len(notice)-len("…"))
	}
	return &body
}
