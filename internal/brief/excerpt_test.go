package brief

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestAnExcerptKeepsWhatExplainsTheFailure(t *testing.T) {
	goTests, logs := numbered("=== RUN   TestError%d\n--- PASS: TestError (0.00s)", 300), numbered("fetching part %d", 900)
	for name, c := range map[string]struct {
		output  string
		want    []string
		longest int
	}{
		"short":        {"ok  \tone\r\n\x1b[31mno\x1b[0m\n1%\r99%\n", []string{"ok  \tone\nno\n99%"}, 20},
		"go":           {goTests + "    sum_test.go:12: got 3, want 4\n--- FAIL: TestSum\n" + goTests + "FAIL\tsum\n", []string{"got 3, want 4", "TestSum", "FAIL\tsum"}, 200},
		"among logs":   {logs + ">   assert total == 4\nE   assert 3 == 4\n" + logs + "1 failed, 80 passed\n", []string{"3 == 4", "1 failed"}, 800},
		"many":         {numbered("main.c:%d:1: error: unknown type", 900) + "make: stopped\n", []string{"main.c:0:1", "make: stopped"}, 6500},
		"unknown kind": {"the cause\n" + logs + "the end\n", []string{"the cause", "the end"}, 6500},
		"one line":     {"the cause " + strings.Repeat("é", 40_000) + " the end", []string{"the cause", "the end"}, 6500},
		"all passed":   {goTests, []string{"--- PASS"}, 6500},
	} {
		got := Excerpt(c.output, 6000)
		for _, part := range c.want {
			if !strings.Contains(got, part) || len(got) > c.longest {
				t.Errorf("%s: want %q within %d bytes, got %d:\n%s", name, part, c.longest, len(got), got)
			}
		}
	}
}

func TestAnExcerptIsBoundedText(t *testing.T) {
	line := rapid.OneOf(rapid.SampledFrom([]string{"", "ok 1", "error", "a\rb", strings.Repeat("é", 3000)}), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		output := strings.Repeat(strings.Join(rapid.SliceOf(line).Draw(t, "lines"), "\n"), rapid.IntRange(1, 200).Draw(t, "times"))
		if got := Excerpt(output, 3000); len(got) > 2*3000 || !utf8.ValidString(got) {
			t.Fatalf("got %d bytes: %q", len(got), got)
		}
	})
}
