package git

import (
	"context"
	"io"
	"slices"

	"routa/internal/core"
)

// Diff writes the patch between two commits, or with stat its summary.
func (r *Repository) Diff(ctx context.Context, w io.Writer, span core.Span, stat bool) error {
	format := "--patch"
	if stat {
		format = "--stat"
	}
	git := r.git
	git.options = []string{"-c", "core.quotePath=false"}
	return git.stream(ctx, w, diffTree(span, "--find-renames", format)...)
}

func diffTree(span core.Span, options ...string) []string {
	const maxPaths = 2000 // more might not fit a command line, so the diff shows all
	if len(span.Paths) > maxPaths {
		span.Paths = nil
	}
	return slices.Concat([]string{"diff-tree", "-r"}, options, []string{span.From, span.To, "--"}, span.Paths)
}

// FileChange is one path that differs between two commits.
type FileChange struct {
	Path string
	Kind byte // 'A'dded, 'D'eleted, 'M'odified, or 'T' for another type of file
}

// Changes lists the paths that differ between two commits.
func (r *Repository) Changes(ctx context.Context, span core.Span) ([]FileChange, error) {
	if span.From == span.To {
		return nil, nil
	}
	fields, err := r.git.records(ctx, diffTree(span, "-z", "--name-status", "--no-renames")...)
	if err != nil {
		return nil, err
	}
	var changes []FileChange
	for pair := range slices.Chunk(fields, 2) {
		changes = append(changes, FileChange{pair[1], pair[0][0]})
	}
	return changes, nil
}

// Paths returns the paths of changes.
func Paths(changes []FileChange) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}

// OwnChanges lists the paths that a commit has changed since it parted from the tip.
func (r *Repository) OwnChanges(ctx context.Context, commit, tip string) ([]string, error) {
	return r.git.records(ctx, "diff", "-z", "--name-only", "--no-renames", tip+"..."+commit, "--")
}
