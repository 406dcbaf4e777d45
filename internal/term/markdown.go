package term

import (
	"fmt"
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

const (
	maxMarkdownBytes = 32 << 10 // the parser is quadratic on some input, so longer text is shown as it is
	maxMarkdownDepth = 24
	minMarkdownWidth = 10
)

var escaped = regexp.MustCompile(`\\([[:punct:]])`)

// Markdown renders someone's text within a width. Link targets and HTML are shown, never hidden.
// With width 0 the text stays as it was written.
func Markdown(source string, width int) string {
	source = strings.Trim(Safe(source), "\n")
	if width < minMarkdownWidth || len(source) > maxMarkdownBytes {
		return Wrap(source, width)
	}
	m := markdown(source)
	document := parser.New().Parse(m)
	if deeperThan(document, maxMarkdownDepth) {
		return Wrap(source, width)
	}
	return Wrap(m.blocks(document, width, "\n\n"), width)
}

func deeperThan(parent ast.Node, levels int) bool {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if levels == 0 || deeperThan(node, levels-1) {
			return true
		}
	}
	return false
}

// markdown is the source to which a tree's nodes point.
type markdown []byte

func (m markdown) blocks(parent ast.Node, width int, gap string) string {
	var parts []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if part := m.block(node, max(width, minMarkdownWidth/2)); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, gap)
}

func (m markdown) block(node ast.Node, width int) string {
	switch node := node.(type) {
	case *ast.Heading:
		return ansi.Wrap(m.inline(node, Strong), width, "")
	case *ast.Paragraph:
		return m.paragraph(node, width)
	case *ast.ThematicBreak:
		return Faint.Render(strings.Repeat("─", min(width, 20)))
	case *ast.Blockquote:
		bar := Faint.Render("│ ")
		return hang(bar, bar, m.blocks(node, width-2, "\n\n"))
	case *ast.List:
		return m.list(node, width)
	case *ast.CodeBlock:
		return verbatim(node.Value.Str(m), width)
	case *ast.HTMLBlock:
		return verbatim(node.Value.Str(m), width)
	}
	return ""
}

func verbatim(code string, width int) string {
	lines := strings.ReplaceAll(strings.TrimRight(code, "\n"), "\t", "    ")
	return hang("  ", "  ", paint(Accent, ansi.Hardwrap(lines, width-2, true)))
}

func (m markdown) paragraph(node ast.Node, width int) string {
	content := m.inline(node, lipgloss.NewStyle())
	if table := tableOf(content); table != "" && lipgloss.Width(table) <= width {
		return table
	}
	return ansi.Wrap(content, width, "")
}

// tableOf aligns a paragraph that is a pipe table, or returns "".
func tableOf(paragraph string) string {
	lines := strings.Split(paragraph, "\n")
	if len(lines) < 3 || !strings.Contains(lines[1], "|") || strings.Trim(lines[1], "|-: ") != "" {
		return ""
	}
	var rows [][]string
	for _, line := range lines {
		cells := strings.Split(strings.Trim(line, "| "), "|")
		if len(rows) > 0 && len(cells) != len(rows[0]) {
			return ""
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows = append(rows, cells)
	}
	return strings.TrimSuffix(Table(rows[0], rows[2:]), "\n")
}

func (m markdown) list(list *ast.List, width int) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		bullet := "• "
		if list.IsOrdered() {
			bullet = fmt.Sprintf("%d. ", list.Start+len(items))
		}
		indent := ansi.StringWidth(bullet)
		items = append(items, hang(Faint.Render(bullet), strings.Repeat(" ", indent), m.blocks(item, width-indent, "\n")))
	}
	return strings.Join(items, "\n")
}

func (m markdown) inline(parent ast.Node, style lipgloss.Style) string {
	var b strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			b.WriteString(paint(style, escaped.ReplaceAllString(node.Value.Str(m), "$1"))) // an entity stays, since it may stand for a control character
			if node.SoftLineBreak() || node.HardLineBreak() {                              // in a conversation, a new line is meant
				b.WriteString("\n")
			}
		case *ast.CodeSpan:
			b.WriteString(paint(style.Inherit(Accent), node.Value.Value(m)))
		case *ast.Strong:
			b.WriteString(m.inline(node, style.Bold(true)))
		case *ast.Emphasis:
			b.WriteString(m.inline(node, style.Italic(true)))
		case *ast.Link:
			b.WriteString(m.inline(node, style) + Faint.Render(" ("+node.Destination.Str(m)+")"))
		case *ast.Image:
			b.WriteString(m.inline(node, style) + Faint.Render(" ("+node.Destination.Str(m)+")"))
		case *ast.AutoLink:
			b.WriteString(paint(style, node.Label.Str(m)))
		case *ast.RawHTML:
			b.WriteString(paint(style, node.Value.Str(m)))
		}
	}
	return b.String()
}

// paint styles each line by itself, where Render would pad them to a box.
func paint(style lipgloss.Style, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}

func hang(first, rest, text string) string { return first + strings.ReplaceAll(text, "\n", "\n"+rest) }
