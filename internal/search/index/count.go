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
	// counted is room for the partCounts of one facet.
	counted []ordinalCount
}

// partCounts are the values that a part's hits have, in order of their ordinals and so of their hashes.
type partCounts struct {
	counts []ordinalCount
	hashes []uint64
	labels list
}

type ordinalCount struct{ ordinal, hits uint32 }

// roundSize is about how many counts are added up at a time, so that the table stays in the processor's cache.
const roundSize = 4096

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
	t.slots, t.taken = make([]total, max(1024, 2*len(old.slots))), nil
	for _, at := range old.taken {
		t.add(old.slots[at])
	}
}

// each adds up the parts' counts, and visits each value once. A round takes the next range of hashes from every part.
func (t *totals) each(parts []partCounts, visit func(total)) {
	rounds := uint64(1 + len(t.counted)/roundSize)
	for left := rounds; left > 0; left-- {
		highest := math.MaxUint64 - (left-1)*(math.MaxUint64/rounds)
		for number := range parts {
			p := &parts[number]
			rest := p.counts
			for ; len(rest) > 0 && p.hashes[rest[0].ordinal] <= highest; rest = rest[1:] {
				t.add(total{hash: p.hashes[rest[0].ordinal], hits: rest[0].hits, ordinal: rest[0].ordinal, part: number})
			}
			p.counts = rest
		}
		for _, at := range t.taken {
			visit(t.slots[at])
			t.slots[at] = total{}
		}
		t.taken = t.taken[:0]
	}
}

// countParts gives the counts of each part, which lie in the totals.
func (h *Hits) countParts(f Facet, all *totals) []partCounts {
	parts, ends := make([]partCounts, len(h.docs)), make([]int, len(h.docs)+1)
	all.counted = all.counted[:0]
	withScratch(func(sc *scratch) {
		for number, docs := range h.docs {
			if s := h.view.parts[number].segment; s.Facets[f] != (facetSpan{}) && !docs.isEmpty() {
				parts[number] = partCounts{hashes: column[uint64](s, s.Facets[f].Hashes), labels: s.list(s.Facets[f].Labels)}
				all.counted = sc.appendCounts(all.counted, s, f, docs)
			}
			ends[number+1] = len(all.counted)
		}
	})
	for number := range parts {
		parts[number].counts = all.counted[ends[number]:ends[number+1]]
	}
	return parts
}

// Values gives up to limit values of a facet: the commonest first, and then in order of their texts.
func (h *Hits) Values(f Facet, limit int) []Count {
	all := spareTotals.Get().(*totals)
	parts := h.countParts(f, all)
	labelOf := func(t total) []byte { return parts[t.part].labels.at(int(t.ordinal)) }
	best := top[total]{limit: max(1, limit), compare: func(a, b total) int {
		if a.hits != b.hits {
			return cmp.Compare(b.hits, a.hits)
		}
		return bytes.Compare(labelOf(a), labelOf(b))
	}}
	all.each(parts, func(t total) {
		if last := best.last(); last == nil || t.hits >= last.hits && best.compare(t, *last) < 0 {
			best.add(t)
		}
	})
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

// appendCounts appends, in order, the values that some documents have.
func (sc *scratch) appendCounts(all []ordinalCount, s *segment, f Facet, docs docSet) []ordinalCount {
	values, having := s.facet(f), column[uint32](s, s.Facets[f].Totals)
	// Where most documents are hits, it is quicker to count the others.
	isMost := 2*docs.count() > s.size()
	if isMost {
		others := fullDocSet(s.size())
		others.andNot(docs)
		docs = others
	}
	sc.counts = slices.Grow(sc.counts[:0], len(having))[:len(having)]
	sc.ordinals = values.appendOf(sc.ordinals[:0], docs)
	counts := sc.counts
	if isMost {
		for _, ordinal := range sc.ordinals {
			counts[ordinal]++
		}
		for ordinal, total := range having {
			if hits := total - counts[ordinal]; hits > 0 {
				all = append(all, ordinalCount{uint32(ordinal), hits})
			}
		}
		clear(counts)
		return all
	}
	met := newDocSet(len(having))
	for _, ordinal := range sc.ordinals {
		counts[ordinal]++
		met.add(int(ordinal))
	}
	for ordinal := range met.all() {
		all = append(all, ordinalCount{uint32(ordinal), counts[ordinal]})
		counts[ordinal] = 0
	}
	return all
}
