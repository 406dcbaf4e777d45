package spec

import (
	"regexp"
	"strings"
	"sync"
)

// A spec is read by lines, not as a CommonMark tree, in which four blanks would turn a heading,
// a command or a task marker into quoted code.

type kind int

const (
	prose kind = iota // one line of a paragraph
	item              // the first line of a list item
	heading
	fence
	comment
	taskStart
	taskEnd
)

// block is one line of Markdown, or a whole fence or comment.
type block struct {
	kind     kind
	line     int
	indent   int    // in columns
	level    int    // of a heading
	text     string // without indentation, list marker, checkbox or heading marks
	language string // of a fence
	unclosed bool   // a fence that runs to the end of the text
	checkbox bool
	adjacent bool // no blank line or rule comes before it
}

var (
	itemMarks  = lazyRegexp(`^(?:(?:[-*+•]|\d{1,9}[.)])(?:[ \t]+|$))+`)
	checkMark  = lazyRegexp(`^\[[ xX✓✔~-]?\](?:[ \t]+|$)`)
	fenceStart = lazyRegexp("^(?:(`{3,})([^`]*)|(~{3,})(.*))$")
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

type scanner struct {
	lines     []string
	next      int // the index of the next line, and so the number of the present one
	noComment int // no comment ends before this index
	blocks    []block
}

func scan(lines []string) []block {
	s := scanner{lines: lines}
	for adjacent := false; s.next < len(lines); {
		line := lines[s.next]
		s.next++
		b := block{line: s.next, indent: indentOf(line), text: strings.TrimSpace(line), adjacent: adjacent}
		if adjacent = b.text != "" && !isRule(b.text); adjacent {
			s.blocks = append(s.blocks, s.classify(b))
		} else if b.adjacent && b.text != "" {
			s.underline(b.text)
		}
	}
	return s.blocks
}

func (s *scanner) classify(b block) block {
	if b.kind = marker(b.text); b.kind != prose {
		return b
	}
	if level, text := headingOf(b.text); level > 0 {
		b.kind, b.level, b.text = heading, level, text
		return b
	}
	if strings.HasPrefix(b.text, "<!--") {
		return s.comment(b)
	}
	marks := itemMarks().FindString(b.text)
	box := checkMark().FindString(b.text[len(marks):])
	if marks+box != "" {
		b.kind, b.checkbox, b.text = item, box != "", b.text[len(marks+box):]
	}
	if m := fenceStart().FindStringSubmatch(b.text); m != nil {
		b.kind, b.indent = fence, columns(b.indent, marks+box)
		b.language, _, _ = strings.Cut(strings.ToLower(strings.Trim(m[2]+m[4], " \t{.}")), " ")
		b.text, b.unclosed = s.code(m[1]+m[3], b.indent)
	}
	return b
}

// code reads up to the line that closes a fence.
func (s *scanner) code(opening string, indent int) (code string, unclosed bool) {
	var lines []string
	for s.next < len(s.lines) {
		line := s.lines[s.next]
		s.next++
		if text := strings.TrimSpace(line); strings.HasPrefix(text, opening) && strings.Trim(text, opening[:1]) == "" && indentOf(line) < indent+4 {
			return dedent(lines, indent), false
		}
		lines = append(lines, line)
	}
	return dedent(lines, indent), true
}

// comment reads whole lines of an HTML comment, which never hides a task marker.
func (s *scanner) comment(b block) block {
	start := s.next - 1
	if start < s.noComment {
		return b
	}
	end := start
	for end < len(s.lines)-1 && !strings.Contains(s.lines[end], "-->") && marker(s.lines[end]) == prose {
		end++
	}
	s.noComment = end
	if _, after, ok := strings.Cut(s.lines[end], "-->"); ok && strings.TrimSpace(after) == "" {
		b.kind, b.text, s.next = comment, strings.Join(s.lines[start:end+1], "\n"), end+1
	}
	return b
}

// underline makes a heading of the line above. Dashes under a command, or under a section's only
// line, are meant as a rule.
func (s *scanner) underline(rule string) {
	last := &s.blocks[len(s.blocks)-1]
	if last.kind != prose || strings.Trim(rule, "=") != "" && strings.Trim(rule, "-") != "" {
		return
	}
	name, content, _ := splitLabel(last.text)
	if _, _, isCommand := leadingCommand(last.text); isCommand || content != "" && isSectionName(name) {
		return
	}
	if rule[0] == '-' && !isSectionName(name) && len(s.blocks) > 1 {
		above := s.blocks[len(s.blocks)-2]
		if above.kind == heading && above.level > 1 || last.adjacent && (above.kind == prose || above.kind == item) {
			return
		}
	}
	last.kind, last.level = heading, 2
	if rule[0] == '=' {
		last.level = 1
	}
}

func marker(line string) kind {
	word, ok := strings.CutPrefix(strings.TrimSpace(line), "@@@")
	switch word = strings.Trim(word, " \t:"); {
	case ok && word == "":
		return taskEnd
	case ok && (strings.EqualFold(word, "task") || strings.EqualFold(word, "tasks")):
		return taskStart
	}
	return prose
}

func headingOf(line string) (level int, text string) {
	rest := strings.TrimLeft(line, "#")
	level, text = len(line)-len(rest), strings.TrimSpace(rest)
	if level == 0 || level > 6 || text == rest && text != "" && !isSectionName(sectionKey(text)) {
		return 0, ""
	}
	if open := strings.TrimRight(text, "#"); open == "" || strings.HasSuffix(open, " ") {
		text = strings.TrimSpace(open)
	}
	return level, text
}

func isRule(text string) bool {
	return len(text) > 1 && strings.ContainsAny(text[:1], "-=*_") && strings.Trim(text, text[:1]+" ") == ""
}

func indentOf(line string) int {
	return columns(0, line[:len(line)-len(strings.TrimLeft(line, " \t"))])
}

// columns returns the column that text reaches from a given one.
func columns(column int, text string) int {
	for _, r := range text {
		if column++; r == '\t' {
			column = (column + 3) / 4 * 4
		}
	}
	return column
}

// dedent joins lines, less the blank ones at both ends and up to indent columns of what they all start with.
func dedent(lines []string, indent int) string {
	first, last := len(lines), -1
	for i, line := range lines {
		if strings.TrimSpace(line) != "" {
			first, last, indent = min(first, i), i, min(indent, indentOf(line))
		}
	}
	var kept []string
	for i := first; i <= last; i++ {
		line := lines[i]
		for column := 0; column < indent && line != "" && (line[0] == ' ' || line[0] == '\t'); line = line[1:] {
			column = columns(column, line[:1])
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}
