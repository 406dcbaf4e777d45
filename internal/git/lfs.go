package git

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// exportLargeFiles copies new Git LFS objects to the user's store. The other way needs no code:
// git-lfs follows a clone's alternates by itself.
func (c *Checkout) exportLargeFiles() error {
	const store = ".git/lfs/objects"
	if !c.has(store) {
		return nil
	}
	return c.inside(func(root *os.Root) error {
		return fs.WalkDir(root.FS(), store, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || len(entry.Name()) != sha256.Size*2 || strings.Trim(entry.Name(), "0123456789abcdef") != "" {
				return err
			}
			id := entry.Name()
			target := filepath.Join(c.repo.GitDir, "lfs", "objects", id[:2], id[2:4], id)
			if _, err := os.Stat(target); err == nil {
				return nil
			}
			if c.repo.isCache() { // only its pointer would reach the remote
				return &Rejection{"This run cannot push Git LFS files. Keep them out of LFS, and remove the folder .git/lfs."}
			}
			source, err := root.Open(name)
			if err != nil {
				return err
			}
			defer source.Close()
			return storeLargeFile(target, source)
		})
	})
}

// storeLargeFile keeps the content only if it has the hash that its name claims.
func storeLargeFile(target string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(target), "incoming-")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(temporary, hash), content)
	if err = errors.Join(err, temporary.Chmod(0o644), temporary.Close()); err != nil || hex.EncodeToString(hash.Sum(nil)) != filepath.Base(target) {
		return err
	}
	return os.Rename(temporary.Name(), target)
}
