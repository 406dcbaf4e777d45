package service

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"routa/internal/git"
	"routa/internal/store"
)

// RemoveUnusedCaches removes this machine's clones of the remotes that no codebase, run or checkout needs.
func (s *Service) RemoveUnusedCaches(ctx context.Context) (removed int, bytes int64, err error) {
	if !s.Shared() { // then they belong to another database
		return 0, 0, nil
	}
	codebases, err := store.Codebases.List(ctx, s.store.Reader, Filter{})
	if err != nil {
		return 0, 0, err
	}
	runs, err := store.Runs.List(ctx, s.store.Reader, Filter{})
	if err != nil {
		return 0, 0, err
	}
	var used []string
	for _, codebase := range codebases {
		used = append(used, codebase.Remote())
	}
	checkouts, _ := os.ReadDir(s.CheckoutsDir()) // there is no folder before the first run
	for _, run := range runs {
		i := slices.IndexFunc(checkouts, func(entry fs.DirEntry) bool { return entry.Name() == run.ID })
		if i >= 0 {
			checkouts = slices.Delete(checkouts, i, i+1)
		}
		if run.Travels() && (i >= 0 || needsRemote(run)) {
			used = append(used, run.Remote)
		}
	}
	if len(checkouts) > 0 { // those of an unknown run may borrow from any cache
		return 0, 0, nil
	}
	for _, dir := range git.CachesBut(s.cachesDir(), used) {
		size := DiskUsage(dir)
		if err := git.RemoveAll(dir); err != nil {
			return removed, bytes, err
		}
		removed, bytes = removed+1, bytes+size
	}
	return removed, bytes, nil
}

// DiskUsage counts the bytes in a folder, as far as it can read them.
func DiskUsage(dir string) (bytes int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}
