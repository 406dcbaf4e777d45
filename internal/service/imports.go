package service

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/github"
	"routa/internal/store"
)

// GitHubSource names a repository on GitHub, by its URL or by its owner and name.
type GitHubSource struct {
	URL   string `json:"url,omitempty" doc:"OWNER/REPO[@REF], a clone URL, or the URL of one of its pages"`
	Owner string `json:"owner,omitempty"`
	Repo  string `json:"repo,omitempty"`
	Ref   string `json:"ref,omitempty" doc:"A branch, tag or commit; the default branch if empty"`
}

func (g GitHubSource) address() (github.Address, error) {
	if (g.URL == "") == (g.Owner == "" && g.Repo == "") {
		return github.Address{}, core.Errorf(core.Invalid, "Name the repository once: with url, or with owner and repo")
	}
	address, err := github.ParseAddress(cmp.Or(g.URL, strings.TrimSpace(g.Owner)+"/"+strings.TrimSpace(g.Repo)))
	if ref := strings.TrimSpace(g.Ref); ref != "" {
		address.Ref, address.InPage = ref, false
	}
	return address, err
}

// connectGitHub is for the user alone, whose token it takes.
func connectGitHub(ctx context.Context) (*github.Client, error) {
	if err := requireUser(ctx); err != nil {
		return nil, err
	}
	return github.Connect(ctx)
}

// ImportWorkspace makes a workspace whose codebase is the archive of a repository on GitHub, kept in Routa's home.
func (s *Service) ImportWorkspace(ctx context.Context, source GitHubSource) (codebase *core.Codebase, err error) {
	address, err := source.address()
	if err != nil {
		return nil, err
	}
	client, err := connectGitHub(ctx)
	if err != nil {
		return nil, err
	}
	upstream, err := client.Repository(ctx, address)
	if err != nil {
		return nil, err
	}
	imports, err := s.lockImports(syscall.LOCK_SH)
	if err != nil {
		return nil, err
	}
	defer imports.Close()
	dir := filepath.Join(imports.Name(), store.NewID())
	request, err := download(ctx, client, upstream, address, dir)
	if err == nil {
		err = s.write(ctx, func(tx *store.Tx) error {
			workspace, err := createWorkspace(ctx, tx, NewWorkspace{Title: request.Label})
			if err != nil {
				return err
			}
			if codebase, err = addCodebase(ctx, tx, workspace.ID, request); err != nil {
				return err
			}
			codebase.SourceType, codebase.SourceURL = "github", upstream.URL
			return store.Codebases.Update(ctx, tx, codebase)
		})
	}
	if err != nil {
		return nil, errors.Join(err, git.RemoveAll(dir), git.RemoveAll(dir+unfinished))
	}
	return codebase, nil
}

// unfinished ends the name of an import's folder until all of it is there.
const unfinished = ".unfinished"

// lockImports opens the folder of imports, on which each that is under way holds a shared lock.
func (s *Service) lockImports(how int) (*os.File, error) {
	dir := filepath.Join(s.Home, "imports")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), how); err != nil {
		folder.Close()
		return nil, err
	}
	return folder, nil
}

// AbandonedImports lists the folders that killed imports have left. While any import is under way, it lists none.
func (s *Service) AbandonedImports() (dirs []string, err error) {
	imports, err := s.lockImports(syscall.LOCK_EX | syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer imports.Close()
	names, err := imports.Readdirnames(0)
	for _, name := range names {
		if strings.HasSuffix(name, unfinished) {
			dirs = append(dirs, filepath.Join(imports.Name(), name))
		}
	}
	return dirs, err
}

// download makes a repository of an archive, in a new folder dir.
func download(ctx context.Context, client *github.Client, upstream github.Repository, address github.Address, dir string) (NewCodebase, error) {
	archive, err := client.Archive(ctx, upstream, address)
	if err != nil {
		return NewCodebase{}, err
	}
	defer archive.Close()
	branch := branchFor(archive.Ref)
	commit, err := git.Import(ctx, filepath.Join(dir+unfinished, upstream.Repo), branch, "Import "+upstream.String()+"@"+archive.Ref, archive)
	if err != nil {
		return NewCodebase{}, err
	}
	if !git.IsObjectID(commit) {
		commit, _ = client.Commit(ctx, upstream.Name, archive.Ref) // only a pull request needs it, and that can ask git
	}
	if err := os.Rename(dir+unfinished, dir); err != nil {
		return NewCodebase{}, err
	}
	repo, err := git.Open(ctx, filepath.Join(dir, upstream.Repo))
	if err != nil {
		return NewCodebase{}, err
	}
	return NewCodebase{RepoPath: repo.Root, Branch: branch, Label: upstream.String()}, repo.SetSource(ctx, git.Source{URL: upstream.URL, Commit: cmp.Or(commit, archive.Ref)})
}

// branchFor names the branch of an import.
func branchFor(ref string) string {
	if git.IsObjectID(ref) { // which git would not take for the branch
		return "at-" + brief.Short(ref)
	}
	return ref
}

// ImportOf returns the codebase that the latest import of a repository made.
func (s *Service) ImportOf(ctx context.Context, source GitHubSource) (*core.Codebase, error) {
	address, err := source.address()
	if err != nil {
		return nil, err
	}
	codebases, err := store.Codebases.List(ctx, s.store.Reader, Filter{Newest: true})
	if err != nil {
		return nil, err
	}
	ref := branchFor(address.ShortRef())
	for _, codebase := range codebases {
		if codebase.SourceType == "github" && strings.HasSuffix(strings.ToLower(codebase.SourceURL), strings.ToLower("/"+address.String())) && (ref == "" || ref == codebase.Branch) {
			return codebase, nil
		}
	}
	return nil, core.Errorf(core.NotFound, "That has not been imported. Import it with: routa workspace import %s", strings.TrimSuffix(address.String()+"@"+core.Clip(address.Ref, 80), "@"))
}

// goalOf returns a prompt as it is, unless it is the URL of an issue.
func goalOf(ctx context.Context, prompt string) (string, error) {
	address, isIssue := github.ParseIssue(prompt)
	if !isIssue {
		return prompt, nil
	}
	client, err := connectGitHub(ctx)
	if err != nil {
		return "", err
	}
	issue, err := client.Issue(ctx, address)
	return brief.IssueGoal(address.Reference(), issue.URL, issue.Author, issue.Title, issue.Body), err
}
