package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// requireResolved looks for the markers of a conflict, in every file since one may have been moved.
// A file may hold such lines on purpose, so it may keep as many as the two sides had anyway.
func (c *Checkout) requireResolved(ctx context.Context, status status, o CommitOptions) error {
	ours, theirs := "HEAD", o.Tip
	if o.Conflict != nil {
		ours, theirs = o.Conflict.Sides[0], o.Conflict.Sides[1]
	} else if len(status.unmerged) == 0 {
		return nil
	}
	now, err := c.countMarkers(ctx, "--untracked")
	if err != nil || len(now) == 0 {
		return err
	}
	fork, err := c.git.lookup(ctx, "merge-base", ours, theirs)
	if err != nil {
		return err
	}
	had := map[string]map[string]int{}
	for _, commit := range []string{ours, theirs, fork, o.Tip} {
		if commit != "" && had[commit] == nil {
			if had[commit], err = c.countMarkers(ctx, commit); err != nil {
				return err
			}
		}
	}

	var marked []string
	for file, count := range now {
		one, other := had[ours][file], had[theirs][file]
		if count > max(one, other, one+other-had[fork][file], had[o.Tip][file]) {
			marked = append(marked, file)
		}
	}
	if len(marked) > 0 {
		slices.Sort(marked)
		return &Rejection{"Conflict markers are left in: " + strings.Join(marked, ", ") + ". Resolve the conflict, and remove them."}
	}
	return nil
}

// countMarkers counts by file, in a commit or with --untracked in the work tree.
func (c *Checkout) countMarkers(ctx context.Context, where string) (map[string]int, error) {
	const marker = "^(<{7,}|>{7,}|[|]{7})( |\r?$)|^={7}\r?$"
	output, err := c.git.lookup(ctx, "grep", "--count", "-z", "--no-color", "--extended-regexp", "-e", marker, where, "--")
	counts := map[string]int{}
	for output != "" {
		file, rest, _ := strings.Cut(output, "\x00")
		count, rest, _ := strings.Cut(rest, "\n")
		counts[strings.TrimPrefix(file, where+":")], _ = strconv.Atoi(count)
		output = rest
	}
	return counts, err
}
