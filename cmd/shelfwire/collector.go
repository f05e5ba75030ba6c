package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets, after each collection, how far the heap may grow before the next. By
// default it may double: a small heap is then collected too often, and a burst of large requests
// takes twice the memory that it needs. An operator's own GOGC stands.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const least = 32 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), 4<<20)
	growth := max(least, live/3)
	debug.SetGCPercent(int(100 * growth / live))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
