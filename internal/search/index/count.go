package index

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
)

// A Count is how many hits have a value.
type Count struct {
	Text string
	Hits int
}

// Commonest orders counts by their hits, and then by text.
func Commonest(a, b Count) int {
	if a.Hits != b.Hits {
		return cmp.Compare(b.Hits, a.Hits)
	}
	return strings.Compare(a.Text, b.Text)
}

// A Tally counts over hits. Unlike a View it is for use after Search has returned.
type Tally struct {
	view *View
	hits []Hit
}

// Tally keeps hits for counting later.
func (v *View) Tally(hits []Hit) Tally { return Tally{v, hits} }

func (t Tally) lock() (_ *View, _ []Hit, unlock func()) {
	t.view.loading.RLock()
	return t.view, t.hits, t.view.loading.RUnlock
}

// counters are all zero while they are in the pool.
var counters = sync.Pool{New: func() any { return new([]int32) }}

// Values gives the commonest values of each facet in limits, up to its limit.
func (t Tally) Values(limits map[uint8]int) map[uint8][]Count {
	v, hits, unlock := t.lock()
	defer unlock()
	pooled := counters.Get().(*[]int32)
	defer counters.Put(pooled)
	*pooled = slices.Grow((*pooled)[:0], len(v.labels))[:len(v.labels)]
	counts, met := *pooled, make([]int32, 0, min(len(v.labels), 4*len(hits)))
	for _, h := range hits {
		for _, n := range v.valuesOf(h.doc) {
			counts[n]++
			if counts[n] == 1 {
				met = append(met, n)
			}
		}
	}
	var tops [scopeFacet]*top[Count]
	for facet, limit := range limits {
		tops[facet] = &top[Count]{limit: limit, compare: Commonest}
	}
	for _, n := range met {
		count := Count{v.labels[n][1:], int(counts[n])}
		if best := tops[v.facets[n]]; best != nil && best.wants(count) {
			best.add(count)
		}
		counts[n] = 0
	}
	found := make(map[uint8][]Count, len(limits))
	for facet := range limits {
		found[facet] = tops[facet].sorted()
	}
	return found
}

// Years counts the hits of each known year.
func (t Tally) Years() map[int]int {
	v, hits, unlock := t.lock()
	defer unlock()
	var counts [10_000]int32
	years := map[int]int{}
	first, last := len(counts), 0
	for _, h := range hits {
		if year := v.Year(h); 0 < year && year < len(counts) {
			counts[year]++
			first, last = min(first, year), max(last, year)
		}
	}
	for year := first; year <= last; year++ {
		if counts[year] > 0 {
			years[year] = int(counts[year])
		}
	}
	return years
}

// Scopes counts the hits in each scope.
func (t Tally) Scopes() map[uuid.UUID]int {
	v, hits, unlock := t.lock()
	defer unlock()
	scopes := map[uuid.UUID]int{}
	for len(hits) > 0 {
		scope, run := v.entries[hits[0].doc].scope, 1
		for run < len(hits) && v.entries[hits[run].doc].scope == scope {
			run++
		}
		scopes[v.scopeOf(scope)] += run
		hits = hits[run:]
	}
	return scopes
}
