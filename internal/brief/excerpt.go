package brief

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"routa/internal/core"
)

var (
	// routine is how the common test runners and build tools say that something went well.
	routine = regexp.MustCompile(`^\s*(ok\s|PASS\b|--- (PASS|SKIP)|=== (RUN|PAUSE|CONT|NAME)|\?\s.*\[no test files\]|[✓✔√]|(go: d|D)ownloading |Compiling )|\.\.\. ok$|::\S+ PASSED\b`)
	trouble = regexp.MustCompile(`(?i)\bfail(ed|ure|ing)?\b|error\b|\bpanic|exception\b|\bfatal\b|assert|\bexpected\b|traceback|^\s*(not ok|E  |[✗✕✖×●])|\.\w+:\d+(:\d+)?: `)
)

const (
	linesBefore, linesAfter = 2, 10 // around a line that names trouble
	lastLines               = 12    // where tools sum up
	maxLineBytes            = 500
	gapMark                 = "[… %d lines]"
)

// Excerpt cuts a failing command's output to about limit bytes that explain the failure: its end, and
// what surrounds the first lines that name trouble. Short output stays whole.
func Excerpt(output string, limit int) string {
	lines := screenLines(output)
	if whole := strings.Join(lines, "\n"); len(whole) <= limit/4 {
		return whole
	}

	e := excerpt{lines: lines, kept: make([]bool, len(lines)), room: limit / 3, longest: max(maxLineBytes, limit/len(lines))}
	e.keepEnd(lastLines)
	e.room += limit - limit/3
	if first := e.keepTrouble(); first < 0 || first >= len(lines)-lastLines { // by words that are not known here, so any line may matter
		for i := 0; i < len(lines) && e.room > limit/3; i++ {
			e.keep(i)
		}
		e.keepEnd(len(lines))
	}
	return cmp.Or(e.String(), core.ClipMiddle(output, limit))
}

// Trouble returns about limit bytes around the first lines that name trouble, or "".
func Trouble(output string, limit int) string {
	lines := screenLines(output)
	e := excerpt{lines: lines, kept: make([]bool, len(lines)), room: limit, longest: maxLineBytes}
	e.keepTrouble()
	return e.String()
}

func screenLines(output string) []string {
	lines := strings.Split(strings.TrimRight(ansi.Strip(output), "\r\n"), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:] // what a progress bar leaves on the screen
	}
	return lines
}

type excerpt struct {
	lines         []string
	kept          []bool
	room, longest int
}

func (e *excerpt) keep(i int) {
	if e.room > 0 && !e.kept[i] && !routine.MatchString(e.lines[i]) {
		e.lines[i], e.kept[i] = core.ClipMiddle(e.lines[i], e.longest), true
		if e.room -= len(e.lines[i]) + 1; i > 0 && !e.kept[i-1] && (i+1 == len(e.kept) || !e.kept[i+1]) {
			e.room -= len(gapMark)
		}
	}
}

// keepTrouble returns the number of the first line that names trouble, or -1.
func (e *excerpt) keepTrouble() (first int) {
	first = -1
	for i, line := range e.lines {
		if e.room > 0 && trouble.MatchString(line) && !routine.MatchString(line) {
			if first < 0 {
				first = i
			}
			for near := max(i-linesBefore, 0); near <= min(i+linesAfter, len(e.lines)-1); near++ {
				e.keep(near)
			}
		}
	}
	return first
}

func (e *excerpt) keepEnd(count int) {
	for i := len(e.lines) - 1; i >= max(len(e.lines)-count, 0); i-- {
		e.keep(i)
	}
}

func (e *excerpt) String() string {
	var shown []string
	for i := 0; i < len(e.lines); {
		switch gap := slices.Index(e.kept[i:], true); {
		case gap == 0:
			shown = append(shown, e.lines[i])
			i++
		case gap < 0:
			return strings.Join(shown, "\n")
		default:
			shown = append(shown, fmt.Sprintf(gapMark, gap))
			i += gap
		}
	}
	return strings.Join(shown, "\n")
}
