package index

import (
	"bytes"
	"hash/maphash"
)

// A numbering numbers words as they come. It is a hash table without pointers, which costs
// the collector nothing, and finds a word in half the time of a map.
type numbering struct {
	// text has the spellings end to end. That of word n begins at starts[n], and the last start is the end.
	text   []byte
	starts []uint32
	// slots are a power of two, and at most half full.
	slots []slot
	seed  maphash.Seed
}

// A slot has one more than a word's number, or zero if it is empty.
type slot struct{ hash, number uint32 }

func newNumbering() numbering {
	return numbering{starts: []uint32{0}, slots: make([]slot, 256), seed: maphash.MakeSeed()}
}

func (n *numbering) size() int { return len(n.starts) - 1 }

func (n *numbering) spelling(number int) []byte { return n.text[n.starts[number]:n.starts[number+1]] }

func (n *numbering) numberOf(spelling []byte) int {
	hash, mask := uint32(maphash.Bytes(n.seed, spelling)), uint32(len(n.slots)-1)
	at := hash & mask
	for ; n.slots[at].number != 0; at = (at + 1) & mask {
		if s := n.slots[at]; s.hash == hash && bytes.Equal(n.spelling(int(s.number-1)), spelling) {
			return int(s.number - 1)
		}
	}
	n.text = append(n.text, spelling...)
	n.starts = append(n.starts, uint32(len(n.text)))
	n.slots[at] = slot{hash, uint32(n.size())}
	if 2*n.size() > len(n.slots) {
		n.grow()
	}
	return n.size() - 1
}

func (n *numbering) grow() {
	slots := make([]slot, 2*len(n.slots))
	mask := uint32(len(slots) - 1)
	for _, s := range n.slots {
		if s.number == 0 {
			continue
		}
		at := s.hash & mask
		for slots[at].number != 0 {
			at = (at + 1) & mask
		}
		slots[at] = s
	}
	n.slots = slots
}
