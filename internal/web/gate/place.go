package gate

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// placeWait is how long a visitor waits for a place before being turned away.
const placeWait = 20 * time.Second

// ErrBusy turns a request away for want of a place, or of memory for its answer.
var ErrBusy = fault.Busy("The server is busy. Try again in a moment.")

// answerKey leads to an anonymous request's answerWriter.
type answerKey struct{}

// Enter waits until few enough anonymous requests are being answered. A handler calls it once it
// has read the request, so that a slow sender holds no place. The place is given up as the answer
// begins. Callers who have signed in need none.
func Enter(ctx context.Context) error {
	w, anonymous := ctx.Value(answerKey{}).(*answerWriter)
	if !anonymous || w.hasPlace.Load() {
		return nil
	}
	select {
	case w.gate.places <- struct{}{}:
		w.hasPlace.Store(true)
		return nil
	case <-time.After(placeWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave gives up the request's place, as before a long wait.
func Leave(ctx context.Context) {
	if w, anonymous := ctx.Value(answerKey{}).(*answerWriter); anonymous {
		w.leave()
	}
}

func (w *answerWriter) leave() {
	if w.hasPlace.Swap(false) {
		<-w.gate.places
	}
}
