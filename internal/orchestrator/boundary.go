//go:build !crashpoints

package orchestrator

// boundary marks a point between a git step and a database step. A build with the tag crashpoints can die there.
func boundary(string) {}
