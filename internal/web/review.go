package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"routa/internal/core"
	"routa/internal/service"
)

const (
	maxPatchBytes = 16 << 20
	linesPerPage  = 8000    // a file that does not fit gets a page of its own
	linesPerFile  = 100_000 // on that page
	linesPerChunk = 100     // the browser lays out only the chunks in view
)

func (a *app) reviewRoutes() {
	a.runTab("review", "", a.reviewTab)
	a.action("/runs/{run}/review", a.sendReview)
	a.action("/runs/{run}/apply", func(r *http.Request) (string, error) {
		applied, err := a.svc.Apply(r.Context(), r.PathValue("run"), r.Form.Has("force"))
		return runURL(applied.RunID, "review") + "?" + url.Values{"applied": {applied.Commit}, "into": {applied.Into}}.Encode(), err
	})
}

type review struct {
	TaskID, File  string // what it is narrowed to
	Applied, Into string // a commit, and the branch that it is on
	Commentable   bool   // a workflow has no coordinator to ask for changes
	Diff          templ.Component
}

func (a *app) reviewTab(r *http.Request, v run) (templ.Component, error) {
	rv := review{TaskID: r.FormValue("task"), File: r.FormValue("file"), Applied: r.FormValue("applied"), Into: r.FormValue("into")}
	rv.Commentable = v.Run.Workflow == nil
	// Git runs only if the diff is rendered, which a stream does when the tip has moved.
	rv.Diff = templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var patch boundedText
		if err := a.svc.Diff(ctx, &patch, v.Run.ID, rv.TaskID, false); err != nil && !patch.full {
			return empty("The diff cannot be shown", err.Error()).Render(ctx, w)
		}
		files := parsePatch(core.Storable(patch.text.String()))
		if rv.File != "" {
			files = slices.DeleteFunc(files, func(f fileDiff) bool { return f.Path != rv.File })
		}
		return diffView(rv, files, patch.full).Render(ctx, w)
	})
	return reviewView(v, rv), nil
}

type boundedText struct {
	text strings.Builder
	full bool
}

func (b *boundedText) Write(data []byte) (int, error) {
	if b.full = b.text.Len() > maxPatchBytes; b.full {
		return 0, errors.New("the patch is too large")
	}
	return b.text.Write(data)
}

func (rv review) lineBudget() int {
	if rv.File != "" {
		return linesPerFile
	}
	return linesPerPage
}

func (a *app) sendReview(r *http.Request) (string, error) {
	paths, lines, codes, texts := r.PostForm["path"], r.PostForm["line"], r.PostForm["code"], r.PostForm["text"]
	if len(lines) != len(paths) || len(codes) != len(paths) || len(texts) != len(paths) {
		return "", core.Errorf(core.Invalid, "Each comment needs a path, line, code and text")
	}
	var comments []service.LineComment
	for i, path := range paths {
		digits, removed := strings.CutPrefix(lines[i], "-")
		line, err := strconv.Atoi(digits)
		if err != nil {
			return "", core.Errorf(core.Invalid, "A comment's line must be a number")
		}
		comments = append(comments, service.LineComment{Path: path, Line: line, Removed: removed, Code: codes[i], Text: strings.ReplaceAll(texts[i], "\r\n", "\n")})
	}
	return runURL(r.PathValue("run"), "agents"), a.svc.RequestChanges(r.Context(), r.PathValue("run"), field(r, "summary"), comments)
}

// hunks renders a file's lines. With commentable, each line's number is a button.
func hunks(file fileDiff, commentable bool) templ.Component {
	number := `<span>%d</span>`
	if commentable {
		number = `<button tabindex="-1">%d</button>`
	}
	classes := map[byte]string{'+': " add", '-': " del"}
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		var html []byte
		for _, h := range file.Hunks {
			html = fmt.Appendf(html, `<div class="hunk">%s</div>`, templ.EscapeString(h.Header))
			code := h.highlighted(file.Path)
			for start := 0; start < len(code); start += linesPerChunk {
				end, class := min(len(code), start+linesPerChunk), ""
				if end-start == linesPerChunk {
					class = "chunk"
				}
				html = fmt.Appendf(html, `<div class="%s">`, class)
				for i, line := range h.Lines[start:end] {
					html = fmt.Appendf(html, `<div class="line%s">`+number+`<code>%s</code></div>`, classes[line.Sign], line.Number, code[start+i])
				}
				html = append(html, "</div>"...)
			}
		}
		_, err := w.Write(html)
		return err
	})
}

// highlighted colours the old and the new text apart, so that a comment that opens in one does not run on in the other.
func (h hunk) highlighted(path string) []string {
	html := make([]string, len(h.Lines))
	for _, without := range []byte{'+', '-'} {
		var indexes []int
		var texts []string
		for i, line := range h.Lines {
			if line.Sign != without {
				indexes, texts = append(indexes, i), append(texts, line.Text)
			}
		}
		for i, line := range highlight(path, strings.Join(texts, "\n"))[:len(texts)] {
			html[indexes[i]] = line
		}
	}
	return html
}
