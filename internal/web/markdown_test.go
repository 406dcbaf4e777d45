package web

import (
	"strings"
	"testing"
)

func TestCostlyMarkdownShowsAsPlainText(t *testing.T) {
	many := strings.Repeat
	for name, c := range map[string]struct {
		source string
		plain  bool
	}{
		"open links":     {many("[a](", 60_000), true},
		"nested quotes":  {many(">", 250_000), true},
		"nested lists":   {many("- ", 5000) + "a" + many("\n", 200_000), true},
		"lone marks":     {many("*a_\n", 60_000), true},
		"short rows":     {many("|a", 3000) + "\n" + many("|-", 3000) + "\n" + many("a\n", 3000), true},
		"a repeated URL": {"[a]:\n" + many("x", 10_000) + "\n\n" + many("[a]\n\n", 20_000), true},
		"a long table":   {"a|b|c\n-|-|-\n" + many("**one**|`two_2`|[three](x)\n", 1000), false},
		"a long report":  {many("## Part\n\n"+many("Some *words* and a [link](x). ", 20)+"\n\n- [x] item_one\n\n", 300), false},
	} {
		var html strings.Builder
		if err := markdown(c.source).Render(t.Context(), &html); err != nil || strings.Contains(html.String(), `<pre class="text">`) != c.plain {
			t.Errorf("%s: got %.80s, %v", name, html.String(), err)
		}
	}
}
