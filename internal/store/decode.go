package store

import (
	"cmp"

	fastjson "github.com/segmentio/encoding/json" // twice as quick as the standard library's
	"golang.org/x/sync/errgroup"

	"routa/internal/core"
)

var decode = fastjson.Unmarshal

// decoder turns rows into records. That is most of a long list's cost, so other cores do it while more rows are read.
type decoder[T any, P core.Stored[T]] struct {
	records  []P
	pending  [][]byte // the rows of the last records
	decoding errgroup.Group
}

func (d *decoder[T, P]) add(row []byte) {
	const batchSize = 256
	if d.records, d.pending = append(d.records, new(T)), append(d.pending, row); len(d.pending) == batchSize {
		d.decoding.Go(d.batch())
	}
}

func (d *decoder[T, P]) batch() func() error {
	rows, records := d.pending, d.records[len(d.records)-len(d.pending):]
	d.pending = nil
	return func() error {
		for i, row := range rows {
			if err := decode(row, records[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

func (d *decoder[T, P]) wait() ([]P, error) {
	err := d.batch()()
	return append([]P{}, d.records...), cmp.Or(d.decoding.Wait(), err)
}
