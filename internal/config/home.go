package config

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"routa/internal/core"
)

// Home returns the absolute path of ROUTA_HOME, which may not exist yet.
func Home() (string, error) {
	home, err := expandHome(cmp.Or(os.Getenv("ROUTA_HOME"), "~/.routa"))
	if err != nil {
		return "", err
	}
	return filepath.Abs(home)
}

func expandHome(path string) (string, error) {
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", core.Errorf(core.Invalid, "cannot find %s: %v. Set HOME", path, err)
	}
	return filepath.Join(home, path[1:]), nil
}
