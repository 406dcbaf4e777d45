// Package demo is the scripted agent behind `routa demo`, and its sample project. It speaks ACP and
// MCP as a real agent does, and knows nothing of Routa's inside.
package demo

import (
	"embed"
	"io/fs"
)

const (
	// Goal is what the script knows how to do.
	Goal = "Add CSV export"
	// Provider is the name under which the script shows.
	Provider = "scripted-demo"
	// Command is the subcommand of routa that runs Serve.
	Command = "demo-agent"
)

//go:embed sample work
var files embed.FS

// Sample returns the files of the sample project.
func Sample() fs.FS {
	sample, _ := fs.Sub(files, "sample") // it is embedded
	return sample
}

func prepared(name string) string {
	content, _ := files.ReadFile("work/" + name) // it is embedded
	return string(content)
}
