package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

// A facetSpan is where a facet lies. A value's ordinal is its place among the segment's Labels, which are in order of their Hashes.
type facetSpan struct {
	Labels listSpan
	// Totals says how many documents have each value, outdated ones too.
	Hashes, Totals span
	// Ends says where each document's Ordinals end.
	Ends, Ordinals span
	// Only stands in for those two if no document has several values. It has each one's ordinal, or noValue.
	Only span
}

const noValue = math.MaxUint16

// A facetWriter numbers the values as they come, until it writes them.
type facetWriter struct {
	ends, ordinals []uint32
	values         []facetValue
	byLabel        map[string]uint32
}

type facetValue struct {
	label         string
	hash          uint64
	number, total uint32
}

func (f *facetWriter) add(label string) {
	number, known := f.byLabel[label]
	if !known {
		if f.byLabel == nil {
			f.byLabel = map[string]uint32{}
		}
		// The label may be a part of its whole record, which must not stay in memory.
		label, number = strings.Clone(label), uint32(len(f.values))
		f.byLabel[label] = number
		f.values = append(f.values, facetValue{label: label, hash: query.Hash(label), number: number})
	}
	f.ordinals = append(f.ordinals, number)
	f.values[number].total++
}

func (f *facetWriter) endDocument() { f.ends = append(f.ends, uint32(len(f.ordinals))) }

func (f *facetWriter) write(w *fileWriter) (at facetSpan) {
	if f.ordinals == nil {
		return at
	}
	slices.SortFunc(f.values, func(a, b facetValue) int { return cmp.Compare(a.hash, b.hash) })
	var labels listWriter
	hashes, totals, ordinalOf := make([]uint64, len(f.values)), make([]uint32, len(f.values)), make([]uint32, len(f.values))
	for ordinal, v := range f.values {
		labels.add([]byte(v.label))
		hashes[ordinal], totals[ordinal], ordinalOf[v.number] = v.hash, v.total, uint32(ordinal)
	}
	for i, number := range f.ordinals {
		f.ordinals[i] = ordinalOf[number]
	}
	at = facetSpan{Labels: labels.write(w), Hashes: putColumn(w, hashes), Totals: putColumn(w, totals)}
	if only := f.only(); only != nil {
		at.Only = putColumn(w, only)
	} else {
		at.Ends, at.Ordinals = putEnds(w, f.ends), putColumn(w, f.ordinals)
	}
	return at
}

// only gives the column of that name, or nil if it cannot hold the facet.
func (f *facetWriter) only() []uint16 {
	only, start := make([]uint16, len(f.ends)), uint32(0)
	for doc, end := range f.ends {
		switch {
		case end == start:
			only[doc] = noValue
		case end == start+1 && f.ordinals[start] < noValue:
			only[doc] = uint16(f.ordinals[start])
		default:
			return nil
		}
		start = end
	}
	return only
}

// A facetColumn reads the ordinals of documents' values. Its ends, like a list's, begin with a zero.
type facetColumn struct {
	ends, ordinals []uint32
	only           []uint16
	one            [1]uint32
}

func (s *segment) facet(f Facet) facetColumn {
	at := &s.Facets[f]
	return facetColumn{ends: column[uint32](s, at.Ends), ordinals: column[uint32](s, at.Ordinals), only: column[uint16](s, at.Only)}
}

// of gives those of one document. They are valid until the next call.
func (c *facetColumn) of(doc int) []uint32 {
	switch {
	case c.ends != nil:
		return c.ordinals[c.ends[doc]:c.ends[doc+1]]
	case c.only == nil || c.only[doc] == noValue:
		return nil
	}
	c.one[0] = uint32(c.only[doc])
	return c.one[:]
}

// appendOf is of for many documents. Gathering them before they are counted lets the processor fetch several at once.
func (c *facetColumn) appendOf(all []uint32, docs docSet) []uint32 {
	if c.only != nil {
		for doc := range docs.all() {
			if ordinal := c.only[doc]; ordinal != noValue {
				all = append(all, uint32(ordinal))
			}
		}
		return all
	}
	for doc := range docs.all() {
		all = append(all, c.ordinals[c.ends[doc]:c.ends[doc+1]]...)
	}
	return all
}
