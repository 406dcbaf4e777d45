package github

import (
	"fmt"
	"testing"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF acme/billing.js\r\n":                               " acme/billing.js [main]",
		"acme/.github@feature/a#1":                                 " acme/.github [feature/a#1]",
		"acme/billing@refs/tags/v1.2":                              " acme/billing [v1.2]",
		"github.com/acme/billing/":                                 "github.com acme/billing [main]",
		"HTTPS://www.github.com/acme/billing?tab=readme#top":       "www.github.com acme/billing [main]",
		"https://me:secret@github.com/acme/billing.git@next":       "github.com acme/billing [next]",
		"git@github.com:acme/billing.git":                          "github.com acme/billing [main]",
		"ssh://git@ssh.github.com:443/acme/billing.git":            "ssh.github.com acme/billing [main]",
		"https://github.com/acme/billing/tree/fix/it/src":          "github.com acme/billing [fix fix/it fix/it/src]",
		"https://github.com/acme/billing/commit/1a2b3c4":           "github.com acme/billing [1a2b3c4]",
		"https://github.com/acme/billing/releases/tag/v1":          "github.com acme/billing [v1]",
		"https://github.com/acme/billing/archive/refs/tags/v1.zip": "github.com acme/billing [v1]",
		"https://github.com/acme/billing/pulls":                    "github.com acme/billing [main]",
		"billing":                                                  "",
		"acme/..":                                                  "",
		"../billing":                                               "",
		"/srv/git/billing.git":                                     "",
		"https://github.com/acme":                                  "",
		"https://github.com/acme/bil%3Fling":                       "",
	} {
		got := ""
		if a, err := ParseAddress(text); err == nil {
			got = fmt.Sprint(a.Host, " ", a.Name, " ", a.refs("main"))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlyABareURLIsAnIssue(t *testing.T) {
	for text, want := range map[string]bool{
		"https://github.com/acme/billing/issues/7#issuecomment-1\n": true,
		"github.com/acme/billing/issues/7/":                         true,
		"Fix https://github.com/acme/billing/issues/7":              false,
		"https://github.com/acme/billing/issues/7 and more":         false,
		"docs/acme/billing/issues/7":                                false,
	} {
		if _, got := ParseIssue(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

// Connect makes no request, so these hosts are only names.
func TestTheTokenIsForOneServer(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "dummy")
	for api, own := range map[string]string{
		"":                                "https://github.com/a/b.git",
		"https://api.acme.example":        "https://acme.example/a/b.git",
		"https://git.acme.example/api/v3": "https://git.acme.example/a/b.git",
	} {
		t.Setenv("GITHUB_API_URL", api)
		c, err := Connect(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, url := range []string{own, "https://github.com/a/b.git", "https://github.com.example/a/b.git", "https://github.com@other.example/a/b.git"} {
			address, _ := ParseAddress(url)
			if c.Serves(address) != (url == own) || (c.GitHeader(url) != "") != (url == own) {
				t.Errorf("with the API %q, %s is taken for the wrong server", api, url)
			}
		}
	}
	t.Setenv("GITHUB_API_URL", "http://git.acme.example/api/v3")
	if _, err := Connect(t.Context()); err == nil {
		t.Error("the token would travel in the clear")
	}
}
