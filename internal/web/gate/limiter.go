package gate

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A key is an address or the ID of a caller.
type key [16]byte

// A limiter gives each key a rate, and a second's worth of it at once.
type limiter struct {
	rate int

	mu      sync.Mutex
	buckets map[key]*rate.Limiter
	pruned  time.Time
}

func newLimiter(perSecond int) *limiter {
	return &limiter{rate: perSecond, buckets: map[key]*rate.Limiter{}}
}

func (l *limiter) allow(k key, now time.Time) bool {
	if l.rate == 0 {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// A full bucket is the same as none, so memory follows the last seconds' callers.
	if now.Sub(l.pruned) > 5*time.Second {
		maps.DeleteFunc(l.buckets, func(_ key, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(l.rate) })
		l.pruned = now
	}
	if l.buckets[k] == nil {
		l.buckets[k] = rate.NewLimiter(rate.Limit(l.rate), l.rate)
	}
	return l.buckets[k].AllowN(now, 1)
}
