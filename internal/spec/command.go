package spec

import (
	"slices"
	"strings"
)

// Command cleans a command that was given as a tool's argument: it drops the blanks and one code span
// or shell fence around it.
func Command(text string) string {
	text = strings.TrimSpace(text)
	if first, _, multiline := strings.Cut(text, "\n"); multiline && fenceStart().MatchString(first) {
		if blocks := scan(splitLines(text)); len(blocks) == 1 && isShell(blocks[0]) && !blocks[0].unclosed {
			return script(blocks[0].text)
		}
		return text
	}
	if code, rest, ok := codeSpan(text); ok && rest == "" {
		return code
	}
	return text
}

// codeSpan reads the code span that text starts with.
func codeSpan(text string) (code, rest string, ok bool) {
	ticks := func(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }
	width := ticks(text)
	for at := width; width > 0 && at < len(text); {
		run := ticks(text[at:])
		if run == width {
			return strings.TrimSpace(text[width:at]), text[at+run:], true
		}
		at += max(run, 1)
	}
	return "", text, false
}

var (
	commandLead   = lazyRegexp("^(?i)[*_]*(?:run[*_:]*[ \t]*[*_:]*[ \t]*)?`")
	secondCommand = lazyRegexp("^(?i)(?:[ *_,;]|&&|\\band\\b|\\bthen\\b|\\brun\\b)+`")
	outputLead    = lazyRegexp(`(?i)^\W*(?:expected|expect|output|you should see|(?:it )?(?:should )?(?:prints?|shows?|outputs?))\b[^:]*:\W*$|\boutput\W*$`)
)

// leadingCommand reads the code span that starts text, or that follows "Run" there.
func leadingCommand(text string) (command, rest string, ok bool) {
	lead := commandLead().FindString(text)
	if lead == "" {
		return "", text, false
	}
	command, rest, ok = codeSpan(text[len(lead)-1:])
	return strings.TrimPrefix(command, "$ "), rest, ok && command != ""
}

func isShell(b block) bool {
	return b.kind == fence && slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "terminal", "shell-session", "sh-session", "shellscript"}, b.language)
}

// steps is what a section of commands holds.
type steps struct {
	commands, manual []string
	rest             []block // subheadings, and what is said after a command
}

func (r *reader) readSteps(blocks []block) steps {
	s := steps{commands: []string{}, manual: []string{}}
	above := ""
	for _, e := range entries(blocks) {
		switch b := e[0]; {
		case b.kind == heading:
			s.rest = append(s.rest, b)
		case isShell(b) && (b.language != "" || !outputLead().MatchString(above)) && script(b.text) != "":
			if b.unclosed {
				r.problem(b.line, "this fence is not closed, so its command has no end. Close it")
			}
			s.commands = append(s.commands, script(b.text))
		case b.kind == fence:
			s.manual = appendFilled(s.manual, b.text)
		default:
			r.readStepLines(e, &s)
		}
		above = e[len(e)-1].text
	}
	return s
}

func (r *reader) readStepLines(e entry, s *steps) {
	var manual entry
	afterCommand := false
	for i := 0; i < len(e); i++ {
		b := e[i]
		command, rest, ok := leadingCommand(b.text)
		if !ok && i+1 < len(e) && (commandLead().MatchString(b.text) || sectionKey(b.text) == "run") {
			if command, rest, ok = leadingCommand(b.text + " " + e[i+1].text); ok {
				i++
				if strings.Contains(b.text, "`") {
					r.warn("line %d: a code span runs over two lines and is read as one: %s", b.line, quote(command))
				}
			}
		}
		switch {
		case ok && saysNone(command):
		case ok:
			s.commands, afterCommand = append(s.commands, command), true
			s.manual, manual = appendFilled(s.manual, manual.text()), nil
			s.rest = append(s.rest, block{text: strings.Trim(rest, " *_.")})
			if secondCommand().MatchString(rest) {
				r.warn("line %d: only the first code span is a command. Give each command a line of its own", b.line)
			}
		case afterCommand && e[0].kind == item && b.indent > e[0].indent:
			s.rest = append(s.rest, b)
		default:
			manual = append(manual, b)
		}
	}
	s.manual = appendFilled(s.manual, manual.text())
}
