package git

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"routa/internal/core"
)

// Remote is a repository that several machines can reach.
type Remote struct {
	URL   string // without credentials
	Login string `json:"-"` // the credentials, as a URL has them before its @
}

// String keeps the login out of whatever prints a Remote.
func (r Remote) String() string { return r.URL }

// ErrRemoteAway marks a remote that does not answer this machine now.
var ErrRemoteAway = errors.New("the remote cannot be reached")

var scpLike = regexp.MustCompile(`^(?:\w[\w.-]*@)?(\w[\w.-]*):([^:@][^@]*)$`)

// ParseRemote takes the credentials out of a remote's URL. Its error does not repeat the text.
func ParseRemote(text string) (Remote, error) {
	invalid := core.Errorf(core.Invalid, "This is not a git remote's URL. Give one like https://host/team/repo.git or git@host:team/repo.git; percent-encode a password in it")
	text = strings.TrimSpace(text)
	switch {
	case len(text) > 4096 || strings.ContainsFunc(text, unicode.IsControl):
		return Remote{}, invalid
	case filepath.IsAbs(text):
		return Remote{URL: filepath.Clean(text)}, nil
	case !strings.Contains(text, "://") && scpLike.MatchString(text):
		return Remote{URL: text}, nil
	}
	address, err := url.Parse(text)
	if err != nil || strings.ContainsAny(text, "?#") || strings.HasPrefix(address.Host, "-") || address.Host == "" && (address.Scheme != "file" || address.Path == "") {
		return Remote{}, invalid
	}
	var login string
	switch address.Scheme {
	case "http", "https":
		if _, path, _ := strings.Cut(strings.SplitN(text, "//", 2)[1], "/"); strings.Contains(path, "@") { // it may end a password with a slash in it
			return Remote{}, invalid
		}
		login, address.User = address.User.String(), nil // a name alone may be a token
	case "ssh", "git", "file":
		if address.User != nil {
			address.User = url.User(address.User.Username())
		}
	default:
		return Remote{}, invalid
	}
	return Remote{address.String(), login}, nil
}

// place is what the URLs of one repository have in common, whatever their protocol.
func (r Remote) place() string {
	host, path := "", r.URL
	if address, err := url.Parse(r.URL); err == nil && strings.Contains(r.URL, "://") {
		host, path = address.Hostname(), address.Path
	} else if parts := scpLike.FindStringSubmatch(r.URL); parts != nil {
		host, path = parts[1], parts[2]
	}
	return strings.ToLower(host) + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}

// Name is the last part of the remote's path.
func (r Remote) Name() string { return filepath.Base(r.place()) }

// remoteNamed reads one of the repository's remotes. One that git alone understands has no URL.
func (r *Repository) remoteNamed(ctx context.Context, name string, options ...string) Remote {
	text, _ := r.git.output(ctx, slices.Concat([]string{"remote", "get-url"}, options, []string{"--", name})...)
	if strings.HasPrefix(text, ".") {
		text = filepath.Join(r.Root, text)
	}
	remote, _ := ParseRemote(text)
	return remote
}

// Origin returns where the repository pushes to: origin, or its only remote. Without one, the URL is empty.
func (r *Repository) Origin(ctx context.Context) (Remote, error) {
	output, err := r.git.output(ctx, "remote")
	name := "origin"
	if names := strings.Fields(output); len(names) == 1 {
		name = names[0]
	} else if !slices.Contains(names, name) {
		return Remote{}, err
	}
	remote := r.remoteNamed(ctx, name, "--push")
	if remote.Login != "" {
		// What url.insteadOf adds is the user's key to all their repositories, and not for other machines.
		written, _ := r.git.lookup(ctx, "config", "remote."+name+".pushurl")
		if written == "" {
			written, _ = r.git.lookup(ctx, "config", "remote."+name+".url")
		}
		own, _ := ParseRemote(written)
		remote.Login = own.Login
	}
	return remote, nil
}

// CloneOf returns the repository's own way to a remote, if it has one.
func (r *Repository) CloneOf(ctx context.Context, remoteURL string) (Remote, bool) {
	names, _ := r.git.output(ctx, "remote") // what cannot be read is no clone
	for name := range strings.FieldsSeq(names) {
		for _, options := range [][]string{nil, {"--push"}} {
			if own := r.remoteNamed(ctx, name, options...); own.URL != "" && own.place() == (Remote{URL: remoteURL}).place() {
				return own, true
			}
		}
	}
	return Remote{}, false
}

