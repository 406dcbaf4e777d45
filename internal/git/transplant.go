package git

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// Transplant copies the commits that an imported repository has on its archive, up to tip, onto the
// commit that the archive was made from. So what the archive left out or rewrote stays as it is
// there. The same commits always give the same copies. It returns the copy of each commit.
func (r *Repository) Transplant(ctx context.Context, runID, upstream, tip string) (copies map[string]string, err error) {
	archive, err := r.git.output(ctx, "rev-parse", importRef)
	if err != nil {
		return nil, err
	}
	tree, err := r.git.output(ctx, "rev-parse", upstream+"^{tree}")
	if err != nil {
		return nil, err
	}
	commits, err := r.git.records(ctx, "log", "-z", "--reverse", "--topo-order", "--date=raw", "--encoding=UTF-8", "--no-notes",
		"--format=%H %P%nauthor %an <%ae> %ad%ncommitter %cn <%ce> %cd%n%B", archive+".."+tip, "--")
	if err != nil {
		return nil, err
	}

	ref := runRef(runID, "transplanted")
	names, order := map[string]string{archive: upstream}, []string{}
	var script strings.Builder
	for i, commit := range commits {
		lines := strings.SplitN(commit, "\n", 4)
		ids := strings.Fields(lines[0])
		names[ids[0]], order = fmt.Sprint(":", i+1), append(order, ids[0])
		fmt.Fprintf(&script, "reset %s\ncommit %[1]s\nmark :%d\n%s\n%s\ndata %d\n%s\n", ref, i+1, lines[1], lines[2], len(lines[3]), lines[3])
		word := "from"
		for _, parent := range ids[1:] {
			fmt.Fprintln(&script, word, names[parent])
			word = "merge"
		}
		edits, err := r.edits(ctx, archive, ids[0])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&script, "M 040000 %s \"\"\n%s\nget-mark :%d\n", tree, fileCommands(edits), i+1)
	}
	made, err := r.git.withInput(script.String()).output(ctx, "fast-import", "--quiet", "--force")
	if err != nil {
		return nil, err
	}
	copies = map[string]string{archive: upstream}
	for i, id := range strings.Fields(made) {
		copies[order[i]] = id
	}
	return copies, r.requireSameEdits(ctx, runID, core.Span{From: archive, To: tip}, core.Span{From: upstream, To: copies[tip]})
}

// edit is one path's line of a raw diff: both modes, both objects, and the kind of change.
type edit struct{ path, change string }

func (r *Repository) edits(ctx context.Context, from, to string) ([]edit, error) {
	fields, err := r.git.records(ctx, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to, "--")
	if err != nil {
		return nil, err
	}
	var edits []edit
	for pair := range slices.Chunk(fields, 2) {
		edits = append(edits, edit{pair[1], pair[0]})
	}
	return edits, nil
}

// fileCommands words edits for fast-import. Deletions come first, since a file may replace a folder.
func fileCommands(edits []edit) string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	var deletions, writes strings.Builder
	for _, e := range edits {
		if fields := strings.Fields(e.change); fields[4] == "D" {
			fmt.Fprintf(&deletions, "D \"%s\"\n", quote(e.path))
		} else {
			fmt.Fprintf(&writes, "M %s %s \"%s\"\n", fields[1], fields[3], quote(e.path))
		}
	}
	return deletions.String() + writes.String()
}

// requireSameEdits refuses a copy that would change anything but what the original changes.
func (r *Repository) requireSameEdits(ctx context.Context, runID string, original, copied core.Span) error {
	count := map[edit]int{}
	for _, span := range []core.Span{original, copied} {
		edits, err := r.edits(ctx, span.From, span.To)
		if err != nil {
			return err
		}
		for _, e := range edits {
			count[e]++
		}
	}
	var paths []string
	for e, n := range count {
		if n == 1 {
			paths = append(paths, e.path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	return core.Errorf(core.Conflict, "Nothing was pushed: the run would overwrite what its agents never saw, since GitHub's archive leaves out or rewrites %s (export-ignore, export-subst or a submodule).\n"+
		"Have that undone with: routa reply %s \"Leave those paths as they were\"\nOr take the patch to a clone with: routa diff %[2]s", core.Clip(strings.Join(slices.Compact(paths), ", "), 1000), runID)
}

// Propose pins the commit that a run's pull request is to hold.
func (r *Repository) Propose(ctx context.Context, runID, commit string) error {
	return r.updateRefs(ctx, "update "+runRef(runID, "proposed")+" "+commit)
}
