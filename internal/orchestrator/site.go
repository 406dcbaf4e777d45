package orchestrator

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/sandbox"
	"routa/internal/service"
)

// site is a checkout, with the sandbox in which Routa runs git, Setup and checks there.
type site struct {
	*git.Checkout
	box    *sandbox.Box
	policy sandbox.Policy
	home   string

	opened    time.Time
	refreshed bool // its index, which is of use once its files are a second old
}

func (h *host) runDir() string { return filepath.Join(h.svc.CheckoutsDir(), h.lease.RunID) }

// openSite opens the site of an agent, or one for checks. Its checkout need not exist yet.
func (h *host) openSite(name string) (*site, error) {
	home := filepath.Join(h.runDir(), name)
	policy, err := policyFor(h.svc, home)
	if err != nil {
		return nil, err
	}
	if policy.Hold, err = takeHold(home); err != nil {
		return nil, err
	}
	policy.Disabled, policy.Protected, policy.Hidden = !h.confined, slices.Concat(policy.Protected, h.protected), slices.Concat(policy.Hidden, h.logins)
	box, err := sandbox.New(policy)
	if err != nil {
		return nil, errors.Join(err, policy.Hold.Close())
	}
	st := &site{Checkout: h.repo.Checkout(home, h.lease.RunID, name, box), box: box, policy: policy, home: home, opened: time.Now()}
	if !st.Empty() {
		_ = st.Unlock() // git names a lock that is still in its way
	}
	return st, nil
}

// policyFor is the configured sandbox for work in the site with this home.
func policyFor(svc *service.Service, home string) (sandbox.Policy, error) {
	settings, err := svc.Config()
	if err != nil {
		return sandbox.Policy{}, err
	}
	hiddenFiles, hiddenEnv := svc.Secrets()
	return sandbox.Policy{
		TempDir: filepath.Join(home, "tmp"), Own: []string{git.WorkTree(home)},
		Writable: settings.Sandbox.Writable, Readable: settings.Sandbox.Readable,
		Protected: []string{svc.Home}, Hidden: hiddenFiles, HiddenEnv: hiddenEnv,
	}, nil
}

// takeHold waits a little for the processes that a killed host had in a site, which share its lock.
func takeHold(home string) (*os.File, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, err
	}
	hold, err := os.OpenFile(filepath.Join(home, "hold"), os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if !errors.Is(syscall.Flock(int(hold.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
			break
		}
	}
	return hold, nil
}

func (st *site) close() {
	st.box.Close()
	st.policy.Hold.Close()
}

func (st *site) remove() error {
	defer st.close()
	return removeSite(st.home)
}

// removeSite deletes the label first, or a crash could pass off half a tree as an agent's work.
func removeSite(home string) error {
	if err := os.Remove(filepath.Join(home, "label")); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return git.RemoveAll(home)
}

// vacate leaves a site whose work is saved to the next agent, with only its dependencies and build caches.
func (st *site) vacate(ctx context.Context, tip string) error {
	if st.label() == "" || st.setLabel("") != nil || st.Scrub(ctx, tip) != nil || git.RemoveAll(st.policy.TempDir) != nil {
		return st.remove()
	}
	defer st.close()
	boundary("scrubbed")
	return st.setLabel(holdsNothing)
}

// scratchSite makes a fresh checkout of a commit, for checks alone. The caller removes it.
func (h *host) scratchSite(ctx context.Context, s *core.State, name, commit string) (*site, error) {
	st, err := h.openSite(name)
	if err != nil {
		return nil, err
	}
	if err := st.Create(ctx, commit, s.Run.Copy); err != nil {
		return nil, errors.Join(err, st.remove())
	}
	return st, nil
}

// diskFull tells a failure that only the user can cure from one that is a task's own.
func (h *host) diskFull() error {
	const reserve = 4 << 20
	for _, dir := range []string{h.svc.Home, h.repo.GitDir} {
		var disk syscall.Statfs_t
		if syscall.Statfs(dir, &disk) == nil && disk.Blocks > 0 && (disk.Bavail*uint64(disk.Bsize) < reserve || disk.Files > 0 && disk.Ffree < 16) {
			return core.Errorf(core.Conflict, "The disk that holds %s is full: no space left. Make room; routa gc may help", dir)
		}
	}
	return nil
}
