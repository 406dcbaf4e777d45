package service

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
)

type (
	// TreeEntry is one path of a codebase.
	TreeEntry = git.Entry
	// Match is one result of a search.
	Match = git.Match
)

// Files reads the commit from which a codebase's runs start.
type Files struct {
	Codebase *core.Codebase
	Commit   string

	repo *git.Repository
}

// Files opens the named codebase of a workspace, or with "" its default one.
func (s *Service) Files(ctx context.Context, workspaceID, codebaseID string) (*Files, error) {
	if err := requireUser(ctx); err != nil {
		return nil, err
	}
	codebase, err := s.codebaseFor(ctx, workspaceID, codebaseID)
	if err != nil {
		return nil, err
	}
	repo, commit, err := s.openCodebase(ctx, codebase)
	return &Files{codebase, commit, repo}, err
}

// Entry finds a path. "" is the root.
func (f *Files) Entry(ctx context.Context, path string) (TreeEntry, error) {
	path = filepath.Clean(strings.TrimLeft(path, "/"))
	if !filepath.IsLocal(path) || len(path) > 4096 || strings.Contains(path, "\x00") {
		return TreeEntry{}, core.Errorf(core.Invalid, "path: %q is not a path inside the repository", core.Clip(path, 200))
	}
	if path == "." {
		path = ""
	}
	entry, found, err := f.repo.Entry(ctx, f.Commit, path)
	if err == nil && !found {
		err = core.Errorf(core.NotFound, "path: %s has no %q. Look for it in the tree, or search for its name", f.Codebase.Label, core.Clip(path, 200))
	}
	return entry, err
}

// List returns what is in a folder, and with deep what is below that too.
func (f *Files) List(ctx context.Context, path string, deep bool) ([]TreeEntry, error) {
	folder, err := f.Entry(ctx, path)
	if err != nil {
		return nil, err
	}
	if folder.Type != "dir" {
		return nil, core.Errorf(core.Invalid, "path: %q is a %s, not a folder. Read it as a file", folder.Path, folder.Type)
	}
	return f.repo.List(ctx, folder, deep)
}

// File is a file with its text.
type File struct {
	TreeEntry
	Content   string `json:"content" doc:"Of a link, where it points. Empty if the file is binary"`
	Binary    bool   `json:"binary"`
	Truncated bool   `json:"truncated" doc:"content is only the first megabyte"`
}

// Read reads a file. It does not follow a link.
func (f *Files) Read(ctx context.Context, path string) (File, error) {
	const limit = 1 << 20
	entry, err := f.Entry(ctx, path)
	if err != nil {
		return File{}, err
	}
	file := File{TreeEntry: entry}
	if entry.Type == "dir" || entry.Type == "submodule" {
		return file, core.Errorf(core.Invalid, "path: %q is not a file. Name one from the tree", entry.Path)
	}
	content, err := f.repo.Read(ctx, entry, limit)
	if file.Binary = bytes.IndexByte(content, 0) >= 0; !file.Binary {
		file.Content, file.Truncated = core.Storable(string(content)), entry.Size > limit
	}
	return file, err
}

// Search finds a text, in any letter case, in paths and then in files. A limit of 0 is 100.
func (f *Files) Search(ctx context.Context, text string, limit int) (matches []Match, more bool, err error) {
	if err := core.Require("q", text, 1000); err != nil {
		return nil, false, err
	}
	if text = strings.TrimSpace(text); strings.ContainsAny(text, "\n\x00") {
		return nil, false, core.Errorf(core.Invalid, "q must be one line of text")
	}
	limit = cmp.Or(limit, 100)
	matches, err = f.repo.Search(ctx, f.Commit, text, limit+1)
	return matches[:min(len(matches), limit)], len(matches) > limit, err
}
