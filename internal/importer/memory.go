package importer

import (
	"context"
	"runtime/debug"
)

const (
	// largeContent is the size past which a batch waits for other large ones. It takes several times that in memory.
	largeContent = 1 << 20
	// largeGCPercent has garbage collected sooner meanwhile, as it would otherwise double that.
	largeGCPercent = 20
)

// largeBatches lets one large batch be in the process's memory at a time.
var largeBatches = make(chan struct{}, 1)

// A largePermit is a channel's or a trial's right to have large batches in memory. The zero value is not held.
type largePermit struct {
	isHeld    bool
	gcPercent int
}

// need waits for the permit if so much content takes it.
func (p *largePermit) need(ctx context.Context, size int64) error {
	if p.isHeld || size <= largeContent {
		return nil
	}
	select {
	case largeBatches <- struct{}{}:
		p.isHeld, p.gcPercent = true, debug.SetGCPercent(largeGCPercent)
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *largePermit) release() {
	if p.isHeld {
		debug.SetGCPercent(p.gcPercent)
		p.isHeld = false
		<-largeBatches
	}
}
