// Package realagents tests the routa binary on the real claude, codex, gemini and
// opencode programs, which scripts/install-agents installs. Their model is a script
// on loopback, in a network namespace that has nothing else.
package realagents
