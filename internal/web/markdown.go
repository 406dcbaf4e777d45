package web

import (
	"context"
	"io"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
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

var (
	markdownParser   = sync.OnceValue(func() parser.Parser { return parser.New(parser.WithExtensions(extension.NewGFMParser())) })
	markdownRenderer = sync.OnceValue(func() html.Renderer {
		tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)) // the policy forbids styles
		return html.New(html.WithExtensions(tables, extension.NewStrikethroughHTMLRenderer()), html.WithNodeRendererDecorators(inert))
	})
)

// markdown renders what anyone wrote. Its HTML shows as text, its images as links, and all of it
// as plain text if it is too long or too costly.
func markdown(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		shown := `<pre class="text">` + templ.EscapeString(source) + "</pre>"
		var converted strings.Builder
		if text := []byte(source); len(text) <= maxMarkdown && effort(source) <= maxEffort &&
			markdownRenderer().Render(&converted, text, markdownParser().Parse(text)) == nil {
			shown = converted.String()
		}
		_, err := io.WriteString(w, `<div class="prose">`+shown+"</div>")
		return err
	})
}

// inert renders the nodes that would hide text, load something or take input.
var inert = map[ast.NodeKind]html.NodeRendererDecorator{
	ast.KindRawHTML: replacedBy(func(node *ast.RawHTML, source []byte) string { return templ.EscapeString(node.Value.Str(source)) }),
	ast.KindHTMLBlock: replacedBy(func(node *ast.HTMLBlock, source []byte) string {
		return `<p class="text">` + templ.EscapeString(node.Value.Str(source)) + "</p>"
	}),
	ast.KindCodeBlock: replacedBy(func(node *ast.CodeBlock, source []byte) string {
		language, _ := node.Language(source)
		return "<pre><code>" + strings.Join(highlight(language, node.Value.Str(source)), "\n") + "</code></pre>"
	}),
	ast.KindImage: replacedBy(func(node *ast.Image, source []byte) string {
		address := node.Destination.Value(source)
		return `<a href="` + templ.EscapeString(string(templ.URL(address))) + `">Image: ` + templ.EscapeString(address) + "</a>"
	}),
	ast.KindParagraph: withTaskBox,
}

func replacedBy[N ast.Node](markup func(node N, source []byte) string) html.NodeRendererDecorator {
	return func(html.NodeRenderer) html.NodeRenderer {
		return html.NodeRendererFunc(func(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (_ ast.WalkStatus, err error) {
			if entering {
				_, err = io.WriteString(w, markup(node.(N), source))
			}
			return ast.WalkSkipChildren, err
		})
	}
}

var taskBoxes = map[extension.TaskStatus]string{extension.TaskStatusActive: "☐ ", extension.TaskStatusCompleted: "☑ "}

func withTaskBox(paragraph html.NodeRenderer) html.NodeRenderer {
	return html.NodeRendererFunc(func(w io.Writer, source []byte, node ast.Node, entering bool, rc renderer.Context) (ast.WalkStatus, error) {
		next, err := paragraph.Render(w, source, node, entering, rc)
		if status, isTask := extension.TaskStatusOf(node.Parent()); isTask && entering && node.PreviousSibling() == nil && err == nil {
			_, err = io.WriteString(w, taskBoxes[status])
		}
		return next, err
	})
}
