// Package yamldoc reads YAML that people write by hand. Scalars keep their spelling, and each
// error names its file and line.
package yamldoc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"routa/internal/core"
)

// maxTokens bounds the parser, whose cost grows with the square of a file's keys and depth.
const maxTokens = 10_000

type document struct {
	file    string
	anchors map[string]ast.Node
	aliases map[ast.Node]ast.Node
	err     error
}

// Parse returns the top value of text. Reading a value never fails: it gives a zero, and Err
// reports the first thing that went wrong, a syntax error included.
func Parse(file, text string) Value {
	doc := &document{file: file, anchors: map[string]ast.Node{}, aliases: map[ast.Node]ast.Node{}}
	return doc.value("", 1, doc.parse(text))
}

func (d *document) parse(text string) (body ast.Node) {
	// The library panics on some malformed input.
	defer func() {
		if recover() != nil {
			body = nil
			d.fail(1, "this is not valid YAML")
		}
	}()
	tokens := lexer.Tokenize(text)
	for i, t := range tokens {
		if i == maxTokens {
			d.fail(t.Position.Line, "the file has more than %d keys, values and marks. Shorten it", maxTokens)
			return nil
		}
		if t.NextType() == token.MappingValueType && len(t.Value) > core.MaxTitleBytes {
			d.fail(t.Position.Line, "a key has more than %d bytes", core.MaxTitleBytes)
			return nil
		}
	}
	parsed, err := parser.Parse(tokens, 0)
	if err != nil {
		line, message := 1, err.Error()
		if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
			line, message = located.GetToken().Position.Line, located.GetMessage()
		}
		d.fail(line, "this is not valid YAML: %s%s", core.Clip(core.OneLine(strings.ReplaceAll(message, "\t", `\t`)), 200), usualFix(text, message))
		return nil
	}
	for _, part := range parsed.Docs {
		if part.Body == nil || part.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			d.fail(lineOf(part.Body), "a second YAML document starts here. Remove the --- above it")
		}
		body = part.Body
		ast.Walk(d, body)
	}
	return body
}

// Visit ties each alias to the last anchor of its name.
func (d *document) Visit(node ast.Node) ast.Visitor {
	switch n := node.(type) {
	case *ast.AnchorNode:
		d.anchors[n.Name.GetToken().Value] = n.Value
	case *ast.AliasNode:
		target, ok := d.anchors[n.Value.GetToken().Value]
		if !ok {
			d.fail(lineOf(n), "a value that starts with * must name an anchor. Put it in quotes")
		}
		d.aliases[n] = target
	}
	return d
}

// value looks through anchors and aliases.
func (d *document) value(name string, line int, node ast.Node) Value {
	if anchor, ok := node.(*ast.AnchorNode); ok {
		node = anchor.Value
	}
	if alias, ok := node.(*ast.AliasNode); ok {
		node = d.aliases[alias]
	}
	if _, ok := node.(*ast.NullNode); ok {
		node = nil
	}
	return Value{doc: d, name: name, line: line, node: node}
}

func (d *document) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = Errorf(d.file, line, format, args...)
	}
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

// usualFix mends the slips that people make most when they type or paste YAML.
func usualFix(text, message string) string {
	before, _, pasted := strings.Cut(text, ":\u00a0")
	switch {
	case pasted:
		return fmt.Sprintf(". Line %d has a no-break space after its colon: type a plain one", strings.Count(before, "\n")+1)
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		return ". Remove the code fence around it"
	case strings.Contains(message, "\t"), strings.Contains(message, "tab character"):
		return ". Indent with spaces"
	case strings.Contains(message, "mapping value is not allowed"):
		return `. Check the indentation, and put a value that holds ": " in quotes`
	}
	return ""
}
