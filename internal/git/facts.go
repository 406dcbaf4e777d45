package git

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// fact names a file beside the work tree, out of the agent's reach.
type fact string

const (
	setCommit      fact = "commit"     // that Routa last put into the work tree
	lastSaved      fact = "checkpoint" // the commit that last held all its files
	privateFiles   fact = "private"    // what was copied in, and what Setup created that git does not ignore
	inheritedPaths fact = "inherited"  // what git ignores of Setup's, and an earlier agent's caches
	handedOver     fact = "handed-over"
	setupPaths     fact = "setup"   // what Setup created that may go to the next agent
	setupRecipes   fact = "recipes" // names each Setup that has run
	owedPaths      fact = "owed"    // what Setup has to make again
)

func (c *Checkout) fileOf(name fact) string { return filepath.Join(c.home, string(name)) }

// remember writes a fact whole or not at all. A submodule has no place for one.
func (c *Checkout) remember(name fact, value string) error {
	if c.home == "" {
		return nil
	}
	file := c.fileOf(name)
	if err := os.WriteFile(file+".new", []byte(value), 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// recall returns what was remembered, or "".
func (c *Checkout) recall(name fact) string {
	if c.home == "" {
		return ""
	}
	value, _ := os.ReadFile(c.fileOf(name))
	return string(value)
}

func (c *Checkout) rememberPaths(name fact, paths []string) error {
	return c.remember(name, strings.Join(paths, "\x00"))
}

func (c *Checkout) recallPaths(name fact) []string { return splitRecords(c.recall(name)) }

func (c *Checkout) rememberMore(name fact, more ...string) error {
	if len(more) == 0 {
		return nil
	}
	return c.rememberPaths(name, slices.Compact(slices.Sorted(slices.Values(append(c.recallPaths(name), more...)))))
}

func (c *Checkout) forget(names ...fact) (err error) {
	for _, name := range names {
		if c.home != "" {
			err = errors.Join(err, os.RemoveAll(c.fileOf(name)))
		}
	}
	return err
}

func (c *Checkout) noteSet(commit string) error {
	c.saved[commit] = true
	return errors.Join(c.remember(setCommit, commit), c.remember(lastSaved, commit))
}

func (c *Checkout) lastSet(fallback string) string { return cmp.Or(c.recall(setCommit), fallback) }
