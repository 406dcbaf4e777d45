package term

import (
	"os"

	xterm "github.com/charmbracelet/x/term"
)

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && xterm.IsTerminal(file.Fd())
}

// Width is a terminal's number of columns, or 0 if it is none or does not say.
func Width(file *os.File) int {
	width, _, _ := xterm.GetSize(file.Fd())
	return width
}
