package crdt

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Version names a text that somebody saw, as ids of edits joined by dots. The first stands for all
// that had arrived by then, and each other one for itself.
type Version string

// ErrUnknownVersion says that a version was compacted away, or is not of this document.
var ErrUnknownVersion = errors.New("unknown version")

func versionOf(id uint64) Version { return Version(strconv.FormatUint(id, 36)) }

func (v Version) ids() []string { return strings.Split(string(v), ".") }

// With adds the last edit of other to a version.
func (v Version) With(other Version) Version { return v.with(other.ids()[len(other.ids())-1:]) }

// WithOwn adds the edits that other has beyond its first: those that its writer made since it read.
func (v Version) WithOwn(other Version) Version { return v.with(other.ids()[1:]) }

func (v Version) with(more []string) Version {
	ids := v.ids()
	for _, id := range more {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return Version(strings.Join(ids, "."))
}

// Version names the merge of all edits.
func (d *Doc) Version() Version { return versionOf(d.edits[len(d.edits)-1].ID) }

// Since names the merge of all edits too, but stays valid after a Revert to base.
func (d *Doc) Since(base Version) Version {
	seen, _ := d.view(base) // an unknown one gives no edits
	for n, saw := range seen {
		if !saw {
			base += "." + versionOf(d.edits[n].ID)
		}
	}
	return base
}

// view says of each edit whether it was seen.
type view []bool

func (seen view) shows(b block) bool {
	return seen[b.Born] && !slices.ContainsFunc(b.Died, func(n int) bool { return seen[n] })
}

func (d *Doc) upTo(last int) view {
	seen := make(view, len(d.edits))
	for n := range last + 1 {
		seen[n] = true
	}
	return seen
}

func (d *Doc) index(id uint64) int {
	return slices.IndexFunc(d.edits, func(e edit) bool { return e.ID == id })
}

func (d *Doc) view(version Version) (seen view, err error) {
	own := map[uint64]bool{}
	for text := range strings.SplitSeq(string(version), ".") {
		id, err := strconv.ParseUint(text, 36, 64)
		switch {
		case err != nil, seen == nil && d.index(id) < 0:
			return nil, ErrUnknownVersion
		case seen == nil:
			seen = d.upTo(d.index(id))
		default:
			own[id] = true // if it was reverted, its writer now differs by it
		}
	}
	for n, e := range d.edits {
		seen[n] = seen[n] || own[e.ID]
	}
	return seen, nil
}
