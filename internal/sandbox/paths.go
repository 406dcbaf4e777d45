package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// within reports whether path is dir or lies in it. Both are clean and absolute.
func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}

// below returns the paths that lie in dir, without dir itself.
func below(dir string, paths []string) (found []string) {
	for _, path := range paths {
		if path != dir && within(path, dir) {
			found = append(found, path)
		}
	}
	return found
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return filepath.Join("/", path) // the working folder is gone
}

// envPath returns the first of the variables that holds an absolute path, or else fallback.
func envPath(fallback string, names ...string) string {
	for _, name := range names {
		if path := os.Getenv(name); filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
	}
	return fallback
}

// resolver follows symbolic links in paths that need not exist, and remembers its answers.
type resolver map[string]string

func (r resolver) resolve(path string) string {
	path = absolute(path)
	if path == "/" {
		return path
	}
	if known, ok := r[path]; ok {
		return known
	}
	resolved := r.locate(path)
	r[path] = resolved // ends a loop of links
	if target, err := os.Readlink(resolved); err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(resolved), target)
		}
		if resolved, err = filepath.EvalSymlinks(resolved); err != nil {
			resolved = r.resolve(target)
		}
		r[path] = resolved
	}
	return resolved
}

// locate resolves all but the last element of an absolute path.
func (r resolver) locate(path string) string {
	return filepath.Join(r.resolve(filepath.Dir(path)), filepath.Base(path))
}

// both returns the targets of the paths, and the links that lead to them.
func (r resolver) both(paths []string) (found []string) {
	for _, path := range paths {
		if path != "" {
			found = append(found, r.resolve(path), r.locate(absolute(path)))
		}
	}
	return slices.Compact(found)
}
