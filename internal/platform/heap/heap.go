// Package heap measures the memory that Go manages.
package heap

import "runtime/metrics"

// Live gives the bytes that the last garbage collection found in use.
func Live() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
