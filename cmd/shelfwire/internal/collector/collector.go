// Package collector paces the garbage collector of a program that imports it.
//
// It is a package so that it starts before most others, whose initialisation
// would otherwise be collected three times, and take nearly twice as long.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// By default the heap may double between collections: a small one is then collected too often, and a
// burst of large requests takes twice the memory that it needs. An operator's own GOGC stands.
func init() {
	if os.Getenv("GOGC") == "" {
		new(pacer).pace()
	}
}

// A pacer remembers the highest goal of the last second. Bulk work holds now more and now
// less, and to use the memory that it has just had raises no peak, and saves collections.
type pacer struct {
	peak    uint64
	reached time.Time
}

// pace sets, after each collection, how far the heap may grow before the next.
func (p *pacer) pace() {
	const least, memory = 32 << 20, time.Second
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), 4<<20)
	if goal := live + max(least, live/3); goal >= p.peak || time.Since(p.reached) > memory {
		p.peak, p.reached = goal, time.Now()
	}
	debug.SetGCPercent(int(100 * (p.peak - live) / live))
	runtime.AddCleanup(new(*byte), (*pacer).pace, p)
}
