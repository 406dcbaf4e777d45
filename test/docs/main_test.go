// Package docs holds the manual to the product: it runs the commands, parses the examples, follows the links,
// and writes the reference.
package docs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"routa/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const root = "../../"

// page is a Markdown file, with the parts that the tests look at.
type page struct {
	name, text             string // name is its path in the repository
	fences                 []fence
	spans, links, headings []string
}

type fence struct {
	language, text string
	generated      bool
}

func manual(t *testing.T) []page {
	top, _ := filepath.Glob(root + "*.md") // the patterns are well formed
	rest, _ := filepath.Glob(root + "docs/*.md")
	var pages []page
	for _, path := range append(top, rest...) {
		pages = append(pages, readPage(t, strings.TrimPrefix(path, root)))
	}
	return pages
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(root + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func readPage(t testing.TB, name string) page {
	p := page{name: name, text: readFile(t, name)}
	source := []byte(p.text)
	byHand, _, _ := strings.Cut(p.text, marker)
	document := parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(source)
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeBlock:
			language, _ := node.Language(source)
			p.fences = append(p.fences, fence{language, node.Value.Str(source), node.Pos() > len(byHand)})
		case *ast.CodeSpan:
			p.spans = append(p.spans, plain(node, source))
		case *ast.Link:
			p.links = append(p.links, node.Destination.Value(source))
		case *ast.Image:
			p.links = append(p.links, node.Destination.Value(source))
		case *ast.Heading:
			p.headings = append(p.headings, plain(node, source))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func plain(node ast.Node, source []byte) string {
	switch leaf := node.(type) {
	case *ast.Text:
		return leaf.Value.Value(source)
	case *ast.CodeSpan:
		return leaf.Value.Value(source)
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plain(child, source))
	}
	return all.String()
}

// example is the page's first fence in a language.
func (p page) example(t testing.TB, language string) string {
	t.Helper()
	for _, f := range p.fences {
		if f.language == language {
			return f.text
		}
	}
	t.Fatalf("%s has no example in %s", p.name, language)
	return ""
}