// call runs a git command that talks to the remote.
func (r Remote) call(ctx context.Context, git program, limit time.Duration, args ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, &Error{Command: args[0], Stderr: fmt.Sprintf("no answer within %s", limit)})
	defer cancel()
	git.options = []string{"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60"}
	for _, name := range []string{"SSH_AUTH_SOCK", "GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN"} { // for the user's own credential helper
		if value, set := os.LookupEnv(name); set {
			git = git.withEnv(name + "=" + value)
		}
	}
	git, secrets := r.logIn(git)
	output, err := git.output(ctx, args...)
	return output, withoutSecrets(err, secrets)
}

// logIn has git offer the login to this one host. It travels in the environment, since any process can read a command line.
func (r Remote) logIn(git program) (_ program, secrets []string) {
	if address, err := url.Parse(r.URL); err == nil && r.Login != "" {
		name, password, _ := strings.Cut(r.Login, ":")
		name, _ = url.PathUnescape(name) // ParseRemote has escaped both
		password, _ = url.PathUnescape(password)
		const helper = `!f() { printf 'username=%s\npassword=%s\n' "$ROUTA_GIT_NAME" "$ROUTA_GIT_PASSWORD"; }; f`
		git.options = append(git.options, "-c", "credential.helper=", "-c", "credential."+address.Scheme+"://"+address.Host+".helper="+helper)
		git, secrets = git.withEnv("ROUTA_GIT_NAME="+name, "ROUTA_GIT_PASSWORD="+password), []string{password, name}
	}
	return git, secrets
}

var loginInURL = regexp.MustCompile(`://[^/\s]*@`)

func withoutSecrets(err error, secrets []string) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Stderr = loginInURL.ReplaceAllString(failure.Stderr, "://")
		for _, secret := range secrets {
			if len(secret) > len("git") { // a server's own message may repeat it
				failure.Stderr = strings.ReplaceAll(failure.Stderr, secret, "***")
			}
		}
	}
	return err
}

const (
	answerLimit   = 30 * time.Second
	transferLimit = 30 * time.Minute
)

// lookUp returns what one of the remote's refs points to, or "".
func (r Remote) lookUp(ctx context.Context, git program, ref string) (string, error) {
	output, err := r.call(ctx, git, answerLimit, "ls-remote", "--", r.URL, ref)
	for line := range strings.Lines(output) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); name == ref {
			return commit, nil
		}
	}
	return "", r.away(err)
}

func (r Remote) fetch(ctx context.Context, git program, prune string, refspecs ...string) error {
	options := []string{"fetch", "--quiet", prune, "--no-prune-tags", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--", r.URL}
	_, err := r.call(ctx, git, transferLimit, append(options, refspecs...)...)
	return r.away(err)
}

type awayError struct{ error }

func (e awayError) Unwrap() []error { return []error{e.error, ErrRemoteAway} }

// away words git's failure to read from the remote.
func (r Remote) away(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return awayError{core.Errorf(core.Conflict, "Cannot reach the remote %s: %s\nTest this machine's access with: git ls-remote %[1]s", r.URL, failure.Stderr)}
	}
	return err
}

func runRefspec(runID string) string { return "+" + runRef(runID, "*") + ":" + runRef(runID, "*") }

// Has reports whether the repository holds a commit with all its files and history, which a fetch brings piece by piece.
func (r *Repository) Has(ctx context.Context, commit string) bool {
	return r.git.run(ctx, "rev-list", "--quiet", "--objects", commit, "--not", "--all", "--") == nil
}

// FetchRun brings what a run has pushed into the user's repository, under refs/routa.
func (r *Repository) FetchRun(ctx context.Context, remote Remote, runID string) error {
	return remote.fetch(context.WithoutCancel(ctx), r.git, "--no-prune", runRefspec(runID)) // a git that is killed leaves its locks
}

// Began reports whether this is the repository in which a run was started, and not another at the same path.
func (r *Repository) Began(ctx context.Context, runID string) bool {
	base, _ := r.commitOf(ctx, runRef(runID, "base"))
	return base != ""
}
