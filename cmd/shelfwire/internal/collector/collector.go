// Package collector paces the garbage collector of a program that imports it.
//
// It is a package so that it starts before most others, whose initialisation
// would otherwise be collected three times, and take nearly twice as long.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/shelfwire/shelfwire/internal/platform/heap"
)

// By default the heap may double between collections: a small one is then collected too often, and a
// burst of large requests takes twice the memory that it needs. An operator's own GOGC stands.
func init() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
}

// pace sets, after each collection, how far the heap may grow before the next.
func pace() {
	const least = 32 << 20
	live := max(heap.Live(), 4<<20)
	growth := max(least, live/3)
	debug.SetGCPercent(int(100 * growth / live))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}
