// Routa turns a goal into a verified git branch, with a team of coding agents.
package main

import (
	"os"

	"routa/internal/cli"
	"routa/internal/sandbox"
)

func main() {
	sandbox.Main()
	os.Exit(cli.Main())
}
