package gate

import (
	"testing"
	"time"
)

func TestTheDefaultRateAndWhatIsRemembered(t *testing.T) {
	l, now := newLimiter(defaultAnonymousRate), time.Now()
	allowed := func() (count int) {
		for range 1000 {
			if l.allow(key{}, now) {
				count++
			}
		}
		return count
	}
	if got := allowed(); got != 200 {
		t.Errorf("%d were let in at once", got)
	}
	now = now.Add(time.Second / 2)
	if allowed() != 100 {
		t.Error("half a second did not bring 100 more")
	}
	for i := range 200 {
		l.allow(key{1, byte(i)}, now)
	}
	now = now.Add(time.Minute)
	if allowed() != 200 || len(l.buckets) != 1 {
		t.Errorf("%d callers are remembered a minute later", len(l.buckets))
	}
}
