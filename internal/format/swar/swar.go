// Package swar tests eight bytes of text at once, within one register. Nearly all
// bibliographic text needs neither cleaning nor escaping, and that is the quick way to know.
package swar

import "math/bits"

// A Word is eight bytes. A test gives a Word in which the bytes that pass have their top bit, and so 0 for none.
type Word uint64

const (
	lowBits  Word = 0x0101010101010101
	highBits Word = 0x8080808080808080
)

// At gives the eight bytes from an offset.
func At(s string, i int) Word {
	s = s[i : i+8]
	return Word(s[0]) | Word(s[1])<<8 | Word(s[2])<<16 | Word(s[3])<<24 |
		Word(s[4])<<32 | Word(s[5])<<40 | Word(s[6])<<48 | Word(s[7])<<56
}

// NonASCII tests for the bytes outside ASCII.
func (w Word) NonASCII() Word { return w & highBits }

// Below tests for the bytes below an ASCII character.
func (w Word) Below(c byte) Word { return ^((w&^highBits + lowBits*Word(0x80-c)) | w) & highBits }

// Equal tests for a byte.
func (w Word) Equal(c byte) Word { return (w ^ lowBits*Word(c)).Below(1) }

// Count says how many bytes have passed a test.
func (w Word) Count() int { return bits.OnesCount64(uint64(w)) }

// First gives the offset of the first byte that has passed a test.
func (w Word) First() int { return bits.TrailingZeros64(uint64(w)) / 8 }

// Odd passes each byte up to which an odd number have passed, counting on from the last byte of the Odd before.
func (w Word) Odd(before Word) Word { return (w>>7 + before>>63) * lowBits << 7 & highBits }
