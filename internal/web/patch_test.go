package web

import (
	"fmt"
	"strings"
	"testing"
)

func TestParsePatch(t *testing.T) {
	patch := strings.Join([]string{
		"diff --git a/a b/c.sql b/a b/c.sql", "--- a/a b/c.sql\t", "+++ b/a b/c.sql\t", "@@ -7,2 +9,2 @@ head", " same\r", "--- gone", "+++ new", `\ No newline at end of file`,
		`diff --git "a/t\tab" "b/t\tab"`, "new file mode 100644", "Binary files /dev/null and x differ",
		"diff --git a/old b/longer name", "rename from old", "rename to longer name",
	}, "\n")
	want := "[{a b/c.sql [] [{@@ -7,2 +9,2 @@ head [{32 9 same} {45 8 -- gone} {43 10 ++ new}]}] 1 1} {t\tab [new file binary] [] 0 0} {longer name [rename from old] [] 0 0}]"
	if got := fmt.Sprint(parsePatch(patch)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestHighlightKeepsLinesApart(t *testing.T) {
	got := strings.Join(highlight("src/A.GO", "if a<1 /* é\n\n*/ \"//\"\n"), "|")
	want := `<span class="k">if</span> a&lt;<span class="n">1</span> <span class="c">/* é</span>|<span class="c"></span>|<span class="c">*/</span> <span class="s">&#34;//&#34;</span>|`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyRealTasksShowAsTasks(t *testing.T) {
	var tasks []string
	for _, p := range passages("# Spec\r\n```\r\n@@@task\r\n# Quoted\r\n@@@\r\n```\r\n@@@task\r\n# Real\r\nDo it.\r\n@@@\r\nEnd") {
		if p.IsTask {
			tasks = append(tasks, strings.TrimSpace(p.Text))
		}
	}
	if fmt.Sprint(tasks) != "[# Real\nDo it.]" {
		t.Errorf("tasks: %q", tasks)
	}
}

func TestCodeAndCommandsReadAsTheyRun(t *testing.T) {
	const code = "true \u202e# x\u2066; rm y"
	var html strings.Builder
	if err := commandGroup("Setup", []string{code}).Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	for _, shown := range []string{html.String(), highlight("a.sh", code)[0], highlight("a.txt", code)[0]} {
		if strings.ContainsAny(shown, "\u202e\u2066") || strings.Count(shown, "\ufffd") != 2 {
			t.Errorf("got %q", shown)
		}
	}
}
