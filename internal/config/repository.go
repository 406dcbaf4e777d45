package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"routa/internal/config/yamldoc"
)

// Repository is what a repository says about its own checkouts.
type Repository struct {
	Setup []string // commands that prepare a checkout
	Copy  []string // clean relative paths or globs of ignored files to copy into one
}

// LoadRepository reads .routa/config.yaml under root. A missing file is an empty one.
func LoadRepository(root string) (Repository, error) {
	dir := filepath.Join(root, ".routa")
	if isHome(dir) {
		return Repository{}, nil // a repository of dotfiles: the file is the user's own config
	}
	top, err := open(filepath.Join(dir, "config.yaml"))
	if err != nil {
		return Repository{}, err
	}
	var r Repository
	r.keys(root).read(top, func(key string, v yamldoc.Value) {
		if new(Config).keys()[key] != nil {
			v.Fail("belongs in the user's config (config.yaml in ROUTA_HOME). A repository sets only setup and copy")
		}
	})
	if err := top.Err(); err != nil {
		return Repository{}, err
	}
	return r, nil
}

func (r *Repository) keys(root string) keys {
	return keys{
		"setup": into(&r.Setup, listOf(filled)),
		"copy":  into(&r.Copy, listOf(func(v yamldoc.Value) string { return copyPattern(root, v) })),
	}
}

func isHome(dir string) bool {
	home, err := Home()
	return err == nil && realPath(dir) == realPath(home)
}

// copyPattern checks the pattern as written, and then what it matches today, through links.
func copyPattern(root string, v yamldoc.Value) string {
	const wanted = "a path inside the repository and outside .git"
	pattern := filepath.Clean(filled(v))
	if !inWorkTree(pattern) || pattern == "~" || strings.HasPrefix(pattern, "~/") {
		refuse(v, wanted)
		return ""
	}
	matches, err := fs.Glob(os.DirFS(root), pattern)
	if err != nil {
		refuse(v, "a path or a valid glob")
	}
	root = realPath(root)
	for _, match := range matches {
		if target, err := filepath.Rel(root, realPath(filepath.Join(root, match))); err != nil || !inWorkTree(target) {
			v.Fail("must be %s, but %q leads to %q", wanted, pattern, target)
		}
	}
	return pattern
}

func inWorkTree(path string) bool {
	return filepath.IsLocal(path) && path != "." && !slices.Contains(strings.Split(strings.ToLower(path), "/"), ".git")
}

// realPath makes a path absolute and follows its links, as far as it can.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
