package git

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"routa/internal/core"
)

// The bounds of an archive, once unpacked.
const (
	maxArchiveEntries = 250_000
	maxArchiveBytes   = 2 << 30
	maxArchivePath    = 1024
)

const (
	fileMode, executableMode, linkMode = "100644", "100755", "120000"

	cloneInstead = "Clone the repository instead, and run routa there"
)

// unpacker turns a gzipped tar file, all in one top folder, into git's blobs and index entries. It writes no file.
type unpacker struct {
	blobs, index *bufio.Writer // for fast-import and update-index
	buffer       []byte

	commit        string // which git archive names in a comment
	top           string
	files         int
	folders       int    // as many as the files' paths enter, since a folder needs no entry
	previous      string // the last file's path
	bytes         int64
	links         []string
	hasAttributes bool
}

func refuseEntry(name, why string) error {
	return core.Errorf(core.Invalid, "Nothing was imported: the archive's entry %q %s. %s", core.Clip(name, 200), why, cloneInstead)
}

func tooLargeArchive() error {
	return core.Errorf(core.Invalid, "Nothing was imported: the archive is past the limit of %d files and folders, or %d GB. %s", maxArchiveEntries, maxArchiveBytes>>30, cloneInstead)
}

func (u *unpacker) unpack(archive io.Reader) error {
	err := u.readEntries(archive)
	if err != nil && core.CodeOf(err) == core.Internal {
		return core.Errorf(core.Internal, "Nothing was imported: the archive is damaged or cut short (%v). Try again", err)
	}
	return err
}

func (u *unpacker) readEntries(archive io.Reader) error {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(archive, 64<<10))
	if err != nil {
		return err
	}
	entries := tar.NewReader(unzipped)
	for range maxArchiveEntries {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, io.LimitReader(unzipped, 1<<20)) // the checksum follows the padding
			return errors.Join(err, u.blobs.Flush(), u.index.Flush())
		}
		if err == nil {
			err = u.add(header, entries)
		}
		if err != nil {
			return err
		}
	}
	return tooLargeArchive()
}

func (u *unpacker) add(header *tar.Header, content io.Reader) error {
	if header.Typeflag == tar.TypeXGlobalHeader {
		u.commit = header.PAXRecords["comment"]
		return nil
	}
	name, err := u.pathOf(header)
	if err != nil {
		return err
	}
	mode, size := fileMode, header.Size
	switch target := header.Linkname; {
	case header.Typeflag == tar.TypeDir:
		return nil
	case header.Typeflag == tar.TypeSymlink:
		if target == "" || len(target) > maxArchivePath || path.IsAbs(target) || !filepath.IsLocal(path.Join(path.Dir(name), target)) {
			return refuseEntry(name, leadsOutside)
		}
		u.links = append(u.links, name)
		mode, size, content = linkMode, int64(len(target)), strings.NewReader(target)
	case header.Typeflag != tar.TypeReg:
		return refuseEntry(name, "is not a file, a folder or a symbolic link")
	case header.Mode&0o100 != 0:
		mode = executableMode
	}
	u.folders, u.previous = u.folders+foldersEntered(u.previous, name), name
	if size > maxArchiveBytes-u.bytes || u.files+u.folders >= maxArchiveEntries {
		return tooLargeArchive()
	}
	u.files, u.bytes = u.files+1, u.bytes+size
	u.hasAttributes = u.hasAttributes || path.Base(name) == ".gitattributes"

	id := sha1.New()
	fmt.Fprintf(id, "blob %d\x00", size)
	fmt.Fprintf(u.blobs, "blob\ndata %d\n", size)
	if _, err := io.CopyBuffer(io.MultiWriter(u.blobs, id), content, u.buffer); err != nil {
		return err
	}
	_, err = fmt.Fprintf(u.index, "%s %x\t%s\x00", mode, id.Sum(nil), name)
	return err
}

// foldersEntered counts the folders of a path that the previous one is not in.
func foldersEntered(previous, name string) int {
	shared := 0
	for shared < min(len(previous), len(name)) && previous[shared] == name[shared] {
		shared++
	}
	return strings.Count(name[shared:], "/")
}

// pathOf returns an entry's path below the top folder.
func (u *unpacker) pathOf(header *tar.Header) (string, error) {
	whole := strings.TrimSuffix(strings.TrimPrefix(header.Name, "./"), "/")
	top, name, _ := strings.Cut(whole, "/")
	if u.top == "" {
		u.top = top
	}
	parts := strings.Split(whole, "/")
	switch {
	case len(whole) > maxArchivePath:
		return "", refuseEntry(whole, fmt.Sprintf("has a path of more than %d bytes", maxArchivePath))
	case top != u.top || name == "" && header.Typeflag != tar.TypeDir,
		slices.ContainsFunc(parts, func(part string) bool { return part == "" || part == "." || part == ".." }):
		return "", refuseEntry(header.Name, "lies outside its folder")
	case slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(part, ".git") }):
		return "", refuseEntry(name, "would be part of a .git folder")
	}
	return name, nil
}

const leadsOutside = "is a link that leads outside its folder"

// requireLinksInside finds the links that leave a folder only by way of other links.
func requireLinksInside(dir string, links []string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, link := range links {
		if _, err := root.Stat(link); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return refuseEntry(link, leadsOutside+", or in a circle")
		}
	}
	return nil
}
