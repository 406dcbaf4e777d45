// Package crdt merges texts that several writers change at once.
//
// A Doc is a replicated growable array (RGA) of run-length blocks. A writer hands in its whole text
// with the version that it last saw. The difference becomes one edit, and edits commute.
package crdt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// Doc is a text with its recent edits.
type Doc struct {
	edits  []edit // in order of arrival; the first stands for all that is older
	blocks []block
}

type edit struct {
	ID     uint64 // a digest, so that an edit which arrives twice counts once
	Clock  int    // above that of every edit that its writer had seen
	Weight int    // about the bytes that it takes to remember it
}

// block is text that one edit inserted. Once deleted it stays, for writers who have not seen that.
type block struct {
	Text string
	Born int   // an index of edits
	Died []int // likewise
}

const blockWeight = 64

// New returns a document whose history begins with text.
func New(text string) *Doc { return begin(xxhash.Sum64String(text), text) }

func begin(id uint64, text string) *Doc {
	d := &Doc{edits: []edit{{ID: id}}}
	if text != "" {
		d.blocks = []block{{Text: text}}
	}
	return d
}

// Text returns the merge of all edits.
func (d *Doc) Text() string { return d.text(d.upTo(len(d.edits) - 1)) }

// TextAt returns the text of a version.
func (d *Doc) TextAt(version Version) (string, error) {
	seen, err := d.view(version)
	if err != nil {
		return "", err
	}
	return d.text(seen), nil
}

func (d *Doc) text(seen view) string {
	parts := make([]string, 0, len(d.blocks))
	for _, b := range d.blocks {
		if seen.shows(b) {
			parts = append(parts, b.Text)
		}
	}
	return strings.Join(parts, "")
}

// Write merges the difference between a version and text. It returns the version of text itself,
// from which that writer goes on until it reads the merge.
func (d *Doc) Write(base Version, text string) (written Version, err error) {
	seen, err := d.view(base)
	if err != nil {
		return "", err
	}
	known := len(d.edits)
	n, changed := d.write(seen, text)
	if !changed {
		return base, nil
	}
	if n == known && slices.Contains(seen, false) {
		d.tidy(seen, n)
	}
	return base.With(versionOf(d.edits[n].ID)), nil
}

// write returns the index of the edit, which is an old one if it has arrived before.
func (d *Doc) write(seen view, text string) (n int, changed bool) {
	before := d.text(seen)
	if before == text {
		return 0, false
	}
	e := d.stamp(seen, before, text)
	if n := d.index(e.ID); n >= 0 {
		return n, true
	}
	return d.apply(e, seen, before, Diff(before, text)), true
}

// stamp names an edit by what its writer saw and did, and by nothing that depends on when it arrives.
func (d *Doc) stamp(seen view, before, after string) edit {
	var e edit
	for n, other := range d.edits {
		if seen[n] {
			e.Clock = max(e.Clock, other.Clock+1)
		}
	}
	digest := xxhash.New()
	for _, part := range []string{strconv.Itoa(e.Clock), " ", strconv.Itoa(len(before)), " ", before, after} {
		_, _ = digest.WriteString(part) // it cannot fail
	}
	e.ID = digest.Sum64()
	return e
}

// outranks orders insertions at one place. A later word of a writer outranks all that its earlier
// ones did, so what one writer adds there stays together.
func (e edit) outranks(other edit) bool {
	return cmp.Or(cmp.Compare(e.Clock, other.Clock), cmp.Compare(e.ID, other.ID)) > 0
}

// apply adds an edit that makes changes to before, the text of seen, and returns its index.
func (d *Doc) apply(e edit, seen view, before string, changes []Change) int {
	n, rest, at := len(d.edits), d.blocks, 0
	done := make([]block, 0, len(rest)+4*len(changes))
	advance := func(to int, deleting bool) {
		for at < to {
			b := rest[0]
			if seen.shows(b) && len(b.Text) > to-at {
				b.Text, rest[0].Text = b.Text[:to-at], b.Text[to-at:]
			} else {
				rest = rest[1:]
			}
			if seen.shows(b) {
				if at += len(b.Text); deleting {
					b.Died = append(slices.Clip(b.Died), n)
				}
			}
			done = append(done, b)
		}
	}
	for _, c := range changes {
		advance(c.From, false)
		if c.Text != "" {
			// A replacement goes inside what it replaces: after what others put before that, and before what they add to it.
			_, first := utf8.DecodeRuneInString(before[c.From:c.To])
			advance(c.From+first, true)
			for len(rest) > 0 && d.edits[rest[0].Born].outranks(e) {
				done, rest = append(done, rest[0]), rest[1:]
			}
			done = append(done, block{Text: c.Text, Born: n})
		}
		advance(c.To, true)
		e.Weight += c.To - c.From + blockWeight
	}
	done = append(done, rest...)
	d.blocks, d.edits = done, append(d.edits, e)
	return n
}

// tidy follows edit n with one more, where it met text that its writer had not seen: what both
// wrote is kept once, and words that ran together get a blank.
func (d *Doc) tidy(seen view, n int) {
	unseen := func(b block) bool { return b.Born != n && !seen[b.Born] }
	var changes []Change
	var left block
	at := 0
	for _, right := range d.blocks {
		if len(right.Died) > 0 {
			continue
		}
		switch {
		case left.Text == "" || left.Born == right.Born:
		case left.Text == right.Text && strings.TrimSpace(right.Text) != "" && (left.Born == n && unseen(right) || right.Born == n && unseen(left)):
			changes = append(changes, Change{From: at, To: at + len(right.Text)})
		case (left.Born == n || right.Born == n) && !wordsPart(left.Text, right.Text):
			changes = append(changes, Change{From: at, To: at, Text: " "})
		}
		left, at = right, at+len(right.Text)
	}
	if len(changes) > 0 {
		all := d.upTo(n)
		text := d.text(all)
		d.apply(d.stamp(all, text, text), all, text, changes)
	}
}
