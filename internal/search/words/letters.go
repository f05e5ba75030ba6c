package words

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A role is what a character does in a text.
type role uint8

const (
	separates role = iota
	spells
	// An accent, or a character that nobody sees, belongs to the letter before it.
	adorns
	// An apostrophe joins two letters, and otherwise separates.
	elides
	// In the scripts that have no spaces each character is a word, so that any run of them is found as a phrase.
	standsAlone
)

// A letter is what a character counts as: in lower case, and without its accents too.
type letter struct {
	spelled, folded string
	role            role
}

// lastLetters end the Danish and Norwegian alphabet, and sort as the three bytes that follow z.
var lastLetters = map[string]string{"æ": "{", "ø": "|", "å": "}"}

// apostrophes has the primes of romanised text too, for which people type an apostrophe or nothing.
const apostrophes = "'’‘`´′ʹʺʻʼʽʾʿ"

// plainLetters has the letters that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ø': "o", 'æ': "ae", 'œ': "oe", 'ß': "ss", 'đ': "d", 'ð': "d", 'þ': "th", 'ł': "l",
	'ħ': "h", 'ı': "i", 'ŋ': "n", 'ŧ': "t", 'ς': "σ",
}

var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// isSilent holds for accents and soft hyphens. The marks of the Indic scripts are vowels, and stay.
func isSilent(r rune) bool {
	isIndic := 0x900 <= r && r < 0x1AB0
	return unicode.Is(unicode.Mn, r) && !isIndic || unicode.Is(unicode.Cf, r) && r != '\u200b' || r == 'ﾞ' || r == 'ﾟ'
}

// isAccent holds for the silent marks that a spelling keeps.
func isAccent(r rune) bool { return 0x300 <= r && r < 0x340 }

func isWritten(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !isSilent(r) && !strings.ContainsRune(apostrophes, r)
}

func classify(r rune) letter {
	switch {
	case r == '&':
		return letter{spelled: ampersand, folded: conjunctions[0], role: standsAlone}
	case strings.ContainsRune(apostrophes, r):
		return letter{spelled: "'", role: elides}
	case isAccent(r):
		return letter{spelled: string(r), role: adorns}
	case isSilent(r):
		return letter{role: adorns}
	case !isWritten(r):
		return letter{}
	}
	var spelled, folded strings.Builder
	for _, part := range norm.NFKD.String(string(r)) {
		part = unicode.ToLower(part)
		if isAccent(part) || isWritten(part) {
			spelled.WriteRune(part)
		}
		if plainLetters[part] != "" {
			folded.WriteString(plainLetters[part])
		} else if isWritten(part) {
			folded.WriteRune(part)
		}
	}
	l := letter{spelled: norm.NFC.String(spelled.String()), folded: norm.NFC.String(folded.String()), role: spells}
	switch {
	case l.folded == "":
		return letter{role: adorns}
	case unicode.In(r, unspaced...) || r == 'ー' || r == 'ｰ':
		l.role = standsAlone
	}
	return l
}

// An alphabet classifies characters a page at a time, as they are met.
type alphabet [unicode.MaxRune/pageSize + 1]atomic.Pointer[[pageSize]letter]

const pageSize = 128

var letters alphabet

// first gives the letter that a text begins with, and its size in the text.
func first(text string) (*letter, int) {
	r, size := utf8.DecodeRuneInString(text)
	page := letters[r/pageSize].Load()
	if page == nil {
		page = letters.fill(r / pageSize)
	}
	return &page[r%pageSize], size
}

// blankPage stands for every page without a letter, which most are.
var blankPage [pageSize]letter

func (a *alphabet) fill(number rune) *[pageSize]letter {
	page := new([pageSize]letter)
	for i := range page {
		page[i] = classify(number*pageSize + rune(i))
	}
	if *page == blankPage {
		page = &blankPage
	}
	a[number].Store(page)
	return page
}

// lowerASCII is zero for all but the letters and digits of ASCII.
var lowerASCII = func() (table [256]byte) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyz0123456789") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	return table
}()
