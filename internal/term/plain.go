package term

import "github.com/charmbracelet/x/ansi"

// Plain takes the colours out of what this package words, for a reader that is no terminal.
func Plain(styled string) string { return ansi.Strip(styled) }
