package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// setting is one entry of a git configuration.
type setting struct{ key, value string }

// What a clone takes from the user's configuration. It is a list of what is safe, since the rest
// holds remotes and credentials.
var (
	inheritedSections = []string{"user", "author", "committer", "filter", "merge", "diff", "hook", "hooks", "i18n"}
	inheritedKeys     = []string{
		"core.autocrlf", "core.eol", "core.safecrlf", "core.whitespace", "core.hookspath", "core.attributesfile", "core.excludesfile",
	}
)

// readConfig lists the scope, the file and the setting of each entry. It asks git in the repository
// itself, where conditional includes have chosen the identity.
func (r *Repository) readConfig() ([]string, error) {
	return r.git.records(context.Background(), "config", "--list", "-z", "--show-scope", "--show-origin")
}

// settings returns the configuration of a clone.
func (r *Repository) settings() ([]setting, error) {
	entries, err := r.config()
	if err != nil {
		return nil, err
	}
	settings := []setting{{"user.name", "Routa"}, {"user.email", "routa@localhost"}}
	if email := os.Getenv("EMAIL"); email != "" {
		settings[1].value = email
	}
	for entry := range slices.Chunk(entries, 3) {
		key, value, hasValue := strings.Cut(entry[2], "\n")
		if !hasValue {
			value = "true"
		}
		section, _, _ := strings.Cut(key, ".")
		if entry[0] != "command" && (slices.Contains(inheritedSections, section) || slices.Contains(inheritedKeys, key)) {
			if section == "user" { // with two values, `git config user.name NAME` would fail
				settings = slices.DeleteFunc(settings, func(s setting) bool { return s.key == key })
			}
			settings = append(settings, setting{key, value})
		}
	}
	return append(settings,
		setting{"commit.gpgsign", "false"}, setting{"tag.gpgsign", "false"}, // signing keys are hidden
		setting{"gc.auto", "0"}, setting{"maintenance.auto", "false"}, setting{"core.fsmonitor", "false"},
		setting{"submodule.active", "."}, setting{"lfs.skipdownloaderrors", "true"},
	), nil
}

// readLandmarks returns a packed-refs file of the user's tags and remote branches, which builds and
// linters ask for: `git describe`, `git diff origin/main`.
func (r *Repository) readLandmarks() (string, error) {
	var refs strings.Builder
	err := r.git.stream(context.Background(), &refs, "for-each-ref", "--format=%(objectname) %(refname)", "refs/remotes", "refs/tags")
	if exitedWith(err, 128) { // a broken ref is no reason to refuse the run
		return "", nil
	}
	return refs.String(), err
}

func (s setting) String() string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	first, last := strings.Index(s.key, "."), strings.LastIndex(s.key, ".")
	section := s.key[:first]
	if first < last {
		section += ` "` + quote(s.key[first+1:last]) + `"`
	}
	return fmt.Sprintf("[%s]\n\t%s = \"%s\"\n", section, s.key[last+1:], quote(s.value))
}

// makeClone turns a new, empty repository into a clone: it borrows the user's objects, and gets their
// settings, hooks and tags.
func (r *Repository) makeClone(clone *os.Root) error {
	settings, err := r.settings()
	if err != nil {
		return err
	}
	landmarks, err := r.landmarks()
	if err != nil {
		return err
	}
	config, err := clone.ReadFile(".git/config")
	if err != nil {
		return err
	}
	hooksPath := ""
	for _, s := range settings {
		config = append(config, s.String()...)
		if s.key == "core.hookspath" {
			hooksPath = filepath.Clean(s.value)
		}
	}

	objects := filepath.Join(r.GitDir, "objects")
	if strings.ContainsAny(objects, "\"\\") {
		objects = strconv.Quote(objects)
	}
	err = errors.Join(
		clone.WriteFile(".git/config", config, 0o644),
		clone.WriteFile(".git/objects/info/alternates", []byte(objects+"\n"), 0o644),
		clone.WriteFile(".git/packed-refs", []byte(landmarks), 0o644),
		clone.MkdirAll(".git/info", 0o755),
	)
	for _, name := range []string{"hooks", "shallow", "info/attributes", "git-crypt"} { // git-crypt's filter looks for its key there
		err = errors.Join(err, copyInto(clone, filepath.Join(".git", name), filepath.Join(r.GitDir, name)))
	}
	if strings.HasPrefix(hooksPath, ".git/") && filepath.IsLocal(hooksPath) {
		err = errors.Join(err, copyInto(clone, hooksPath, filepath.Join(r.Root, hooksPath)))
	}
	return err
}

// untrackedHooks returns a core.hooksPath that lies in the work tree, as husky's does: git does not
// bring its files if they are ignored.
func (r *Repository) untrackedHooks() []string {
	settings, _ := r.settings() // makeClone has reported any error
	for _, s := range slices.Backward(settings) {
		if s.key != "core.hookspath" {
			continue
		}
		if dir := filepath.Clean(s.value); filepath.IsLocal(dir) && dir != "." && dir[0] != '~' && !strings.HasPrefix(dir, ".git/") {
			return []string{globQuote(dir)}
		}
		break
	}
	return nil
}
