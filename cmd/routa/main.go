// Routa turns a goal into a verified git branch, with a team of coding agents.
package main

import (
	"os"

	"routa/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
