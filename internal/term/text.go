// Package term words runs for a terminal. All that it returns is safe to print, and is styled;
// Writer takes the styles out where they are not wanted.
package term

import (
	"io"
	"os"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"routa/internal/core"
)

// The styles use the terminal's own palette, which suits its background.
var (
	Strong = lipgloss.NewStyle().Bold(true)
	Faint  = lipgloss.NewStyle().Faint(true)
	Good   = lipgloss.NewStyle().Foreground(lipgloss.Green)
	Warn   = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	Bad    = lipgloss.NewStyle().Foreground(lipgloss.Red)
	Accent = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
)

// Profile says which styles w shows: none in a pipe, or under NO_COLOR.
func Profile(w io.Writer) colorprofile.Profile {
	if os.Getenv("NO_COLOR") != "" || !IsTerminal(w) {
		return colorprofile.NoTTY
	}
	return colorprofile.Env(os.Environ())
}

// Writer passes on the styles that w shows.
func Writer(w io.Writer) io.Writer { return &colorprofile.Writer{Forward: w, Profile: Profile(w)} }

// Safe shows control characters as symbols, so that nobody's text can steer the terminal or hide from the reader.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		const controlPictures = 0x2400
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return controlPictures + r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Brief is Safe text on one line of at most limit bytes.
func Brief(text string, limit int) string { return Safe(core.Clip(core.OneLine(text), limit)) }

// Indent makes text Safe, and puts a margin before each of its lines.
func Indent(margin, text string) string {
	return margin + strings.ReplaceAll(Safe(strings.TrimRight(text, "\r\n")), "\n", "\n"+margin)
}

// Status colours the status of a run, task or agent, or a verdict.
func Status[S ~string](status S) string { return styleOf(string(status)).Render(Safe(string(status))) }

// StatusInWords is Status for a heading, such as "Needs input".
func StatusInWords(status core.RunStatus) string {
	words := string(status[:1]) + strings.ToLower(strings.ReplaceAll(string(status[1:]), "_", " "))
	return styleOf(string(status)).Bold(true).Render(words)
}

func styleOf(status string) lipgloss.Style {
	style := Faint
	switch status {
	case "COMPLETED", "APPROVED":
		style = Good
	case "PLANNING", "RUNNING", "IN_PROGRESS", "ACTIVE", "REVIEW_REQUIRED":
		style = Accent
	case "AWAITING_APPROVAL", "NEEDS_INPUT", "PAUSED", "BLOCKED":
		style = Warn
	case "NEEDS_FIX", "ERROR", "NOT_APPROVED", "FAILED":
		style = Bad
	}
	return style
}

// Table aligns rows of styled cells under a header.
func Table(header []string, rows [][]string) string {
	titles := make([]string, len(header))
	for i, title := range header {
		titles[i] = Faint.Render(title)
	}
	rows = append([][]string{titles}, rows...)
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			b.WriteString(cell + strings.Repeat(" ", widths[i]-lipgloss.Width(cell)+2))
		}
		b.WriteString(row[len(row)-1] + "\n")
	}
	return b.String()
}
