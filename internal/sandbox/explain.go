package sandbox

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

var (
	// An absolute path in quotes, or a bare one, which runs to a colon or to the next path.
	mentionedPath = regexp.MustCompile("['\"`‘](/[^'\"`’]*)['\"`’]|(?:^|\\s)(/(?:[^\\s:]| [^\\s:/('\"])*)")
	// "/bin/sh: 1: " and the like name who complains, not what about.
	complainer = regexp.MustCompile(`^/[^:]*: (.*: )`)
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
	for _, match := range mentionedPath.FindAllStringSubmatch(complainer.ReplaceAllString(line, "$1"), 8) {
		if path := match[1] + match[2]; len(path) < unix.PathMax {
			paths = append(paths, path)
		}
	}
	return paths
}

func (r *rules) explain(path string) string {
	switch {
	case r.allows(path, true), within(path, "/dev"), within(path, "/proc"):
		return ""
	case !r.allows(path, false):
		return fmt.Sprintf("The sandbox hides %q. To let agents and checks read it, add it to sandbox.readable in config.yaml.", path)
	case withinAny(path, r.protected), withinAny(path, r.private):
		return fmt.Sprintf("The sandbox protects %q, and no setting opens it. Work inside the checkout.", path)
	case !userMayWrite(path):
		return ""
	}
	return fmt.Sprintf("The sandbox does not allow writing to %q. To allow it, add it or its folder to sandbox.writable in config.yaml.", path)
}

// userMayWrite reports whether path could be written, or created, outside the sandbox.
func userMayWrite(path string) bool {
	for !exists(path) && path != "/" {
		path = filepath.Dir(path)
	}
	return unix.Access(path, unix.W_OK) == nil
}
