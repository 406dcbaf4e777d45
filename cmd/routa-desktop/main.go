//go:build desktop

// Routa-desktop is routa server with its pages in a native window. scripts/build-desktop builds it.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"routa/internal/cli"
	"routa/internal/config"
	"routa/internal/service"
)

func main() {
	home, err := config.Home()
	if err == nil && os.Getenv("ROUTA_DB_PATH") == "" {
		err = os.Setenv("ROUTA_DB_PATH", filepath.Join(home, service.DesktopDatabase))
	}
	switch {
	case err != nil:
	case len(os.Args) > 1: // the user, or Routa itself for its MCP bridge and its demo agent
		os.Exit(cli.Main())
	default:
		err = newWindow(home).run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "routa-desktop:", err)
		os.Exit(1)
	}
}
