package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// login matches a URL with one, and the settings in which tools and CI checkouts keep one.
var login = regexp.MustCompile(`(?i)https?://[^/\s]+@|://[^/\s]+:[^/\s]+@|(extraheader|pass|password|token)\s*=`)

// FilesWithLogins lists those of the repository's own configuration files that hold a login. No clone reads them.
func (r *Repository) FilesWithLogins() ([]string, error) {
	entries, err := r.config()
	var files []string
	for entry := range slices.Chunk(entries, 3) {
		if file, ok := strings.CutPrefix(entry[1], "file:"); ok && (entry[0] == "local" || entry[0] == "worktree") {
			if !filepath.IsAbs(file) {
				file = filepath.Join(r.git.dir, file)
			}
			files = append(files, file)
		}
	}
	for _, others := range []string{"modules", "worktrees"} {
		_ = filepath.WalkDir(filepath.Join(r.GitDir, others), func(file string, entry fs.DirEntry, err error) error { // there may be none
			switch {
			case err != nil:
			case entry.Name() == "objects" && entry.IsDir():
				return fs.SkipDir
			case entry.Name() == "config", entry.Name() == "config.worktree":
				files = append(files, file)
			}
			return nil
		})
	}
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		content, _ := os.ReadFile(file)
		return !login.Match(content)
	}), err
}
