package web

import (
	"context"
	"io"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// maxMarkdown bounds the parser's time, which some texts make grow faster than their length.
const maxMarkdown = 256 << 10

var converter = sync.OnceValue(func() goldmark.Markdown {
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)) // the policy forbids styles
	return goldmark.New(
		goldmark.WithExtensions(tables, extension.Strikethrough, extension.TaskList, extension.Linkify),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))),
	)
})

// markdown renders what anyone wrote. Its HTML shows as text, and its images as links.
func markdown(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := `<pre class="text">` + templ.EscapeString(source) + "</pre>"
		var converted strings.Builder
		if len(source) <= maxMarkdown && converter().Convert([]byte(source), &converted) == nil {
			html = converted.String()
		}
		_, err := io.WriteString(w, `<div class="prose">`+html+"</div>")
		return err
	})
}

// inert renders the nodes that would hide text, load something or take input.
type inert struct{}

func (inert) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	leaf := func(kind ast.NodeKind, html func(node ast.Node, source []byte) string) {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
			if entering {
				_, err = w.WriteString(html(node, source))
			}
			return ast.WalkSkipChildren, err
		})
	}
	leaf(ast.KindRawHTML, func(node ast.Node, source []byte) string {
		return templ.EscapeString(string(node.(*ast.RawHTML).Segments.Value(source)))
	})
	leaf(ast.KindHTMLBlock, func(node ast.Node, source []byte) string {
		text := string(node.Lines().Value(source))
		if block := node.(*ast.HTMLBlock); block.HasClosure() {
			text += string(block.ClosureLine.Value(source))
		}
		return `<p class="text">` + templ.EscapeString(text) + "</p>"
	})
	leaf(ast.KindFencedCodeBlock, func(node ast.Node, source []byte) string {
		language := string(node.(*ast.FencedCodeBlock).Language(source))
		return "<pre><code>" + strings.Join(highlight(language, string(node.Lines().Value(source))), "\n") + "</code></pre>"
	})
	leaf(ast.KindImage, func(node ast.Node, _ []byte) string {
		address := string(node.(*ast.Image).Destination)
		return `<a href="` + templ.EscapeString(string(templ.URL(address))) + `">Image: ` + templ.EscapeString(address) + "</a>"
	})
	leaf(extast.KindTaskCheckBox, func(node ast.Node, _ []byte) string {
		if node.(*extast.TaskCheckBox).IsChecked {
			return "☑ "
		}
		return "☐ "
	})
}
