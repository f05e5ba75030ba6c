package parallel

import (
	"iter"
	"runtime"
)

// A batch is what a core is handed at a time: enough to pay for the handover,
// and little enough to stay in its cache.
const (
	batchBytes  = 96 << 10
	batchInputs = 128
)

// Stream is Map for a sequence of any length. It yields the results, and the sequence's own errors,
// in their order. size tells about how many bytes an input holds, and number counts from 1.
func Stream[In, Out any](inputs iter.Seq2[In, error], size func(In) int, work func(number int, input In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		var running []*batch[In, Out]
		filling := &batch[In, Out]{first: 1}
		// advance starts the filled batch, and yields until at most ahead are left.
		advance := func(ahead int) bool {
			filling.start(work)
			running = append(running, filling)
			filling = &batch[In, Out]{first: filling.first + len(filling.jobs)}
			for ; len(running) > ahead; running = running[1:] {
				if !running[0].drain(yield) {
					return false
				}
				filling.jobs, running[0] = running[0].jobs[:0], nil
			}
			return true
		}
		for input, err := range inputs {
			filling.jobs = append(filling.jobs, job[In, Out]{input: input, err: err})
			if err == nil {
				filling.size += size(input)
			}
			if (filling.size >= batchBytes || len(filling.jobs) == batchInputs) && !advance(2*runtime.GOMAXPROCS(0)) {
				return
			}
		}
		advance(0)
	}
}

type job[In, Out any] struct {
	input  In
	result Out
	err    error
}

type batch[In, Out any] struct {
	jobs        []job[In, Out]
	first, size int
	worker      crew
}

func (b *batch[In, Out]) start(work func(int, In) (Out, error)) {
	b.worker.start(func() {
		for i := range b.jobs {
			if j := &b.jobs[i]; j.err == nil {
				j.result, j.err = work(b.first+i, j.input)
			}
		}
	})
}

func (b *batch[In, Out]) drain(yield func(Out, error) bool) bool {
	b.worker.wait()
	defer clear(b.jobs)
	for i := range b.jobs {
		if !yield(b.jobs[i].result, b.jobs[i].err) {
			return false
		}
	}
	return true
}
