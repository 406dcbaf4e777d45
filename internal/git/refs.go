package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// runRef names one of the refs that keep a run's commits from being collected.
func runRef(runID, name string) string { return "refs/routa/" + runID + "/" + name }

// updateRefs applies update-ref's commands as one transaction. It is never cut short, which would leave locks.
func (r *Repository) updateRefs(ctx context.Context, commands ...string) error {
	git := r.git.withInput(strings.Join(commands, "\n") + "\n")
	git.options = []string{"-c", "core.filesRefLockTimeout=2000"}
	return git.run(context.WithoutCancel(ctx), "update-ref", "-m", "routa", "--stdin")
}

// updateOwnRefs is updateRefs for refs that only a run's host writes. A lock that outlasts the
// timeout is therefore that of a git which was killed.
func (r *Repository) updateOwnRefs(ctx context.Context, commands ...string) error {
	if r.updateRefs(ctx, commands...) == nil {
		return nil
	}
	for _, command := range commands {
		_ = os.Remove(filepath.Join(r.GitDir, strings.Fields(command)[1]+".lock")) // the second try reports what is wrong
	}
	return r.updateRefs(ctx, commands...)
}

// Begin pins a run's base and makes its branch, which is named after the goal.
func (r *Repository) Begin(ctx context.Context, runID, goal, base string) (branch string, err error) {
	if r.isCache() {
		return r.beginAtRemote(ctx, runID, goal, base)
	}
	for _, branch = range branchNames(runID, goal) {
		err = r.updateRefs(ctx,
			"create "+runRef(runID, "base")+" "+base, "create "+runRef(runID, "tip")+" "+base, "create refs/heads/"+branch+" "+base)
		if err == nil {
			return branch, nil
		}
	}
	return "", fmt.Errorf("cannot make the run's branch: %w", err)
}

// branchNames ends with one for a repository with a branch called routa, beside which routa/… cannot exist.
func branchNames(runID, goal string) []string {
	name := slug(goal)
	return []string{"routa/" + name, "routa/" + name + "-" + runID[:6], "routa-" + name + "-" + runID[:6]}
}

// Abandon undoes Begin for a run that never came to be.
func (r *Repository) Abandon(ctx context.Context, runID, branch, base string) error {
	if r.isCache() {
		return r.abandonAtRemote(ctx, runID, branch, base)
	}
	return r.updateRefs(ctx, "delete "+runRef(runID, "base"), "delete "+runRef(runID, "tip"), "delete refs/heads/"+branch+" "+base)
}

func slug(goal string) string {
	const maxLength = 40
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(goal[:min(len(goal), 1000)]))

	name := ""
	for _, word := range strings.FieldsFunc(unaccented, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		if name != "" && len(name)+len(word) > maxLength {
			break
		}
		name += "-" + word[:min(len(word), maxLength)]
	}
	if name == "" {
		return "run"
	}
	return name[1:]
}

// Publish moves a run's tip ref. Its branch follows, unless the user has it checked out or has
// committed to it; behind then says which.
func (r *Repository) Publish(ctx context.Context, runID, branch, previous, tip string) (behind string, err error) {
	if r.isCache() {
		return r.publishAtRemote(ctx, runID, branch, tip)
	}
	head, moveTip := "refs/heads/"+branch, "update "+runRef(runID, "tip")+" "+tip
	output, err := r.git.output(ctx, "for-each-ref", "--format=%(objectname) %(worktreepath)", head)
	if err != nil {
		return "", err
	}
	at, worktree, _ := strings.Cut(output, " ")
	ours := at == "" || at == previous
	if !ours {
		if ours, err = r.git.isAncestor(ctx, at, tip); err != nil {
			return "", err
		}
	}

	switch {
	case at == tip:
	case worktree != "":
		behind = "it is checked out"
	case !ours:
		behind = "it has commits of yours"
	case at == "":
		if r.updateRefs(ctx, moveTip, "create "+head+" "+tip) == nil {
			return "", nil
		}
		behind = "it cannot be made again"
	case r.updateOwnRefs(ctx, moveTip, strings.Join([]string{"update", head, tip, at}, " ")) == nil:
		return "", nil
	default:
		behind = "it changed just now"
	}
	return behind, r.updateOwnRefs(ctx, moveTip)
}

// pin keeps commits under a run's saved refs; those of a cache, at its remote. Every commit passes
// here before the database hears of it.
func (r *Repository) pin(ctx context.Context, runID, owner string, commits []string) error {
	var commands, refspecs []string
	for _, commit := range slices.Compact(slices.Sorted(slices.Values(commits))) {
		ref := runRef(runID, "saved/"+owner+"-"+commit[:12])
		commands, refspecs = append(commands, "update "+ref+" "+commit), append(refspecs, commit+":"+ref)
	}
	if r.isCache() {
		return r.push(ctx, refspecs...)
	}
	return r.updateOwnRefs(ctx, commands...)
}
