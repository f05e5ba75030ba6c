package index

import (
	"math/bits"
	"slices"
)

// Work gives the work of one of the hits, or zero.
func (h *Hits) Work(hit *Hit) uint64 {
	s := h.view.parts[hit.part].segment
	return column[uint64](s, s.Works)[hit.doc]
}

// OfWorks keeps the editions of some works.
func (h *Hits) OfWorks(wanted ...uint64) *Hits {
	var sieve [64]uint64
	maybe := docSet(sieve[:])
	for _, work := range wanted {
		maybe.add(int(work % (64 * 64)))
	}
	return h.keepWorks(func(work uint64) bool { return maybe.has(int(work%(64*64))) && slices.Contains(wanted, work) })
}

// keepWorks keeps those that have a work which passes a test.
func (h *Hits) keepWorks(passes func(work uint64) bool) *Hits {
	return h.edited(func(number int, docs docSet) {
		s := h.view.parts[number].segment
		works := column[uint64](s, s.Works)
		for doc := range docs.all() {
			if works[doc] == 0 || !passes(works[doc]) {
				docs.remove(doc)
			}
		}
	})
}

// Gathered keeps of each work only the edition that comes first in an order.
func (h *Hits) Gathered(order Order) *Hits {
	// Most works have one edition. A sieve finds the few that may have more, and only those are compared.
	size := 1 << bits.Len(uint(16*h.Count()+64))
	once, twice := newDocSet(size), newDocSet(size)
	h.keepWorks(func(work uint64) bool {
		slot := int(work) & (size - 1)
		if once.has(slot) {
			twice.add(slot)
		}
		once.add(slot)
		return false
	})
	repeated := h.keepWorks(func(work uint64) bool { return twice.has(int(work) & (size - 1)) })

	gathered := h.edited(func(number int, docs docSet) { docs.andNot(repeated.docs[number]) })
	firsts := map[uint64]Hit{}
	repeated.Each(order, func(hit *Hit) {
		work := h.Work(hit)
		if first, known := firsts[work]; !known || hit.Compare(&first.SortKey) < 0 {
			firsts[work] = *hit
		}
	})
	for _, first := range firsts {
		gathered.docs[first.part].add(first.doc)
	}
	return gathered
}
