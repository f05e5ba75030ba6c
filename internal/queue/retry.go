package queue

import (
	"context"
	"errors"
	"time"
)

// Backoff is the wait after some failures in a row: first, doubled each time, up to limit.
func Backoff(first time.Duration, failures int, limit time.Duration) time.Duration {
	return min(first<<min(failures-1, 20), limit)
}

// waitAfter is how long a consumer rests after some failures in a row. A peer that names
// a wait is alive, and is not left alone for long after it has room again.
func waitAfter(failure error, failures int) time.Duration {
	if asked := RetryAfter(failure); asked > 0 {
		return max(asked, Backoff(time.Second, failures, 15*time.Second))
	}
	return Backoff(time.Second, failures, 5*time.Minute)
}

// RetryAfter is the wait that the peer behind an error asked for, if any.
func RetryAfter(err error) time.Duration {
	var throttled interface{ RetryAfter() time.Duration }
	if errors.As(err, &throttled) {
		return min(throttled.RetryAfter(), time.Hour)
	}
	return 0
}

// Sleep waits for d and returns true, or returns false as soon as ctx ends.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
