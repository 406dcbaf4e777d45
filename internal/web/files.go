package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

const filesPerFolder = 2000

func filesURL(codebase *core.Codebase, path string) string {
	return pathOf("workspaces", codebase.WorkspaceID, "files") + "?" + url.Values{"codebase": {codebase.ID}, "path": {path}}.Encode()
}

func (a *app) filesPage(r *http.Request) (page, error) {
	files, err := a.svc.Files(r.Context(), r.PathValue("id"), r.FormValue("codebase"))
	if err != nil {
		return page{}, err
	}
	entry, err := files.Entry(r.Context(), r.FormValue("path"))
	if err != nil {
		return page{}, err
	}
	query := word(r, "q")
	// It is read only if it is rendered, which a stream does when the commit has moved.
	content := templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		view, err := contentOf(ctx, files, entry, query)
		if err != nil {
			view = empty("This cannot be shown", err.Error())
		}
		return view.Render(ctx, w)
	})
	return page{Title: cmp.Or(query, entry.Path, files.Codebase.Label), Section: "/workspaces", Body: filesView(files, entry.Path, query, content)}, nil
}

func contentOf(ctx context.Context, files *service.Files, entry service.TreeEntry, query string) (templ.Component, error) {
	switch {
	case query != "":
		matches, more, err := files.Search(ctx, query, 0)
		return matchesView(files.Codebase, matches, more), err
	case entry.Type == "submodule":
		return empty("A submodule", "Its files are in another repository."), nil
	case entry.Type == "dir":
		entries, err := files.List(ctx, entry.Path, false)
		slices.SortStableFunc(entries, func(a, b service.TreeEntry) int { return rank(a) - rank(b) })
		return folderView(files.Codebase, entries), err
	}
	file, err := files.Read(ctx, entry.Path)
	return fileView(file), err
}

// rank puts folders first.
func rank(entry service.TreeEntry) int {
	if entry.Type == "dir" {
		return 0
	}
	return 1
}

// ancestors lists a path's folders from the top, and then the path itself.
func ancestors(path string) (paths []string) {
	for i, c := range path + "/" {
		if c == '/' && i > 0 {
			paths = append(paths, path[:i])
		}
	}
	return paths
}

func byteCount(size int64) string {
	switch {
	case size < 1000:
		return fmt.Sprintf("%d B", size)
	case size < 1e6:
		return fmt.Sprintf("%.1f kB", float64(size)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}

func linesOf(file service.File) []string {
	return highlight(file.Path, strings.TrimSuffix(strings.ReplaceAll(file.Content, "\r\n", "\n"), "\n"))
}
