package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/service"
)

// Collected says what Collect did.
type Collected struct {
	Removed    int      `json:"removed"`
	FreedBytes int64    `json:"freedBytes"`
	Kept       []string `json:"kept"` // each with the reason
}

// Collect saves and removes the checkouts of every run that no process hosts. A run that goes on
// later rebuilds them from its checkpoints. It also removes what killed imports have left.
func Collect(ctx context.Context, svc *service.Service) (Collected, error) {
	collected := Collected{Kept: []string{}}
	abandoned, err := svc.AbandonedImports()
	if err != nil {
		return collected, err
	}
	for _, dir := range abandoned {
		_, bytes := measure(dir)
		if err := git.RemoveAll(dir); err != nil {
			collected.Kept = append(collected.Kept, fmt.Sprintf("%s: %v", dir, err))
			continue
		}
		collected.Removed, collected.FreedBytes = collected.Removed+1, collected.FreedBytes+bytes
	}
	runs, err := os.ReadDir(svc.CheckoutsDir())
	if errors.Is(err, os.ErrNotExist) {
		return collected, nil
	}
	for _, run := range runs {
		dir := filepath.Join(svc.CheckoutsDir(), run.Name())
		sitesBefore, bytesBefore := measure(dir)
		failure := CollectRun(ctx, svc, run.Name())
		sitesAfter, bytesAfter := measure(dir)
		switch {
		case errors.Is(failure, service.ErrHosted):
			collected.Kept = append(collected.Kept, dir+": its run is at work")
			continue
		case core.CodeOf(failure) == core.NotFound:
			collected.Kept = append(collected.Kept, dir+": its run is not in this database, so it cannot be saved")
		case failure != nil:
			collected.Kept = append(collected.Kept, fmt.Sprintf("%s: %v", dir, failure))
		}
		collected.Removed += sitesBefore - sitesAfter
		collected.FreedBytes += bytesBefore - bytesAfter
	}
	return collected, err
}

// CollectRun is Collect for one run. It fails unless all of the run's checkouts are gone.
func CollectRun(ctx context.Context, svc *service.Service, runID string) error {
	dir := filepath.Join(svc.CheckoutsDir(), runID)
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	h, err := takeOver(ctx, svc, runID, Options{Attended: true}) // no agent will run
	if err != nil {
		return err
	}
	defer h.keepLease(ctx)()
	if err = h.open(ctx); err == nil {
		err = h.releaseAll(ctx)
	}
	_, cannotRelease := h.lease.Release(ctx, func(*core.State) bool { return true })
	if err == nil && os.Remove(dir) != nil {
		err = core.Errorf(core.Conflict, "Work there could not be saved. See why with: routa logs %s", runID)
	}
	return errors.Join(err, cannotRelease)
}

// measure counts a run's sites and their bytes, as far as it can read them.
func measure(dir string) (sites int, bytes int64) {
	entries, _ := os.ReadDir(dir)
	return len(entries), service.DiskUsage(dir)
}

// CleanUp hosts a finished run just long enough to save and remove its checkouts. If a live process
// hosts it, that one does so, and the error is service.ErrHosted.
func CleanUp(ctx context.Context, svc *service.Service, runID string) error {
	if _, err := os.Stat(filepath.Join(svc.CheckoutsDir(), runID)); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return Host(ctx, svc, runID, Options{})
}
