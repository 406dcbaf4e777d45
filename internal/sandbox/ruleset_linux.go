package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	readAccess  = landlock.AccessFSReadFile
	fileAccess  = readAccess | landlock.AccessFSWriteFile | landlock.AccessFSTruncate | landlock.AccessFSIoctlDev
	writeAccess = fileAccess | landlock.AccessFSRefer | landlock.AccessFSRemoveDir | landlock.AccessFSRemoveFile |
		landlock.AccessFSMakeDir | landlock.AccessFSMakeReg | landlock.AccessFSMakeSym |
		landlock.AccessFSMakeSock | landlock.AccessFSMakeFifo

	// What is not handled stays open: listing folders, sockets and the network.
	handledAccess = writeAccess | landlock.AccessFSMakeChar | landlock.AccessFSMakeBlock
)

// ruleset is a list of grants in Landlock's terms. Its rules hold on to the
// files that were there when it was built, not to their names.
type ruleset struct {
	fd      int
	handled uint64
	stamps  []stamp
	err     error
}

func newRuleset(grants []grant) (*ruleset, error) {
	abi, _ := landlockABI()
	attributes := landlock.RulesetAttr{HandledAccessFS: handledAccess}
	if abi < 3 {
		attributes.HandledAccessFS &^= landlock.AccessFSTruncate
	}
	if abi < 5 {
		attributes.HandledAccessFS &^= landlock.AccessFSIoctlDev
	}
	if abi >= 6 {
		attributes.Scoped = landlock.ScopeSignal
	}
	fd, err := landlock.LandlockCreateRuleset(&attributes, 0)
	if err != nil {
		return nil, fmt.Errorf("create a Landlock ruleset: %w", err)
	}
	r := &ruleset{fd: fd, handled: attributes.HandledAccessFS}
	for _, g := range grants {
		access := uint64(readAccess)
		if g.write {
			access = writeAccess
		}
		r.stamps = append(r.stamps, newStamp(g.path, false))
		r.carve(g.path, access, slices.Concat(g.except, below(g.path, []string{"/dev"})))
		if g.path == "/" { // the one place in /dev that holds files
			r.carve("/dev/shm", readAccess, below("/dev/shm", g.except))
		}
	}
	r.allowDevices()
	if r.err != nil {
		_ = unix.Close(fd)
		return nil, r.err
	}
	return r, nil
}

// carve grants path without the exceptions below it. Landlock can only grant,
// so it grants their siblings at each level.
func (r *ruleset) carve(path string, access uint64, except []string) {
	if len(except) == 0 {
		r.allow(path, access)
		return
	}
	listed := newStamp(path, true)
	if listed.inode == 0 {
		return // its parent's stamp will notice it
	}
	r.stamps = append(r.stamps, listed)
	children := map[string]bool{}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		children[filepath.Join(path, entry.Name())] = true
	}
	for _, closed := range except { // a folder that cannot be listed may still be passed through
		for filepath.Dir(closed) != path {
			closed = filepath.Dir(closed)
		}
		children[closed] = true
	}
	for child := range children {
		if !slices.Contains(except, child) {
			r.carve(child, access, below(child, except))
		}
	}
}

// allowDevices leaves out disks and memory, which hold every hidden file, and the consoles.
func (r *ruleset) allowDevices() {
	entries, _ := os.ReadDir("/dev")
	for _, entry := range entries {
		switch name := strings.TrimRight(entry.Name(), "0123456789"); {
		case entry.Type() == fs.ModeDevice, name == "shm":
		case entry.Name() != "tty" && slices.Contains([]string{"tty", "vcs", "vcsa", "vcsu", "mem", "port", "nvme", "sg"}, name):
		default:
			r.allow("/dev/"+entry.Name(), fileAccess)
		}
	}
}

// allow adds one rule. It passes over symbolic links, whose targets have their own
// rules or none, and over whatever has vanished or is out of this user's reach.
func (r *ruleset) allow(path string, access uint64) {
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err == nil {
		defer func() { _ = unix.Close(fd) }()
		rule := landlock.PathBeneathAttr{ParentFd: fd, AllowedAccess: access & r.handled}
		if err = landlock.LandlockAddPathBeneathRule(r.fd, &rule, 0); errors.Is(err, unix.EINVAL) { // not a folder
			rule.AllowedAccess &= fileAccess
			err = landlock.LandlockAddPathBeneathRule(r.fd, &rule, 0)
		}
	}
	for _, fatal := range []error{unix.EMFILE, unix.ENFILE, unix.ENOMEM, unix.ENOSYS} {
		if errors.Is(err, fatal) {
			r.err = fmt.Errorf("add %s to the sandbox: %w", path, err)
		}
	}
}

// stale reports whether a granted path was replaced, or a carved folder has new entries.
func (r *ruleset) stale() bool {
	return slices.ContainsFunc(r.stamps, func(old stamp) bool { return old != newStamp(old.path, old.listed) })
}

type stamp struct {
	path     string
	listed   bool
	inode    uint64 // 0 for a missing path
	modified unix.Timespec
}

func newStamp(path string, listed bool) stamp {
	var status unix.Stat_t
	_ = unix.Lstat(path, &status)
	if !listed {
		return stamp{path: path, inode: status.Ino}
	}
	return stamp{path: path, listed: true, inode: status.Ino, modified: status.Mtim}
}
