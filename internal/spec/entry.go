package spec

import (
	"slices"
	"strings"

	"routa/internal/core"
)

// entry is a list item or a paragraph with the lines that continue it, or any other block alone.
type entry []block

func entries(blocks []block) (all []entry) {
	for _, b := range blocks {
		if last := len(all) - 1; last >= 0 && all[last].continuedBy(b) {
			all[last] = append(all[last], b)
		} else {
			all = append(all, entry{b})
		}
	}
	return all
}

func (e entry) continuedBy(b block) bool {
	first := e[0]
	return b.kind == prose && (first.kind == item && (b.adjacent || b.indent > first.indent) || first.kind == prose && b.adjacent)
}

func (e entry) text() string {
	lines := make([]string, len(e))
	for i, b := range e {
		lines[i] = b.text
	}
	return core.OneLine(strings.Join(lines, " "))
}

// plainText writes blocks out in one style, whichever they were written in.
func plainText(blocks []block) string {
	var lines []string
	for _, e := range entries(blocks) {
		switch first := e[0]; first.kind {
		case fence:
			lines = append(lines, "```"+first.language, first.text, "```")
		case heading:
			lines = append(lines, headingText(first.text)+":")
		case item:
			lines = append(lines, "- "+e.text())
		default:
			lines = append(lines, e.text())
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// readCriteria returns a section's list items or, if it has none, its lines; and the blocks left over.
func readCriteria(blocks []block) (found []string, rest []block) {
	found = []string{}
	hasList := slices.ContainsFunc(blocks, func(b block) bool { return b.kind == item })
	for _, e := range entries(blocks) {
		switch {
		case e[0].kind == item:
			found = appendFilled(found, e.text())
		case e[0].kind == prose && !hasList:
			for _, b := range e {
				found = appendFilled(found, b.text)
			}
		default:
			rest = append(rest, e...)
		}
	}
	return found, rest
}

// appendFilled leaves out text that only says that there is nothing.
func appendFilled(list []string, text string) []string {
	if saysNone(text) {
		return list
	}
	return append(list, core.OneLine(text))
}

func saysNone(text string) bool {
	switch core.TitleKey(strings.Trim(text, " \t*_`\"'().-–—")) {
	case "", "none", "n/a", "na", "nothing", "no dependencies", "none needed", "none required", "not applicable":
		return true
	}
	return false
}
