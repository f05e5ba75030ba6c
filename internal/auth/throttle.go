package auth

import (
	"crypto/sha256"
	"sync"
	"time"
)

// Failed sign-ins allowed in a minute. An address gets more, since a library's staff share one.
const (
	failuresPerName    = 10
	failuresPerAddress = 60
	throttleWindow     = time.Minute
)

// A throttle counts the attempts of the present minute, so it forgets by itself.
type throttle struct {
	mu     sync.Mutex
	since  time.Time
	counts map[[sha256.Size]byte]int
}

// take counts an attempt before it is checked, so that parallel ones count too.
// refund takes it back after a success.
func (t *throttle) take(name, address string) (refund func(), ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.since) > throttleWindow {
		t.since, t.counts = time.Now(), map[[sha256.Size]byte]int{}
	}
	counts := t.counts
	byName, byAddress := sha256.Sum256([]byte("name "+name)), sha256.Sum256([]byte("address "+address))
	if counts[byName] >= failuresPerName || counts[byAddress] >= failuresPerAddress {
		return nil, false
	}
	counts[byName]++
	counts[byAddress]++
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		counts[byName]--
		counts[byAddress]--
	}, true
}
