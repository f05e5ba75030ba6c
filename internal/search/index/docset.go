package index

import (
	"iter"
	"math/bits"
	"slices"
)

// A docSet has a bit for each document of a segment, and so takes at most 8 kB. Sets are
// stored as roaring bitmaps, and worked on in this form, which needs no allocation.
type docSet []uint64

func newDocSet(size int) docSet { return make(docSet, (size+63)/64) }

// fullDocSet has all of a number of documents.
func fullDocSet(size int) docSet {
	s := newDocSet(size)
	for i := range s {
		s[i] = ^uint64(0) >> max(0, 64*(i+1)-size)
	}
	return s
}

func (s docSet) has(doc int) bool { return s[doc>>6]&(1<<(doc&63)) != 0 }
func (s docSet) add(doc int)      { s[doc>>6] |= 1 << (doc & 63) }
func (s docSet) remove(doc int)   { s[doc>>6] &^= 1 << (doc & 63) }

func (s docSet) and(other docSet) {
	for i, word := range other[:len(s)] {
		s[i] &= word
	}
}

func (s docSet) or(other docSet) {
	for i, word := range other[:len(s)] {
		s[i] |= word
	}
}

func (s docSet) andNot(other docSet) {
	for i, word := range other[:len(s)] {
		s[i] &^= word
	}
}

func (s docSet) count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

func (s docSet) isEmpty() bool {
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

// all yields the documents in order. The one that was yielded may be removed.
func (s docSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
