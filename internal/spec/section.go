package spec

import (
	"strings"
	"unicode"

	"routa/internal/core"
)

type section int

const (
	preamble section = iota // before any section
	unknown
	goal // a task's objective
	scope
	inputs
	tasks
	remarks // known, but only for readers
	// From here on, a section's entries become terms.
	dependsOn
	criteria
	verification
	setup
	sectionCount
)

var taskSections = map[string]section{
	"objective": goal, "objectives": goal, "goal": goal,
	"scope": scope, "inputs": inputs, "input": inputs,
	"depends on": dependsOn, "dependson": dependsOn, "depends upon": dependsOn, "depends": dependsOn,
	"dependencies": dependsOn, "dependency": dependsOn, "blocked by": dependsOn,
	"definition of done": criteria, "acceptance criteria": criteria,
	"verification": verification, "verification plan": verification, "verification commands": verification,
}

var specSections = map[string]section{
	"goal": goal, "goals": goal, "tasks": tasks, "setup": setup, "set up": setup,
	"acceptance criteria": criteria, "definition of done": criteria,
	"verification plan": verification, "verification": verification,
	"non goals": remarks, "nongoals": remarks, "assumptions": remarks, "rollback plan": remarks, "rollback": remarks,
}

// resultHeadings start a report on finished work, whose parts often repeat the spec's section names.
var resultHeadings = map[string]bool{
	"outcome": true, "outcomes": true, "result": true, "results": true,
	"verification results": true, "verification report": true,
}

// labelLevel is the depth of a label, below that of every heading.
const labelLevel = 7

func isSectionName(key string) bool {
	return taskSections[key] != preamble || specSections[key] != preamble
}

// sectionKey drops what decorates a name: case, numbers, emphasis, emoji and a remark in brackets.
func sectionKey(name string) string {
	name, _, _ = strings.Cut(name, "(")
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != '`' }), " "))
}

var boldLabel = lazyRegexp("^(?:\\*\\*|__)([^*_`]+)(?:\\*\\*|__)[ \t]*(:?)(.*)$")

// splitLabel reads "Name: content" or a bare name, bold or not. It returns the name's key.
func splitLabel(text string) (key, content string, bold bool) {
	if m := boldLabel().FindStringSubmatch(text); m != nil {
		name, inside, colon := strings.Cut(m[1], ":")
		if colon || m[2] != "" || m[3] == "" {
			return sectionKey(name), strings.TrimSpace(inside + m[3]), true
		}
	}
	name, content, _ := strings.Cut(text, ":")
	if emphasis := name[:len(name)-len(strings.TrimLeft(name, "*_"))]; !strings.HasSuffix(name, emphasis) {
		content = strings.TrimPrefix(content, emphasis)
	}
	return sectionKey(name), strings.TrimSpace(content), false
}

// isBoldHeading tells a bold line that heads what follows from a bold sentence.
func isBoldHeading(b block) bool {
	key, content, bold := splitLabel(b.text)
	text := strings.TrimRight(b.text, "*_")
	return b.kind == prose && bold && content == "" &&
		(strings.HasSuffix(text, ":") || strings.Count(key, " ") < 4 && !strings.HasSuffix(text, "."))
}

// place is the section that blocks are going to.
type place struct {
	section section
	level   int
	opener  block
	filled  bool
}

// splitter sorts blocks into sections.
type splitter struct {
	names      map[string]section
	namesTasks func(text string) bool // whether text is a list of task titles
	parts      [sectionCount][]block
	at         place
	outer      *place // where to go back to after a label that covers only its own line or item
	report     int    // the level of the result heading that the blocks are under, or 0
}

func split(blocks []block, names map[string]section, namesTasks func(string) bool) [sectionCount][]block {
	s := splitter{names: names, namesTasks: namesTasks, at: place{level: labelLevel - 1}}
	for _, b := range blocks {
		if s.outer != nil && s.leavesLabel(b) {
			s.at, s.outer = *s.outer, nil
		}
		switch {
		case b.kind == comment:
			s.parts[unknown] = append(s.parts[unknown], b)
		case b.kind == fence, s.report > 0 && (b.kind != heading || b.level > s.report):
			s.add(b)
		default:
			s.read(b)
		}
	}
	return s.parts
}

