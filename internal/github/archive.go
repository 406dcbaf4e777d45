package github

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	gh "github.com/google/go-github/v94/github"

	"routa/internal/core"
)

// Archive is the download of a gzipped tar file.
type Archive struct {
	Ref string

	body    io.ReadCloser
	silence *time.Timer // ends a download that has stalled
	cancel  context.CancelCauseFunc
}

func (a *Archive) Read(p []byte) (int, error) {
	a.silence.Reset(patience)
	defer a.silence.Stop()
	return a.body.Read(p)
}

// Close ends the download.
func (a *Archive) Close() error {
	defer a.cancel(nil)
	return a.body.Close()
}

// Archive starts to download a repository at the address's ref, or else at its default branch.
func (c *Client) Archive(ctx context.Context, repo Repository, a Address) (*Archive, error) {
	refs := a.refs(repo.DefaultBranch)
	for i, ref := range refs {
		if err := CheckRef(ref); err != nil {
			if i > 0 {
				break // it is the name of a file
			}
			return nil, err
		}
		archive, err := c.download(ctx, repo.Name, ref)
		if err = c.explain(err, "the archive of "+repo.String()); err == nil || core.CodeOf(err) != core.NotFound {
			return archive, err
		}
	}
	return nil, core.Errorf(core.NotFound, "%s has no branch, tag or commit %q, or your token may not read its contents. See its branches at %s/branches", repo.Name, core.Clip(refs[len(refs)-1], 80), repo.URL)
}

func (c *Client) download(ctx context.Context, name Name, ref string) (*Archive, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	silence := time.AfterFunc(patience, func() { cancel(errors.New("the download has stalled")) })
	defer silence.Stop()
	body, err := c.get(ctx, "repos/"+name.String()+"/tarball/"+strings.ReplaceAll(url.PathEscape(ref), "%2F", "/"))
	if err != nil {
		cancel(nil)
		return nil, err
	}
	return &Archive{ref, body, silence, cancel}, nil
}

// get has no bound on its time. It follows redirects, and sends the token only to the API's own origin.
func (c *Client) get(ctx context.Context, path string) (io.ReadCloser, error) {
	request, err := c.api.NewRequest(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Transport: c.api.Client().Transport}).Do(request)
	if err != nil {
		return nil, err
	}
	body := response.Body
	if err := gh.CheckResponse(response); err != nil {
		body.Close()
		return nil, err
	}
	return body, nil
}

// Commit resolves a branch or tag.
func (c *Client) Commit(ctx context.Context, name Name, ref string) (string, error) {
	commit, _, err := c.api.Repositories.GetCommit(ctx, name.Owner, name.Repo, url.PathEscape(ref), &gh.ListOptions{PerPage: 1})
	return commit.GetSHA(), c.explain(err, "the commit "+name.String()+"@"+ref)
}
