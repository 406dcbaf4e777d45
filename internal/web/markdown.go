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

const (
	maxMarkdown = 256 << 10
	maxEffort   = 100_000_000 // a few tenths of a second
)

// effort estimates the steps that converting takes, for the shapes that make them grow with the
// square of a text's length. The converter cannot be stopped once it has begun.
func effort(source string) (steps int) {
	var size, lines, marks, columns int // of the block since the last blank line
	defines, definitions, depth := false, 0, 0
	for line := range strings.Lines(source + "\n\n") {
		margin := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
		depth = max(depth, strings.Count(margin, " ")+4*strings.Count(margin, "\t"))
		steps += len(line)*len(line)/4 + 20*depth // open links and quotes; each open list looks at each line
		if strings.Trim(line, " \t\r\n") != "" {
			size, lines, columns = size+len(line), lines+1, max(columns, strings.Count(line, "|"))
			marks += strings.Count(line, "*") + strings.Count(line, "_") + strings.Count(line, "~") + strings.Count(line, "[")
			if defines = defines || strings.Contains(line, "]:"); defines {
				definitions = max(definitions, size)
			}
			continue
		}
		steps += marks*marks + 500*columns*lines // marks seek their partners, and short rows are filled up
		size, lines, marks, columns, defines = 0, 0, 0, 0, false
	}
	return steps + 10*definitions*strings.Count(source, "[") // each use of a link repeats its definition
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)) // the policy forbids styles
	return goldmark.New(
		goldmark.WithExtensions(tables, extension.Strikethrough, extension.TaskList, extension.Linkify),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))),
	)
})

// markdown renders what anyone wrote. Its HTML shows as text, its images as links, and all of it
// as plain text if it is too long or too costly.
func markdown(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := `<pre class="text">` + templ.EscapeString(source) + "</pre>"
		var converted strings.Builder
		if len(source) <= maxMarkdown && effort(source) <= maxEffort && converter().Convert([]byte(source), &converted) == nil {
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
