package queue

import (
	"errors"
	"testing"
	"time"
)

type busyError time.Duration

func (busyError) Error() string               { return "busy" }
func (e busyError) RetryAfter() time.Duration { return time.Duration(e) }

func TestTheWaitAfterFailures(t *testing.T) {
	for _, c := range []struct {
		failure  error
		failures int
		want     time.Duration
	}{
		{errors.New("down"), 1, time.Second},
		{errors.New("down"), 99, 5 * time.Minute},
		{busyError(2 * time.Second), 1, 2 * time.Second},
		{busyError(2 * time.Second), 99, 15 * time.Second},
		{busyError(time.Minute), 99, time.Minute},
	} {
		if got := waitAfter(c.failure, c.failures); got != c.want {
			t.Errorf("%d times %v: %v, want %v", c.failures, c.failure, got, c.want)
		}
	}
}
