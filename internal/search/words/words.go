// Package words splits text into words and folds them, in one way for documents and queries.
package words

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxLength is where a word is cut, in bytes.
const maxLength = 64

// A Word is a folded word and its place in a text. Folded is valid until the next word.
type Word struct {
	Folded     []byte
	Start, End int
}

// A letter is what a character counts as.
type letter struct {
	// folded is empty for a character that is passed over, such as an accent.
	folded string
	parts  bool
	// alone marks the scripts that have no spaces. Each character is a word, so that
	// any run of them is found as a phrase.
	alone bool
}

// spellings has the letters that Unicode does not decompose.
var spellings = map[rune]string{
	'ø': "o", 'æ': "ae", 'œ': "oe", 'ß': "ss", 'đ': "d", 'ð': "d", 'þ': "th", 'ł': "l",
	'ħ': "h", 'ı': "i", 'ŋ': "n", 'ŧ': "t", 'ς': "σ",
}

var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// isSilent holds for accents, soft hyphens and the primes of romanised text. The marks
// of the Indic scripts are vowels, and stay.
func isSilent(r rune) bool {
	isIndic := 0x900 <= r && r < 0x1AB0
	return unicode.Is(unicode.Mn, r) && !isIndic || unicode.Is(unicode.Cf, r) && r != '\u200b' ||
		0x2B9 <= r && r <= 0x2BF && r != 'ʼ' || r == 'ﾞ' || r == 'ﾟ'
}

func classify(r rune) letter {
	if isSilent(r) {
		return letter{}
	}
	if !unicode.In(r, unicode.L, unicode.N, unicode.M) || r == 'ʼ' {
		return letter{parts: true}
	}
	var folded strings.Builder
	for _, part := range norm.NFKD.String(string(r)) {
		part = unicode.ToLower(part)
		if spellings[part] != "" {
			folded.WriteString(spellings[part])
		} else if !isSilent(part) && unicode.In(part, unicode.L, unicode.N, unicode.M) {
			folded.WriteRune(part)
		}
	}
	return letter{folded: norm.NFC.String(folded.String()), alone: unicode.In(r, unspaced...) || r == 'ー' || r == 'ｰ'}
}

// common covers the Latin, Greek and Cyrillic alphabets.
var common = sync.OnceValue(func() (table *[0x530]letter) {
	table = new([0x530]letter)
	for r := range table {
		table[r] = classify(rune(r))
	}
	return table
})

func letterAt(table *[0x530]letter, text string) (letter, int) {
	r, size := utf8.DecodeRuneInString(text)
	if int(r) < len(table) {
		return table[r], size
	}
	return classify(r), size
}

// next appends the first word at or after an offset. At the end of the text, start is end.
func next(dst []byte, text string, at int) (_ []byte, start, end int) {
	table, begin := common(), len(dst)
	for start = at; at < len(text); {
		if c := text[at]; 'a' <= c && c <= 'z' && len(dst)-begin < maxLength {
			dst = append(dst, c)
			at++
			continue
		}
		l, size := letterAt(table, text[at:])
		switch begun := len(dst) > begin; {
		case begun && (l.parts || l.alone):
			return dst, start, at
		case l.alone && l.folded != "":
			return append(dst, l.folded...), at, at + size
		case !begun && l.folded == "":
			start = at + size
		case len(dst)-begin < maxLength:
			dst = append(dst, l.folded...)
		}
		at += size
	}
	return dst, start, at
}

// All yields the words of a text.
func All(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for w := (Word{}); ; {
			w.Folded, w.Start, w.End = next(w.Folded[:0], text, w.End)
			if w.Start == w.End || !yield(w) {
				return
			}
		}
	}
}

// Append appends the words of a text, each followed by a space.
func Append(dst []byte, text string) []byte {
	for at := 0; ; {
		var start int
		dst, start, at = next(dst, text, at)
		if start == at {
			return dst
		}
		dst = append(dst, ' ')
	}
}

// Fold gives the words of a text with a space between them.
func Fold(text string) string { return strings.TrimSuffix(string(Append(nil, text)), " ") }

// Split lists the words of a text.
func Split(text string) []string { return strings.Fields(Fold(text)) }
