package marc

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const escape = 0x1B

// A charset is named by the last byte of the escape sequence that selects it.
type charset byte

const (
	basicLatin    charset = 'B'
	extendedLatin charset = 'E'
	eastAsian     charset = '1' // three bytes a character
)

// A marc8Code is a charset in the top byte and a character's bytes below it,
// without the high bit that tells G1 from G0.
type marc8Code uint32

type marc8Char struct {
	char rune
	// isDiacritic marks what MARC-8 writes before its letter and Unicode after.
	isDiacritic bool
}

//go:embed marc8.tsv
var marc8TSV string

var marc8Table = sync.OnceValue(func() map[marc8Code]marc8Char {
	table := make(map[marc8Code]marc8Char, strings.Count(marc8TSV, "\n"))
	for line := range strings.Lines(marc8TSV) {
		if line[0] != '#' {
			columns := strings.Fields(line)
			code, _ := strconv.ParseUint(columns[0], 16, 32) // a test holds the file to its generator
			char, _ := strconv.ParseInt(columns[1], 16, 32)
			table[marc8Code(code)] = marc8Char{rune(char), len(columns) > 2}
		}
	}
	return table
})

// DecodeMARC8 returns one subfield's MARC-8 as composed Unicode. It resolves
// references such as &#x20AC;, and gives U+FFFD for a code that has no character.
func DecodeMARC8(s string) string {
	if isASCII(s) && !strings.ContainsAny(s, "\x1b&") {
		return s
	}
	d := marc8Decoder{rest: s, g0: basicLatin, g1: extendedLatin}
	out := make([]byte, 0, len(s)+len(s)/2)
	var diacritics []byte
	for d.rest != "" {
		if d.rest[0] == escape {
			d.designate()
		} else if c := d.next(); c.isDiacritic {
			diacritics = utf8.AppendRune(diacritics, c.char)
		} else {
			out = append(utf8.AppendRune(out, c.char), diacritics...)
			diacritics = diacritics[:0]
		}
	}
	return norm.NFC.String(string(append(out, diacritics...)))
}

type marc8Decoder struct {
	rest string
	// g0 serves the bytes below 0x80, and g1 those above.
	g0, g1 charset
}

// designate reads an escape sequence. Of a broken one it drops only the escape.
func (d *marc8Decoder) designate() {
	d.rest = d.rest[1:]
	sequence := Fixed(d.rest)
	end := 0
	for end < 3 && sequence.Is(end, "$(,)-!") {
		end++
	}
	set := charset(sequence.At(end))
	switch {
	case end == 0 && set == 's':
		d.g0 = basicLatin
	case end == 0 && sequence.Is(0, "gbp"): // Greek symbols, subscripts, superscripts
		d.g0 = set
	case end == 0 || !sequence.Is(end, "1234BENQSgbp"):
		return
	case strings.ContainsAny(d.rest[:end], ")-"):
		d.g1 = set
	default:
		d.g0 = set
	}
	d.rest = d.rest[end+1:]
}

func (d *marc8Decoder) next() marc8Char {
	first := d.rest[0]
	set, code, size := d.g0, marc8Code(first&0x7F), 1
	switch {
	case first <= ' ':
		set = basicLatin
	case first >= 0xA0:
		set = d.g1
	case first >= 0x80: // the non-sorting marks and the joiners, in every charset
		set, code = extendedLatin, marc8Code(first)
	}
	switch set {
	case basicLatin:
		if char, ok := d.reference(); ok {
			return marc8Char{char: char}
		}
		d.rest = d.rest[1:]
		return marc8Char{char: rune(code)}
	case eastAsian:
		for ; size < min(3, len(d.rest)) && d.rest[size] != escape; size++ {
			code = code<<8 | marc8Code(d.rest[size]&0x7F)
		}
	}
	d.rest = d.rest[size:]
	if c, ok := marc8Table()[marc8Code(set)<<24|code]; ok {
		return c
	}
	return marc8Char{char: utf8.RuneError}
}

// reference reads the form in which MARC-8 carries a character that it lacks.
func (d *marc8Decoder) reference() (rune, bool) {
	const prefix, longest = "&#x", "&#x10FFFF;"
	if !strings.HasPrefix(d.rest, prefix) {
		return 0, false
	}
	hex, _, closed := strings.Cut(d.rest[len(prefix):min(len(longest), len(d.rest))], ";")
	char, err := strconv.ParseUint(hex, 16, 32)
	if !closed || err != nil || char > unicode.MaxRune {
		return 0, false
	}
	d.rest = d.rest[len(prefix)+len(hex)+1:]
	return rune(char), true
}
