package sandbox

import (
	"encoding/json"
	"errors"
	"os"
	"syscall"
	"time"

	"routa/internal/sandbox/warden"
)

// A Policy's Hold file lists the wardens that were started under it, so that another process can
// end them when their owner is alive but frozen, as after Ctrl-Z.

var errEvicted = errors.New("another process has taken this folder over")

// enlist adds a warden to the hold's list, if there is a hold.
func enlist(hold *os.File, pid int) {
	if hold == nil {
		return
	}
	list, err := os.OpenFile(hold.Name(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return // its folder was deleted, so there is nothing to take over
	}
	defer list.Close()
	_ = json.NewEncoder(list).Encode(identityOf(pid)) // a full disk shows elsewhere
}

func evicted(hold *os.File) bool {
	info, err := hold.Stat()
	return err == nil && info.Mode().Perm() == 0
}

// Evict takes a hold from its owner: the owner's process trees end, its Boxes start nothing more,
// and the file can be made and locked anew.
func Evict(holdPath string) error {
	list, err := os.Open(holdPath)
	if err != nil {
		return err
	}
	defer list.Close()
	if err := errors.Join(os.Remove(holdPath), list.Chmod(0)); err != nil {
		return err
	}
	deadline := time.Now().Add(warden.KillPatience)
	for wardens := json.NewDecoder(list); ; {
		var watcher Identity
		if wardens.Decode(&watcher) != nil {
			return nil
		}
		for watcher.running() && time.Now().Before(deadline) {
			_ = syscall.Kill(watcher.PID, syscall.SIGTERM) // it may have ended just now
			time.Sleep(warden.KillInterval)
		}
	}
}
