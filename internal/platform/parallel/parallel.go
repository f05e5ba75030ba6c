// Package parallel spreads work over the cores, and keeps its order.
package parallel

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A crew is a group of goroutines. A panic in one becomes that of the caller of wait, who may recover from it.
type crew struct {
	group    sync.WaitGroup
	panicked atomic.Pointer[string]
}

func (c *crew) start(work func()) {
	c.group.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				c.panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		work()
	})
}

func (c *crew) wait() {
	c.group.Wait()
	if cause := c.panicked.Load(); cause != nil {
		panic(*cause)
	}
}

// Map gives what work makes of each input.
func Map[In, Out any](inputs []In, work func(In) Out) []Out {
	results := make([]Out, len(inputs))
	var taken atomic.Int64
	var workers crew
	for range min(len(inputs), runtime.GOMAXPROCS(0)) {
		workers.start(func() {
			for i := taken.Add(1) - 1; i < int64(len(inputs)); i = taken.Add(1) - 1 {
				results[i] = work(inputs[i])
			}
		})
	}
	workers.wait()
	return results
}

// Overlap lets produce work one value ahead of consume. What is produced before an error is still consumed.
func Overlap[T any](ctx context.Context, consume func(T) error, produce func(ctx context.Context, emit func(T) error) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	values := make(chan T)
	var produceErr, consumeErr error
	var producer crew
	producer.start(func() {
		defer close(values)
		produceErr = produce(ctx, func(value T) error {
			values <- value
			return ctx.Err()
		})
	})
	for value := range values {
		if consumeErr == nil {
			consumeErr = consume(value)
			if consumeErr != nil {
				stop()
			}
		}
	}
	producer.wait()
	return cmp.Or(consumeErr, produceErr)
}
