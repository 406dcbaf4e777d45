package yamldoc

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"routa/internal/core"
)

// ReadFile reads a regular file, stopping once it is too large for Text.
func ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, core.Errorf(core.Invalid, "%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, core.MaxTextBytes+1))
}

// Text returns a file's content with no BOM and with LF line ends.
func Text(file string, content []byte) (string, error) {
	if len(content) > core.MaxTextBytes {
		return "", core.Errorf(core.Invalid, "%s has more than %d bytes. Shorten it", file, core.MaxTextBytes)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(content), "\uFEFF"))
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", Errorf(file, number, "this is not UTF-8 text. Save the file as UTF-8")
		}
	}
	return text, nil
}

// Errorf returns an Invalid error that names a file and a line.
func Errorf(file string, line int, format string, args ...any) error {
	return core.Errorf(core.Invalid, "%s: line %d: "+format, append([]any{file, line}, args...)...)
}
