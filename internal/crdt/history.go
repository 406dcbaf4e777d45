package crdt

import (
	"bytes"
	"encoding/gob"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// What Compact keeps. The history is written with every edit, so only a recent one may be heavy.
const (
	maxEdits        = 4096
	maxWeight       = 1 << 20
	recentEdits     = 32
	maxRecentWeight = 8 << 20
)

// Revert undoes the edits that a version lacks, as if they had never arrived.
func (d *Doc) Revert(to Version) error {
	seen, err := d.view(to)
	if err != nil || !slices.Contains(seen, false) {
		return err
	}
	var kept []edit
	places := make([]int, len(d.edits))
	for n, e := range d.edits {
		if places[n] = -1; seen[n] {
			places[n], kept = len(kept), append(kept, e)
		}
	}
	d.renumber(kept, places)
	return nil
}

// Compact folds old edits into the text. Their versions become unknown; keep does not.
func (d *Doc) Compact(keep Version) {
	floor, weight := len(d.edits)-1, 0
	for ; floor > 0; floor-- {
		weight += d.edits[floor].Weight
		age := len(d.edits) - floor
		if age > maxEdits || age > recentEdits && weight > maxWeight || age > 1 && weight > maxRecentWeight {
			break
		}
	}
	first, _ := strconv.ParseUint(keep.ids()[0], 36, 64) // an unknown one folds nothing
	d.fold(min(floor, d.index(first)))
}

// fold makes the edit at floor the first.
func (d *Doc) fold(floor int) {
	if floor <= 0 {
		return
	}
	places := make([]int, len(d.edits))
	for n, e := range d.edits {
		if places[n] = max(0, n-floor); n < floor {
			d.edits[floor].Clock = max(d.edits[floor].Clock, e.Clock)
		}
	}
	d.renumber(d.edits[floor:], places)
}

// renumber gives each edit a new index, or with -1 none. It drops the blocks that no version shows
// any more, and joins neighbours that none tells apart.
func (d *Doc) renumber(edits []edit, places []int) {
	var blocks []block
	var run []string // the texts of the last block
	for _, b := range d.blocks {
		var died []int
		for _, n := range b.Died {
			if places[n] >= 0 {
				died = append(died, places[n])
			}
		}
		if places[b.Born] < 0 || slices.Contains(died, 0) {
			continue
		}
		if last := len(blocks) - 1; last < 0 || blocks[last].Born != places[b.Born] || !slices.Equal(blocks[last].Died, died) {
			if last >= 0 {
				blocks[last].Text = strings.Join(run, "")
			}
			blocks, run = append(blocks, block{Born: places[b.Born], Died: died}), run[:0]
		}
		run = append(run, b.Text)
	}
	if len(blocks) > 0 {
		blocks[len(blocks)-1].Text = strings.Join(run, "")
	}
	d.edits, d.blocks = edits, blocks
}

// history is the stored form, in gob. A block that the stored text shows has only its length.
type history struct {
	Edits   []edit
	Blocks  []block
	Lengths []int
}

// Encode returns what Decode needs beside a version and its text.
func (d *Doc) Encode(stored Version) ([]byte, error) {
	seen, err := d.view(stored)
	if err != nil || len(d.edits) == 1 && d.edits[0].Clock == 0 {
		return nil, err
	}
	h := history{Edits: d.edits, Blocks: slices.Clone(d.blocks), Lengths: make([]int, len(d.blocks))}
	for i, b := range d.blocks {
		if seen.shows(b) {
			h.Blocks[i].Text, h.Lengths[i] = "", len(b.Text)
		}
	}
	var data bytes.Buffer
	err = gob.NewEncoder(&data).Encode(h)
	return data.Bytes(), err
}

var errOtherText = errors.New("the history is of another text")

// Decode undoes Encode. With no data, the history begins at this text.
func Decode(data []byte, stored Version, text string) (*Doc, error) {
	if len(data) == 0 {
		id, err := strconv.ParseUint(stored.ids()[0], 36, 64)
		return begin(id, text), err
	}
	var h history
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&h); err != nil {
		return nil, err
	}
	for i, length := range h.Lengths {
		if length > len(text) {
			return nil, errOtherText
		}
		if length > 0 {
			h.Blocks[i].Text, text = text[:length], text[length:]
		}
	}
	if text != "" {
		return nil, errOtherText
	}
	return &Doc{h.Edits, h.Blocks}, nil
}
