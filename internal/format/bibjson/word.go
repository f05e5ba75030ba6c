package bibjson

import "slices"

// A word is eight bytes of text, tested at once: nearly all bibliographic
// text needs neither cleaning nor escaping. Each test gives 0 for "no byte".
type word uint64

const (
	lowBits  word = 0x0101010101010101
	highBits word = 0x8080808080808080
)

func wordAt(s string, i int) word {
	s = s[i : i+8]
	return word(s[0]) | word(s[1])<<8 | word(s[2])<<16 | word(s[3])<<24 |
		word(s[4])<<32 | word(s[5])<<40 | word(s[6])<<48 | word(s[7])<<56
}

func (w word) nonASCII() word    { return w & highBits }
func (w word) below(c byte) word { return (w - lowBits*word(c)) &^ w & highBits }
func (w word) equal(c byte) word { return (w ^ lowBits*word(c)).below(1) }

// HasControls reports whether a text has a byte below the space.
func HasControls(text string) bool {
	if len(text) < 8 {
		return slices.ContainsFunc([]byte(text), func(c byte) bool { return c < ' ' })
	}
	found := wordAt(text, len(text)-8).below(' ')
	for i := 0; i+8 < len(text); i += 8 {
		found |= wordAt(text, i).below(' ')
	}
	return found != 0
}

// needsEscape holds also for bytes outside ASCII, which must be looked at.
func (w word) needsEscape() bool { return w.nonASCII()|w.below(' ')|w.equal('"')|w.equal('\\') != 0 }
