package main

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/queue"
)

// showTicketProgress draws a bar, if standard error is a terminal, until stop is called.
// It reads the ticket's row, as a page does, so it is right whichever process does the work.
func (c call) showTicketProgress(ctx context.Context, id uuid.UUID) (stop func()) {
	const steps = 1000
	var state atomic.Pointer[string]
	state.Store(new("waiting"))
	bars := mpb.New(mpb.WithOutput(c.err), mpb.WithWidth(60))
	// Without a total at first, the bar does not end with the first step.
	bar := bars.AddBar(0,
		mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return *state.Load() }, decor.WC{W: 17, C: decor.DindentRight})),
		mpb.AppendDecorators(decor.Percentage(decor.WC{W: 5}), decor.Elapsed(decor.ET_STYLE_GO, decor.WCSyncSpace)))
	bar.SetTotal(steps, false)

	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for queue.Sleep(ctx, 150*time.Millisecond) {
			if t, _ := c.Tickets.Ticket(ctx, id); t != nil { // Attend reports errors
				state.Store(new(strings.ReplaceAll(string(t.State), "_", " ")))
				bar.SetCurrent(int64(steps * optional.Value(t.Fraction())))
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
		bar.Abort(true)
		bars.Wait()
	}
}
