package yamldoc

import (
	"cmp"
	"iter"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"routa/internal/core"
)

// Value is one value of a document.
type Value struct {
	doc  *document
	name string // the keys that lead to it, such as limits.stall
	line int
	node ast.Node // nil where the value is left empty
}

// Err returns the first failure in the value's document.
func (v Value) Err() error { return v.doc.err }

// Fail records that the value is wrong. The message follows the value's name.
func (v Value) Fail(format string, args ...any) {
	v.doc.fail(v.line, "%s "+format, append([]any{core.Clip(cmp.Or(v.name, "the file"), 200)}, args...)...)
}

// Check records err, if there is one, at the value's line.
func (v Value) Check(err error) {
	if err != nil {
		v.doc.fail(v.line, "%s", err)
	}
}

// Line is where the value, or its key, stands.
func (v Value) Line() int { return v.line }

// FailAt records a failure on a line of the value's document.
func (v Value) FailAt(line int, err error) { v.doc.fail(line, "%s", err) }

// IsMapping reports whether the value holds keys.
func (v Value) IsMapping() bool {
	_, ok := v.node.(*ast.MappingNode)
	return ok
}

// Empty reports whether the value is left out or null.
func (v Value) Empty() bool { return v.node == nil }

// Text returns a scalar as it is spelled, so that 010 and 1.10 stay as they are.
func (v Value) Text() string {
	switch n := v.node.(type) {
	case nil:
		return ""
	case *ast.StringNode:
		return n.Value
	case *ast.LiteralNode:
		return n.Value.Value
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode:
		return n.GetToken().Value
	}
	v.Fail("must be a single value. Put it in quotes if it holds \": \" or starts with one of [ { !")
	return ""
}

// Word returns a scalar without the blanks around it.
func (v Value) Word() string { return strings.TrimSpace(v.Text()) }

// Items returns the values of a list.
func (v Value) Items() []Value {
	list, ok := v.node.(*ast.SequenceNode)
	if !ok {
		if !v.Empty() {
			v.Fail("must be a list, such as [first, second]")
		}
		return nil
	}
	items := make([]Value, len(list.Values))
	for i, node := range list.Values {
		items[i] = v.doc.value(v.name, lineOf(node), node)
	}
	return items
}

// Entries yields a mapping's keys, passed through fold, with their values.
func (v Value) Entries(fold func(string) string) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		mapping, ok := v.node.(*ast.MappingNode)
		if !ok {
			if !v.Empty() {
				v.Fail("must hold \"key: value\" pairs")
			}
			return
		}
		seen := map[string]bool{}
		for _, pair := range mapping.Values {
			line := lineOf(pair.Key)
			if pair.Key.IsMergeKey() {
				v.doc.fail(line, "merging with << is not supported. Write the keys out")
			}
			spelled := v.doc.value("a key", line, pair.Key).Word()
			key := fold(spelled)
			value := v.doc.value(strings.TrimPrefix(v.name+"."+spelled, "."), line, pair.Value)
			if seen[key] {
				value.Fail("is given twice. Remove one")
			}
			seen[key] = true
			if v.Err() != nil || !yield(key, value) {
				return
			}
		}
	}
}

// OneOf finds text among the allowed values, and fails at v if it is none of them.
func OneOf[T ~string](v Value, field, text string, allowed []T) T {
	found, err := core.OneOf(field, text, allowed)
	v.Check(err)
	return found
}
