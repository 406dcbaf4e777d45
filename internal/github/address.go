package github

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"routa/internal/core"
)

// Name is a repository's, such as acme/billing.
type Name struct{ Owner, Repo string }

func (n Name) String() string { return n.Owner + "/" + n.Repo }

// Address is a repository as a person or a git remote names it.
type Address struct {
	Name
	Host string // "" if none was named
	Ref  string
	// InPage says that Ref is from the URL of a page, where a folder or file may follow it.
	InPage bool
}

var (
	scpLike  = regexp.MustCompile(`^(?:[^@/:]+@)?[^@/:]+:`)
	namePart = regexp.MustCompile(`^\.*[\w-][\w.-]*$`)
	badRef   = regexp.MustCompile(`[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|^[-./]|[./]$|\.lock(/|$)`)
	issueURL = regexp.MustCompile(`(?i)^(?:https?://)?([^/\s@]+)/([\w-]+)/(\.*[\w-][\w.-]*)/issues/(\d{1,9})/?(?:[?#]\S*)?$`)
)

func trim(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF")) }

// ParseAddress reads OWNER/REPO[@REF], a clone URL, or the URL of any page of a repository.
// Its error does not repeat the text, which may hold a password.
func ParseAddress(text string) (Address, error) {
	unclear := core.Errorf(core.Invalid, "That does not name a GitHub repository. Write OWNER/REPO, OWNER/REPO@REF or its URL")
	text = trim(text)
	first, _, _ := strings.Cut(text, "/")
	var a Address
	switch {
	case strings.HasSuffix(first, ":") && strings.HasPrefix(text, first+"//"):
	case first == "": // a folder
		return a, unclear
	case scpLike.MatchString(text):
		text = "ssh://" + strings.Replace(text, ":", "/", 1)
	case strings.Contains(first, "."): // which no owner has
		text = "https://" + text
	default:
		text = "/" + strings.NewReplacer("#", "%23", "%", "%25").Replace(text)
	}
	parsed, err := url.Parse(text)
	if err != nil || len(text) > 2000 {
		return a, unclear
	}
	a.Host = parsed.Hostname()
	parts := strings.SplitN(strings.Trim(parsed.Path, "/"), "/", 2)
	if len(parts) < 2 {
		return a, unclear
	}
	a.Owner, a.Repo = parts[0], parts[1]
	if i := strings.IndexAny(a.Repo, "@/"); i >= 0 {
		rest := a.Repo[i+1:]
		switch {
		case a.Repo[i] == '@':
			a.Ref = rest
		case a.Host == "":
			return a, unclear
		default:
			a.Ref, a.InPage = refOfPage(rest)
		}
		a.Repo = a.Repo[:i]
	}
	a.Repo = strings.TrimSuffix(a.Repo, ".git")
	if !namePart.MatchString(a.Owner) || !namePart.MatchString(a.Repo) {
		return a, unclear
	}
	return a, nil
}

func refOfPage(page string) (ref string, pathMayFollow bool) {
	kind, rest, _ := strings.Cut(page, "/")
	switch kind {
	case "tree", "blob", "commits":
		return rest, true
	case "commit":
		return rest, false
	case "archive":
		return strings.TrimSuffix(strings.TrimSuffix(rest, ".zip"), ".tar.gz"), false
	case "releases":
		if tag, ok := strings.CutPrefix(rest, "tag/"); ok {
			return tag, false
		}
	}
	return "", false
}

// CheckRef refuses what git would not take as the name of a branch.
func CheckRef(ref string) error {
	if len(ref) > 250 || badRef.MatchString(ref) {
		return core.Errorf(core.Invalid, "%q is not the name of a branch, tag or commit. Check its spelling", core.Clip(ref, 80))
	}
	return nil
}

// ShortRef is Ref as an archive is asked for, or "" for the default branch.
func (a Address) ShortRef() string {
	ref := strings.TrimPrefix(strings.TrimPrefix(a.Ref, "refs/heads/"), "refs/tags/")
	if ref == "HEAD" || a.InPage && strings.HasPrefix(ref, "HEAD/") {
		return ""
	}
	return ref
}

// refs lists what the address may mean, shortest first.
func (a Address) refs(defaultBranch string) []string {
	ref := a.ShortRef()
	var refs []string
	for i, c := range ref {
		if a.InPage && c == '/' && len(refs) < 8 {
			refs = append(refs, ref[:i])
		}
	}
	return append(refs, cmp.Or(ref, defaultBranch))
}

// IssueAddress is where an issue is.
type IssueAddress struct {
	Address
	Number int
}

// ParseIssue reports whether a text is nothing but the URL of an issue.
func ParseIssue(text string) (IssueAddress, bool) {
	match := issueURL.FindStringSubmatch(trim(text))
	if match == nil || !strings.ContainsAny(match[1], ".:") { // or it is a path
		return IssueAddress{}, false
	}
	number, err := strconv.Atoi(match[4])
	host := (&url.URL{Host: match[1]}).Hostname()
	return IssueAddress{Address{Name: Name{match[2], match[3]}, Host: host}, number}, err == nil
}

// Reference is the form that GitHub turns into a link, such as acme/billing#7.
func (a IssueAddress) Reference() string { return a.String() + "#" + strconv.Itoa(a.Number) }
