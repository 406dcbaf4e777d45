package warden

import "os"

// Confined calls start. On macOS the command itself is sandbox-exec, so there is no ruleset.
func Confined(_ *os.File, start func() error) error { return start() }
