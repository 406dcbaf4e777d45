package term

import (
	"flag"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		"# Title\r\n\r\nSome **bold** `a\\*b`":   "Title\n\nSome bold a\\*b",
		"3. one two three four five\n   - inner": "3. one two three\n   four five\n   • inner",
		"[here](http://x.test)":                  "here (http://x.test)",
		"<!-- unseen -->\n\nList<T> &#27;":       "  <!-- unseen -->\n\nList<T> &#27;",
		"```\nif x {\n\ty\n}\n```":               "  if x {\n      y\n  }",
		"| a | b |\n|---|---|\n| long | c |":     "a     b\nlong  c",
		"> \x1b[2Jquoted":                        "│ ␛[2Jquoted",
	} {
		if got := ansi.Strip(Markdown(source, 20)); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestWrappingFitsAndLosesNoWord(t *testing.T) {
	pieces := []string{"word", "日本語", strings.Repeat("x", 30), " ", "  ", "\t", "\n", "\n\n", "- ", "> ", "1. ", "# ", "**", "`", "a-b"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		width := rapid.IntRange(10, 60).Draw(t, "width")
		wrapped := Wrap(paint(Strong, text), width)
		for line := range strings.Lines(wrapped + "\n" + Markdown(text, width)) {
			if ansi.StringWidth(line) > width {
				t.Fatalf("too wide: %q", line)
			}
		}
		if got, want := strings.Join(strings.Fields(ansi.Strip(wrapped)), ""), strings.Join(strings.Fields(text), ""); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
