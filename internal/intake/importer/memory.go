package importer

import "context"

// largeContent is the size past which a batch waits for other large ones. It takes several times that in memory.
const largeContent = 1 << 20

// largeBatches lets one large batch be in the process's memory at a time.
var largeBatches = make(chan struct{}, 1)

// A largePermit is a channel's or a trial's right to have large batches in memory. The zero value is not held.
type largePermit struct{ isHeld bool }

// need waits for the permit if so much content takes it.
func (p *largePermit) need(ctx context.Context, size int64) error {
	if p.isHeld || size <= largeContent {
		return nil
	}
	select {
	case largeBatches <- struct{}{}:
		p.isHeld = true
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *largePermit) release() {
	if p.isHeld {
		p.isHeld = false
		<-largeBatches
	}
}
