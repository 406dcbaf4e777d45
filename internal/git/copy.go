package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// globQuote makes a pattern that matches only this name, in a glob or an ignore file.
var globQuote = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?").Replace

// copyInto copies a file or folder, and leaves alone what exists already. A source
// that does not exist is not an error.
func copyInto(root *os.Root, name, source string) error {
	_, err := copyTree(root, name, source, 0)
	return err
}

// copyTree is copyInto, and also returns what it has created.
func copyTree(root *os.Root, name, source string, depth int) (created []string, err error) {
	stat := os.Stat
	if depth > 0 && !strings.HasPrefix(name, ".git/") { // links in a folder, such as node_modules/.bin, only work as links
		stat = os.Lstat
	}
	info, err := stat(source)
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
	case info.Mode()&fs.ModeSymlink != 0 && missing != nil:
		target, err := os.Readlink(source)
		return created, errors.Join(err, root.MkdirAll(filepath.Dir(name), 0o755), root.Symlink(target, name))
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
