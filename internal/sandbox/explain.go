package sandbox

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

var (
	// An absolute path in quotes, or a bare one, which runs to a colon or to the next path.
	mentionedPath = regexp.MustCompile("['\"`‘](/[^'\"`’]*)['\"`’]|(?:^|\\s)(/(?:[^\\s:]| [^\\s:/('\"])*)")
	// "/bin/sh: 1: " and the like name who complains, not what about.
	complainer = regexp.MustCompile(`^/[^:]*: (.*: )`)
	// In the C locale, GNU tools print "ö" as \303\266, or as '$'\303\266''.
	escapedBytes = regexp.MustCompile(`'\$'(?:\\[0-3][0-7]{2})+(?:'')?|\\[0-3][0-7]{2}`)
)

// Explain looks in a command's output for a permission error that this Box caused.
// It names the path and the setting that opens it, or returns "".
func (b *Box) Explain(output string) string {
	if b.rules == nil {
		return ""
	}
	links := resolver{}
	previous := ""
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if lower := strings.ToLower(line); strings.Contains(lower, "permission denied") || strings.Contains(lower, "operation not permitted") {
			if strings.Contains(line, "(os error") && !strings.Contains(line, "/") {
				line = previous // Rust programs name the path first, and the cause below it
			}
			for _, path := range slices.Backward(mentionedPaths(line)) {
				if reason := b.rules.explain(links.resolve(path)); reason != "" {
					return reason
				}
			}
		}
		if line != "" && line != "Caused by:" {
			previous = line
		}
	}
	return ""
}

func mentionedPaths(line string) (paths []string) {
	line = escapedBytes.ReplaceAllStringFunc(line, func(escaped string) string {
		text, _ := strconv.Unquote(`"` + strings.Trim(escaped, "'$") + `"`)
		return text
	})
	for _, match := range mentionedPath.FindAllStringSubmatch(complainer.ReplaceAllString(line, "$1"), 8) {
		if path := match[1] + match[2]; len(path) < unix.PathMax {
			paths = append(paths, path)
		}
	}
	return paths
}

func (r *rules) explain(path string) string {
	nearest := path
	for !exists(nearest) && nearest != "/" {
		nearest = filepath.Dir(nearest)
	}
	switch {
	case r.opensWhole(nearest), within(path, "/dev"), within(path, "/proc"):
		return ""
	case !r.allows(path, false):
		return fmt.Sprintf("The sandbox hides %q. To let agents and checks read it, add it to sandbox.readable in config.yaml.", path)
	case withinAny(path, r.protected), withinAny(path, r.private):
		return fmt.Sprintf("The sandbox protects %q, and no setting opens it. Work inside the checkout.", path)
	case unix.Access(nearest, unix.W_OK) != nil: // it would fail outside too
		return ""
	}
	return fmt.Sprintf("The sandbox does not allow writing to %q. To allow it, add it or its folder to sandbox.writable in config.yaml.", path)
}

// opensWhole reports whether path is writable with all below it. A folder
// that has an exception carved out takes no new entries.
func (r *rules) opensWhole(path string) bool {
	return slices.ContainsFunc(r.grants, func(g grant) bool {
		return g.write && within(path, g.path) && !withinAny(path, g.except) && below(path, g.except) == nil
	})
}
