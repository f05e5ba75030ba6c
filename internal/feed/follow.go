package feed

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Follower keeps up with the feed.
type Follower struct {
	// Step deals with what is in the feed, and gives the head up to which it has.
	Step func() (head int64, err error)
	// Pause is the least time between two steps, so that a burst of commits takes few.
	Pause time.Duration
	// RetryAfter is the time after which a failed step is tried again. With zero, its error ends Follow.
	RetryAfter time.Duration
}

// Follow takes a step at once, and another whenever the feed has moved past the last, until ctx ends.
func Follow(ctx context.Context, st *store.Store, f Follower) error {
	const beforeAnyHead = -1
	var earliest time.Time
	for head := int64(beforeAnyHead); st.WaitBeyond(ctx, head); {
		if wait := time.Until(earliest); wait > 0 && !queue.Sleep(ctx, wait) {
			break
		}
		var err error
		head, err = f.Step()
		switch {
		case err == nil:
			earliest = time.Now().Add(f.Pause)
		case f.RetryAfter == 0:
			return err
		default:
			head, earliest = beforeAnyHead, time.Now().Add(f.RetryAfter)
		}
	}
	return nil
}

// StaysAt waits for a time, unless the feed moves past a head first, and reports whether it did not.
func StaysAt(ctx context.Context, st *store.Store, head int64, d time.Duration) bool {
	waiting, stop := context.WithTimeout(ctx, d)
	defer stop()
	return !st.WaitBeyond(waiting, head)
}

// AwaitLull gives the feed's head once it has stood still for lull, or after longest.
func AwaitLull(ctx context.Context, st *store.Store, lull, longest time.Duration) (head int64, err error) {
	for start, last := time.Now(), int64(-1); ; last = head {
		err = st.Read(ctx, func(r *store.Reader) (err error) {
			head, _, err = r.Head(ctx)
			return err
		})
		if err != nil || lull == 0 || head == last || time.Since(start) > longest {
			return head, err
		}
		queue.Sleep(ctx, lull)
	}
}
