package store

import (
	"context"
	"os"
	"time"

	"github.com/fsnotify/fsnotify"
)

// bell is an empty file beside a SQLite database, whose time a process sets after each commit, so
// that the others need not poll. The database's own files will not do: they are written before a
// commit shows, and to watch one on macOS is to open it, whose closing drops SQLite's locks.
type bell string

func bellOf(database string) bell { return bell(database + "-bell") }

const (
	ringsApart  = 2 * time.Millisecond  // closer ones are heard as one
	unheardPoll = 20 * time.Millisecond // where the system has no watch to spare
)

var unrungPoll = time.Second // for River's own writes, and a writer that died before it rang

func (b bell) ring() {
	now := time.Now()
	_ = os.Chtimes(string(b), now, now) // it is there once somebody has listened
}

// listen calls look at once, and then whenever there may have been a commit, until ctx ends.
func (b bell) listen(ctx context.Context, look func()) {
	var rings <-chan fsnotify.Event
	var overflows <-chan error
	poll := time.NewTicker(unheardPoll)
	defer poll.Stop()
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		defer watcher.Close()
		if createPrivate(string(b)) == nil && watcher.Add(string(b)) == nil {
			rings, overflows = watcher.Events, watcher.Errors
			poll.Reset(unrungPoll)
		}
	}
	for ctx.Err() == nil {
		look()
		time.Sleep(ringsApart)
		select {
		case <-ctx.Done():
		case <-poll.C:
		case <-overflows: //nolint:errcheck // rings were lost, so it is time to look
		case <-rings:
		}
	}
}
