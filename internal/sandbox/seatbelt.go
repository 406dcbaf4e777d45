package sandbox

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// In a profile the last rule that matches wins.
const seatbeltHead = `(version 1)
(allow default)
(deny signal)
(allow signal (target same-sandbox))
(deny file-read-data file-write* file-link)
(allow file-read-data (vnode-type DIRECTORY))
(allow file-read-data file-write* (subpath "/dev"))
`

const seatbeltTail = `(deny file-read-data file-write* (regex #"^/dev/r?disk"))
`

// seatbeltProfile writes grants in the language of macOS's sandbox-exec.
func seatbeltProfile(grants []grant) string {
	var profile strings.Builder
	profile.WriteString(seatbeltHead)
	for _, g := range grants {
		operations := "file-read-data"
		if g.write {
			operations += " file-write* file-link"
		}
		fmt.Fprintf(&profile, "(allow %s (require-all (subpath %s)", operations, seatbeltString(g.path))
		for _, path := range g.except {
			fmt.Fprintf(&profile, " (require-not (subpath %s))", seatbeltString(path))
		}
		if g.write { // rules go by name, so renaming a folder above an exception would open it
			for _, path := range foldersAbove(g.except, g.path) {
				fmt.Fprintf(&profile, " (require-not (literal %s))", seatbeltString(path))
			}
		}
		profile.WriteString("))\n")
	}
	return profile.String() + seatbeltTail
}

// foldersAbove returns the folders that lead from top down to the paths.
func foldersAbove(paths []string, top string) (folders []string) {
	for _, path := range paths {
		for path != top {
			path = filepath.Dir(path)
			folders = append(folders, path)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func seatbeltString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}
