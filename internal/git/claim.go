package git

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"routa/internal/core"
)

// ErrClaimed refuses a push of a host whose run another has claimed since.
var ErrClaimed = core.Errorf(core.Conflict, "Another process has claimed this run at its remote. Follow it with: routa logs -f")

// claim is the right to push a run's refs. Every push is atomic, and swaps the run's epoch ref from
// this host's last mark to a new one. It has to be new, since git sends no condition for a ref that stays.
type claim struct {
	pushing sync.Mutex
	ref     string
	epoch   int64
	mark    string
}

// outagePatience is how long a push waits for a remote that is away, while its agents work on.
const outagePatience = 10 * time.Second

// Claim shuts a run's earlier hosts out of the remote, and has this cache push all that it pins or publishes.
// held must fail unless the caller has the run's lease. It is asked between reading the mark and
// swapping it, so a host that is late either fails there, or finds that the mark has moved.
func (r *Repository) Claim(ctx context.Context, runID string, epoch int64, held func() error) error {
	ref := runRef(runID, "epoch")
	mark, err := r.commitOf(ctx, ref) // as it was fetched
	for err == nil {
		if err = held(); err != nil {
			break
		}
		r.claim = &claim{ref: ref, epoch: epoch, mark: mark}
		if err = r.push(ctx); !errors.Is(err, ErrClaimed) {
			break
		}
		mark, err = r.remote.lookUp(ctx, r.git, ref)
	}
	return err
}

// push sends refspecs to the remote: all of them or none, and only while the claim holds.
func (r *Repository) push(ctx context.Context, refspecs ...string) error {
	ctx, c := context.WithoutCancel(ctx), r.claim
	c.pushing.Lock()
	defer c.pushing.Unlock()
	next, err := r.newMark(ctx, c.epoch)
	if err != nil {
		return err
	}
	for began, refusals := time.Now(), 0; ; time.Sleep(300 * time.Millisecond) {
		failure := r.pushOnce(ctx, "--force-with-lease="+c.ref+":"+c.mark, append(refspecs, next+":"+c.ref)...)
		at := next
		if failure != nil { // the mark says what has happened, also if only the answer was lost
			at, err = r.remote.lookUp(ctx, r.git, c.ref)
		}
		switch {
		case at == next:
			c.mark = next
			return nil
		case err != nil && time.Since(began) > outagePatience:
			return err
		case err != nil:
		case at != c.mark:
			return ErrClaimed
		case refusals == 2:
			return failure
		default:
			refusals++
		}
	}
}

func (r *Repository) newMark(ctx context.Context, epoch int64) (string, error) {
	nothing, err := r.emptyTree()
	if err != nil {
		return "", err
	}
	return r.git.withEnv(asRouta...).output(ctx, "commit-tree", "-m", fmt.Sprintf("Routa epoch %d\n\n%s", epoch, rand.Text()), nothing)
}

// refusal is a push that failed.
type refusal struct{ error }

func (e refusal) Unwrap() error { return e.error }

func (r *Repository) pushOnce(ctx context.Context, option string, refspecs ...string) error {
	options := []string{"push", "--atomic", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no", option, "--", r.remote.URL}
	_, err := r.remote.call(ctx, r.git, transferLimit, slices.Concat(options, refspecs)...)
	if failure, ok := errors.AsType[*Error](err); ok {
		return refusal{core.Errorf(core.Conflict, "The remote %s does not take the run's refs: %s\nLet this machine push to refs/routa/* and refs/heads/routa/* there", r.remote, failure.Stderr)}
	}
	return err
}

// beginAtRemote is Begin for a cache. The branch always has the run's id in it, since many machines name branches there.
func (r *Repository) beginAtRemote(ctx context.Context, runID, goal, base string) (branch string, err error) {
	for _, branch = range branchNames(runID, goal)[1:] {
		head := "refs/heads/" + branch
		if err = r.pushOnce(ctx, "--force-with-lease="+head+":", base+":"+runRef(runID, "base"), base+":"+runRef(runID, "tip"), base+":"+head); err == nil {
			return branch, nil
		}
	}
	return "", err
}

func (r *Repository) abandonAtRemote(ctx context.Context, runID, branch, base string) error {
	head := "refs/heads/" + branch
	return r.pushOnce(context.WithoutCancel(ctx), "--force-with-lease="+head+":"+base, ":"+runRef(runID, "base"), ":"+runRef(runID, "tip"), ":"+head)
}

// publishAtRemote is Publish for a cache. The branch is never forced, so commits of the user's stay on it.
func (r *Repository) publishAtRemote(ctx context.Context, runID, branch, tip string) (behind string, err error) {
	moveTip := "+" + tip + ":" + runRef(runID, "tip")
	err = r.push(ctx, moveTip, tip+":refs/heads/"+branch)
	if _, refused := errors.AsType[refusal](err); !refused {
		return "", err
	}
	if behind = "the remote refuses to move it"; strings.Contains(err.Error(), "(fetch first)") || strings.Contains(err.Error(), "(non-fast-forward)") {
		behind = "it has commits of yours"
	}
	return behind, r.push(ctx, moveTip)
}
