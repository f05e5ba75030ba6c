package marc

import (
	"iter"
	"runtime"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A batch is what a core is handed at a time: enough to pay for the handover,
// and little enough to stay in its cache.
const (
	batchSize    = 96 << 10
	batchRecords = 128
)

// Convert applies convert to a reader's records on all cores, and yields the
// results and the reader's errors in the order of the input. An error from
// convert costs that record only.
func Convert[T any](records iter.Seq2[*Record, error], convert func(*Record) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var (
			running []*batch[T]
			filling = &batch[T]{}
			number  int
		)
		// advance starts the filled batch, and yields until at most ahead are left.
		advance := func(ahead int) bool {
			filling.start(convert)
			running = append(running, filling)
			filling = &batch[T]{jobs: make([]job[T], 0, len(filling.jobs))}
			for ; len(running) > ahead; running = running[1:] {
				if !running[0].drain(yield) {
					return false
				}
				running[0] = nil
			}
			return true
		}
		for record, err := range records {
			number++
			filling.jobs = append(filling.jobs, job[T]{record: record, number: number, err: err})
			if err == nil {
				filling.size += record.size()
			}
			if (filling.size >= batchSize || len(filling.jobs) == batchRecords) && !advance(2*runtime.GOMAXPROCS(0)) {
				return
			}
		}
		advance(0)
	}
}

type job[T any] struct {
	record *Record
	number int
	result T
	err    error
}

type batch[T any] struct {
	jobs []job[T]
	size int
	done chan struct{}
}

func (b *batch[T]) start(convert func(*Record) (T, error)) {
	b.done = make(chan struct{})
	go func() {
		defer close(b.done)
		for i := range b.jobs {
			if j := &b.jobs[i]; j.err == nil {
				j.result, j.err = convert(j.record)
				if j.err != nil {
					j.err = source.Skip(0, j.number, j.err)
				}
				j.record = nil
			}
		}
	}()
}

func (b *batch[T]) drain(yield func(T, error) bool) bool {
	<-b.done
	for i := range b.jobs {
		if !yield(b.jobs[i].result, b.jobs[i].err) {
			return false
		}
	}
	return true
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
