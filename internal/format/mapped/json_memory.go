package mapped

import (
	"context"
	"fmt"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/heap"
)

// maxGrowth is more than twice what a batch at every other limit takes.
const maxGrowth = 512 << 20

var errGrowth = fmt.Errorf("the expression takes more than %d MB of memory; does it repeat without end?", maxGrowth>>20)

// watchHeap ends a context once the process holds maxGrowth more than now. jq is a whole
// language, in which a slip such as [repeat(.)] would fill the memory, and gojq counts none.
func watchHeap(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	limit := heap.Live() + maxGrowth
	go func() {
		for ticks := time.Tick(10 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if heap.Live() > limit {
				cancel(errGrowth)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
