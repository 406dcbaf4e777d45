package yamldoc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"routa/internal/core"
)

// Set returns a document in which a path of keys leads to a string or a []string, or with nil to
// nothing. Only the lines of one entry change, and their comments stay. Keys match in any case,
// except under env.
func Set(text string, path []string, value any) (string, error) {
	file, err := parser.ParseBytes([]byte(text), 0)
	if err != nil {
		return "", core.Errorf(core.Invalid, "The file is not valid YAML") // the parser's own words quote it
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	if text == "" {
		lines = nil
	}
	var node ast.Node
	for _, doc := range file.Docs {
		node = cmp.Or(node, doc.Body)
	}

	var entry *ast.MappingValueNode
	for depth := range path {
		mapping, isMapping := node.(*ast.MappingNode)
		if entry != nil && (!isMapping || mapping.IsFlowStyle) {
			return rewrite(lines, entry, inline(node, path, depth, value)), nil
		}
		if isMapping && mapping.IsFlowStyle {
			return "", core.Errorf(core.Conflict, "The whole file is one {…} mapping, which cannot be changed in place. Edit it yourself")
		}
		if entry = find(mapping, path, depth); entry == nil {
			return insert(lines, mapping, path[depth:], value), nil
		}
		node = entry.Value
	}
	return rewrite(lines, entry, written(value)), nil
}

func find(mapping *ast.MappingNode, path []string, depth int) *ast.MappingValueNode {
	if mapping == nil {
		return nil
	}
	exact := depth > 2 && path[depth-1] == "env"
	for _, entry := range mapping.Values {
		if key := entry.Key.GetToken().Value; key == path[depth] || !exact && strings.EqualFold(key, path[depth]) {
			return entry
		}
	}
	return nil
}

// written is a value in flow style, or "" for nil.
func written(value any) string {
	switch value := value.(type) {
	case string:
		if plain := strings.Trim(strings.ToLower(value), "abcdefghijklmnopqrstuvwxyz0123456789_-./") == ""; plain && !token.IsNeedQuoted(value) {
			return value
		}
		return strconv.Quote(value)
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = written(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return ""
}

// inline writes a node in flow style, with the rest of the path set in it.
func inline(node ast.Node, path []string, depth int, value any) string {
	if depth == len(path) {
		return written(value)
	}
	var entries []string
	mapping, _ := node.(*ast.MappingNode)
	found := find(mapping, path, depth)
	add := func(key string, inner ast.Node) {
		if text := inline(inner, path, depth+1, value); text != "" {
			entries = append(entries, key+": "+text)
		}
	}
	if mapping != nil {
		for _, entry := range mapping.Values {
			if entry == found {
				add(entry.Key.String(), entry.Value)
			} else {
				entries = append(entries, strings.TrimSpace(entry.Key.String())+": "+strings.TrimSpace(entry.Value.String()))
			}
		}
	}
	if found == nil {
		add(written(path[depth]), nil)
	}
	if len(entries) == 0 {
		return ""
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// extent returns the indexes of an entry's first line and of the line after its last.
func extent(lines []string, entry *ast.MappingValueNode) (first, end int) {
	at := entry.Key.GetToken().Position
	first, end = at.Line-1, at.Line
	for i := end; i < len(lines); i++ {
		text := strings.TrimLeft(lines[i], " ")
		if text == "" || text[0] == '#' {
			continue
		}
		indent := len(lines[i]) - len(text)
		if indent < at.Column && !strings.ContainsAny(text[:1], "]}") && (indent < at.Column-1 || !strings.HasPrefix(text, "- ")) {
			break
		}
		end = i + 1
	}
	return first, end
}

func margin(entry *ast.MappingValueNode) string {
	return strings.Repeat(" ", entry.Key.GetToken().Position.Column-1)
}

// rewrite gives an entry a new value, or with "" removes it.
func rewrite(lines []string, entry *ast.MappingValueNode, value string) string {
	first, end := extent(lines, entry)
	var replacement []string
	if value != "" {
		replacement = []string{margin(entry) + written(entry.Key.GetToken().Value) + ": " + value}
	}
	for _, t := range lexer.Tokenize(strings.Join(lines[first:end], "\n")) {
		switch {
		case t.Type != token.CommentType:
		case t.Position.Line == 1 && value != "":
			replacement[0] += " #" + t.Value
		default:
			replacement = append(replacement, margin(entry)+"#"+t.Value)
		}
	}
	return strings.Join(slices.Replace(lines, first, end, replacement...), "\n") + "\n"
}

// insert adds a path that the mapping lacks, after its last entry.
func insert(lines []string, mapping *ast.MappingNode, path []string, value any) string {
	at, indent := len(lines), ""
	if mapping != nil {
		last := mapping.Values[len(mapping.Values)-1]
		_, at = extent(lines, last)
		indent = margin(last)
	}
	if value != nil {
		var added []string
		for depth, key := range path {
			added = append(added, indent+strings.Repeat("  ", depth)+written(key)+":")
		}
		added[len(added)-1] += " " + written(value)
		lines = slices.Insert(lines, at, added...)
	}
	return strings.Join(lines, "\n") + "\n"
}
