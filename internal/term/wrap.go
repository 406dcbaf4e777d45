package term

import (
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// margin matches what the rest of a wrapped line hangs under: blanks, and a bullet, number or prompt.
var margin = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ *(?:[-+!$>›•·│✓✗?] |\d+\. )?`) })

// Wrap breaks styled lines between words, so that none is wider than width. With 0 it changes nothing.
func Wrap(text string, width int) string {
	if width <= 0 {
		return text
	}
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		if ansi.StringWidth(line) <= width {
			continue
		}
		hang := min(ansi.StringWidth(margin().FindString(ansi.Strip(line))), width/2)
		room := width - max(hang, min(2, width/2))
		body := ansi.Hardwrap(ansi.Wrap(ansi.TruncateLeft(line, hang, ""), room, ""), room, true)
		lines[i] = ansi.Truncate(line, hang, "") + strings.ReplaceAll(body, "\n", "\n"+strings.Repeat(" ", width-room))
	}
	return strings.Join(lines, "\n")
}

// Fit cuts a styled line to a width.
func Fit(line string, width int) string { return ansi.Truncate(line, max(0, width), "…") }

// Spread puts two styled texts at the two ends of a line, and cuts the left one if need be.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	room := width - ansi.StringWidth(right)
	left = Fit(left, room-2)
	return Fit(left+strings.Repeat(" ", max(0, room-ansi.StringWidth(left)))+right, width)
}

// Rule is a line across the screen, with a styled title and plain facts set into it.
func Rule(title, facts string, width int) string {
	line := Faint.Render("─ ") + title + " "
	if facts != "" {
		line += Faint.Render("· " + facts + " ")
	}
	return Fit(line+Faint.Render(strings.Repeat("─", max(0, width-ansi.StringWidth(line)))), width)
}

// Flow sets styled items side by side, and starts a new line where the next would not fit.
func Flow(items []string, width int) []string {
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+"  "+item) <= width {
			lines[last] += "  " + item
		} else {
			lines = append(lines, "  "+item)
		}
	}
	return lines
}
