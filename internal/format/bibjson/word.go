package bibjson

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
