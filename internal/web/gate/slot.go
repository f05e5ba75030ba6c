package gate

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// slotWait is how long a visitor waits for a slot before being turned away.
const slotWait = 20 * time.Second

// ErrBusy turns a request away for want of a slot, or of memory for its answer.
var ErrBusy = fault.Busy("The server is busy. Try again in a moment.")

// answerKey leads to an anonymous request's answerWriter.
type answerKey struct{}

// Enter waits until few enough anonymous requests are being answered. A handler calls it once it
// has read the request, so that a slow sender holds no slot. The slot is given up as the answer
// begins. Callers who have signed in need none.
func Enter(ctx context.Context) error {
	w, anonymous := ctx.Value(answerKey{}).(*answerWriter)
	if !anonymous || w.hasSlot.Load() {
		return nil
	}
	select {
	case w.gate.slots <- struct{}{}:
		w.hasSlot.Store(true)
		return nil
	case <-time.After(slotWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave gives up the request's slot, as before a long wait.
func Leave(ctx context.Context) {
	if w, anonymous := ctx.Value(answerKey{}).(*answerWriter); anonymous {
		w.leave()
	}
}

func (w *answerWriter) leave() {
	if w.hasSlot.Swap(false) {
		<-w.gate.slots
	}
}
