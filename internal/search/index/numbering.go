package index

// A numbering numbers words as they come.
type numbering struct {
	spellings []string
	// Most words fit in an integer, which is found without a look at their text.
	short map[[8]byte]uint32
	long  map[string]uint32
}

func newNumbering() numbering {
	return numbering{short: map[[8]byte]uint32{}, long: map[string]uint32{}}
}

// numberOf takes a spelling, which has no zero byte.
func (n *numbering) numberOf(spelling []byte) int {
	var key [8]byte
	var number uint32
	var known bool
	isShort := copy(key[:], spelling) == len(spelling)
	if isShort {
		number, known = n.short[key]
	} else {
		number, known = n.long[string(spelling)]
	}
	if known {
		return int(number)
	}
	next := len(n.spellings)
	n.spellings = append(n.spellings, string(spelling))
	if isShort {
		n.short[key] = uint32(next)
	} else {
		n.long[n.spellings[next]] = uint32(next)
	}
	return next
}
