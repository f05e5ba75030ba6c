package index

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A Count is how many hits have a value.
type Count struct {
	Text string
	Hits int
}

// A total is a value's count over all parts, with where its label is in one of them. Its zero value is a free slot.
type total struct {
	hash    uint64
	hits    uint32
	ordinal uint32
	part    int
}

// totals is a hash table by the hashes of labels, which are stored. No label is read until it is among the commonest.
type totals struct {
	slots []total
	taken []uint32
}

var spareTotals = sync.Pool{New: func() any { return new(totals) }}

func (t *totals) add(value total) {
	if 2*len(t.taken) >= len(t.slots) {
		t.grow()
	}
	mask := len(t.slots) - 1
	at := int(bits.RotateLeft64(value.hash*0x9E3779B97F4A7C15, 32)) & mask
	for t.slots[at].hits != 0 && t.slots[at].hash != value.hash {
		at = (at + 1) & mask
	}
	if t.slots[at].hits != 0 {
		t.slots[at].hits += value.hits
		return
	}
	t.slots[at] = value
	t.taken = append(t.taken, uint32(at))
}

func (t *totals) grow() {
	old := *t
	*t = totals{slots: make([]total, max(1024, 2*len(old.slots)))}
	for _, at := range old.taken {
		t.add(old.slots[at])
	}
}

func (t *totals) reset() {
	for _, at := range t.taken {
		t.slots[at] = total{}
	}
	t.taken = t.taken[:0]
}

// Values gives up to limit values of a facet: the commonest first, and then in order of their texts.
func (h *Hits) Values(f Facet, limit int) []Count {
	all := spareTotals.Get().(*totals)
	labels := make([]list, len(h.docs))
	withScratch(func(sc *scratch) {
		for number, docs := range h.docs {
			s := h.view.parts[number].segment
			if s.Facets[f] != (facetSpan{}) && !docs.isEmpty() {
				labels[number] = s.list(s.Facets[f].Labels)
				sc.countInto(all, s, number, f, docs)
			}
		}
	})
	labelOf := func(t total) []byte { return labels[t.part].at(int(t.ordinal)) }
	best := top[total]{limit: max(1, limit), compare: func(a, b total) int {
		if a.hits != b.hits {
			return cmp.Compare(b.hits, a.hits)
		}
		return bytes.Compare(labelOf(a), labelOf(b))
	}}
	for _, at := range all.taken {
		if last := best.last(); last == nil || all.slots[at].hits >= last.hits && best.compare(all.slots[at], *last) < 0 {
			best.add(all.slots[at])
		}
	}
	all.reset()
	spareTotals.Put(all)

	commonest := best.sorted()
	counts := make([]Count, min(limit, len(commonest)))
	for i := range counts {
		counts[i] = Count{string(labelOf(commonest[i])), int(commonest[i].hits)}
	}
	return counts
}

// AllValues is Values without a limit.
func (h *Hits) AllValues(f Facet) []Count { return h.Values(f, math.MaxInt) }

// countInto counts by a part's own ordinals, and then adds each value that it met to the totals.
func (sc *scratch) countInto(all *totals, s *segment, part int, f Facet, docs docSet) {
	values, hashes := s.facet(f), column[uint64](s, s.Facets[f].Hashes)
	// Where most documents are hits, it is quicker to count the others.
	isMost := 2*docs.count() > s.size()
	if isMost {
		others := fullDocSet(s.size())
		others.andNot(docs)
		docs = others
	}
	sc.counts = slices.Grow(sc.counts[:0], len(hashes))[:len(hashes)]
	sc.counted = values.appendOf(sc.counted[:0], docs)
	counts := sc.counts
	for _, ordinal := range sc.counted {
		counts[ordinal]++
	}
	take := func(ordinal, hits uint32) {
		if hits > 0 {
			all.add(total{hash: hashes[ordinal], hits: hits, ordinal: ordinal, part: part})
		}
		counts[ordinal] = 0
	}
	switch {
	case isMost:
		for ordinal, having := range column[uint32](s, s.Facets[f].Totals) {
			take(uint32(ordinal), having-counts[ordinal])
		}
	case len(counts) < len(sc.counted):
		for ordinal, hits := range counts {
			take(uint32(ordinal), hits)
		}
	default:
		for _, ordinal := range sc.counted {
			take(ordinal, counts[ordinal])
		}
	}
}
