package service

import (
	"os"
	"path/filepath"
	"strings"

	"routa/internal/core"
)

// TypedPath reads a folder's path that the user typed where there is no shell and no current folder.
func TypedPath(path string) (string, error) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(path) {
		return "", core.Errorf(core.Invalid, "Give the repository's whole path, which starts with / or ~/")
	}
	return path, nil
}