func (s *splitter) add(b block) {
	s.parts[s.at.section] = append(s.parts[s.at.section], b)
	s.at.filled = true
}

func (s *splitter) read(b block) {
	key, content, bold := splitLabel(b.text)
	if rest, ok := cutPrefixFold(strings.TrimLeft(b.text, "*_"), "depends on"); ok && s.names[key] != dependsOn && s.namesTasks(rest) {
		key, content = "depends on", rest
	}
	inDependencies := s.at.section == dependsOn && s.namesTasks(b.text)
	level := b.level
	if b.kind != heading {
		level = labelLevel
	}
	named := s.names[key]
	switch {
	case inDependencies && b.kind != heading:
		s.add(b)
	case named != preamble && s.opens(b, key, content, bold):
		s.open(place{section: named, level: level, opener: b}, content)
	case b.kind == heading && level <= s.at.level,
		b.kind == prose && bold && s.at.level == labelLevel && s.at.filled && (content != "" || isBoldHeading(b)):
		s.open(place{section: unknown, level: level}, "")
		if b.kind == heading && resultHeadings[key] && s.names["setup"] == setup && len(s.parts[criteria])+len(s.parts[verification]) > 0 {
			s.report = level
		}
		fallthrough
	default:
		if isBoldHeading(b) {
			b.kind = heading
		}
		s.add(b)
	}
}

// opens reports whether a line that starts with a section's name is meant as its heading.
func (s *splitter) opens(b block, key, content string, bold bool) bool {
	underHeading := s.at.section > unknown && s.at.level < labelLevel
	switch {
	case b.kind == heading, key == "depends on" && content != "":
		return true
	case b.kind == item:
		// In a list of criteria, "- Setup: takes a minute" is a criterion.
		isTerm := s.at.section >= dependsOn && s.at.opener.kind != item
		return !underHeading && !isTerm && !b.checkbox && (bold || strings.Contains(b.text, ":"))
	case content != "":
		return !underHeading || s.at.section < dependsOn || s.names[key] >= dependsOn
	}
	// A bare name, but not the last word of a wrapped sentence.
	return bold || strings.Contains(b.text, ":") || !b.adjacent && !strings.HasSuffix(b.text, ".")
}

func (s *splitter) open(next place, content string) {
	outer := s.at
	if s.outer != nil {
		outer = *s.outer
	}
	s.at, s.outer, s.report = next, nil, 0
	if next.opener.kind == item || next.opener.kind == prose && next.section == dependsOn && content != "" {
		s.outer = &outer
	}
	if content != "" {
		s.add(block{kind: prose, line: next.opener.line, indent: next.opener.indent, text: content})
	}
}

// leavesLabel reports whether b lies past a label in a list item, or past a line "Depends on: …".
func (s *splitter) leavesLabel(b block) bool {
	opener, held := s.at.opener, s.parts[s.at.section]
	switch {
	case !s.at.filled, b.indent > opener.indent:
		return false
	case s.at.section == dependsOn && (s.namesTasks(b.text) || strings.HasSuffix(held[len(held)-1].text, ",")):
		return false
	case opener.kind == item:
		// Where nothing is indented, the items after the label are its own.
		last := held[len(held)-1]
		return last.line == opener.line || last.indent > opener.indent
	}
	return b.kind != item || !b.adjacent
}

func cutPrefixFold(text, prefix string) (rest string, ok bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

// headingText is a heading without its emphasis and colon.
func headingText(text string) string {
	text = strings.TrimSuffix(text, ":")
	if inner, ok := strings.CutPrefix(text, "**"); ok && strings.Index(inner, "**") == len(inner)-2 {
		text = strings.TrimSuffix(inner, "**")
	}
	return core.OneLine(strings.TrimSuffix(text, ":"))
}
