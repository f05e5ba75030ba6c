package marc

import (
	"iter"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
)

// Convert applies convert to a reader's records on all cores, and yields the
// results and the reader's errors in the order of the input. An error from
// convert costs that record only. Each record is released after it.
func Convert[T any](records iter.Seq2[*Record, error], convert func(*Record) (T, error)) iter.Seq2[T, error] {
	return parallel.Stream(withHeads(records), (*Record).size, func(number int, record *Record) (T, error) {
		defer record.Release()
		result, err := convert(record)
		if err != nil {
			err = source.Skip(0, number, err)
		}
		return result, err
	})
}

// withHeads joins each danMARC2 volume with its head, if that has come before it.
func withHeads(records iter.Seq2[*Record, error]) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		var heads Heads
		for record, err := range records {
			if err == nil && record.Dialect == DanMARC2 {
				heads.Join(record)
				heads.Note(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// size is the record's length in ISO 2709.
func (r *Record) size() int {
	size := leaderSize + len("\x1e\x1d")
	for i := range r.Fields {
		f := &r.Fields[i]
		size += entrySize + len(f.Value) + 1
		if !f.IsControl() {
			size += 2
		}
		for _, sub := range f.Subfields {
			size += 2 + len(sub.Value)
		}
	}
	return size
}
