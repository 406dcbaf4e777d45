package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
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

// readSettings returns the configuration of a clone. It asks git in the repository itself, where
// conditional includes have chosen the identity.
func (r *Repository) readSettings() ([]setting, error) {
	entries, err := r.git.records(context.Background(), "config", "--list", "-z", "--show-scope")
	if err != nil {
		return nil, err
	}
	settings := []setting{{"user.name", "Routa"}, {"user.email", "routa@localhost"}}
	if email := os.Getenv("EMAIL"); email != "" {
		settings[1].value = email
	}
	for pair := range slices.Chunk(entries, 2) {
		key, value, hasValue := strings.Cut(pair[1], "\n")
		if !hasValue {
			value = "true"
		}
		section, _, _ := strings.Cut(key, ".")
		if pair[0] != "command" && (slices.Contains(inheritedSections, section) || slices.Contains(inheritedKeys, key)) {
			settings = append(settings, setting{key, value})
		}
	}
	return append(settings,
		setting{"commit.gpgsign", "false"}, setting{"tag.gpgsign", "false"}, // signing keys are hidden
		setting{"gc.auto", "0"}, setting{"maintenance.auto", "false"}, setting{"core.fsmonitor", "false"},
		setting{"submodule.active", "."}, setting{"lfs.skipdownloaderrors", "true"},
	), nil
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

// furnish turns a new, empty repository into a clone: it borrows the user's objects, and gets their
// settings and hooks.
func (r *Repository) furnish(clone *os.Root) error {
	settings, err := r.settings()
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
			hooksPath = s.value
		}
	}

	objects := filepath.Join(r.GitDir, "objects")
	if strings.ContainsAny(objects, "\"\\") {
		objects = strconv.Quote(objects)
	}
	err = errors.Join(
		clone.WriteFile(".git/config", config, 0o644),
		clone.WriteFile(".git/objects/info/alternates", []byte(objects+"\n"), 0o644),
		clone.MkdirAll(".git/info", 0o755),
	)
	for _, name := range []string{"hooks", "shallow", "info/attributes"} {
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
	settings, _ := r.settings() // furnish has reported any error
	for _, s := range slices.Backward(settings) {
		if s.key == "core.hookspath" && filepath.IsLocal(s.value) && s.value[0] != '~' && !strings.HasPrefix(s.value, ".git/") {
			return []string{s.value}
		}
	}
	return nil
}

// copyInto copies a file or folder, following links, and leaves alone what exists already. A source
// that does not exist is not an error.
func copyInto(root *os.Root, name, source string) error {
	_, err := copyTree(root, name, source, 0)
	return err
}

// copyTree is copyInto, and also returns what it has created.
func copyTree(root *os.Root, name, source string, depth int) (created []string, err error) {
	info, err := os.Stat(source)
	if err != nil || strings.HasSuffix(name, ".sample") && strings.HasPrefix(name, ".git/") {
		return nil, nil
	}
	_, missing := root.Lstat(name)
	if missing != nil {
		created = []string{name}
	}
	switch {
	case info.IsDir() && depth < 40: // links can form a loop
		entries, err := os.ReadDir(source)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			inner, err := copyTree(root, filepath.Join(name, entry.Name()), filepath.Join(source, entry.Name()), depth+1)
			if err != nil {
				return nil, err
			}
			if missing == nil {
				created = append(created, inner...)
			}
		}
		return created, nil
	case info.Mode().IsRegular() && missing != nil:
		return created, copyFile(root, name, source, info.Mode().Perm())
	}
	return nil, nil
}

func copyFile(root *os.Root, name, source string, mode fs.FileMode) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = to.ReadFrom(from)
	return errors.Join(err, to.Close())
}
