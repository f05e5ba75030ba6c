package marc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Most bytes mean something both in MARC-8 and in Latin-1, taken as Windows-1252, so the
// two are told apart by spelling: E8 before u is "ü", since nobody writes "èu", and
// before m it is "è", since no m takes an umlaut.

// Evidence adds up; above zero it speaks for Latin-1.
type evidence int

const (
	surelyMARC8 evidence = -8
	likelyMARC8 evidence = -4
	// faintlyLatin1 only breaks a tie.
	faintlyLatin1 evidence = 1
	likelyLatin1  evidence = 4
	surelyLatin1  evidence = 8
)

const vowels = "aeiouy"

// bearers lists for each of MARC-8's diacritics the letters on which it is usual. Those
// in shared are also usual after the Latin-1 letter that has the same byte.
var bearers = map[byte]struct{ own, shared string }{
	0xE0: {vowels, ""},               // hook above, à
	0xE1: {vowels, ""},               // grave, á
	0xE2: {vowels + "sz", "cglnr"},   // acute, â
	0xE3: {"aeiuwy", "o"},            // circumflex, ã
	0xE4: {"aeoy", "inu"},            // tilde, ä
	0xE5: {"aiouy", "e"},             // macron, å
	0xE6: {vowels, "g"},              // breve, æ
	0xE7: {"cegmnz", ""},             // dot above, ç
	0xE8: {vowels, ""},               // umlaut, è
	0xE9: {"z", "cenrs"},             // caron, é
	0xEA: {"au", ""},                 // ring, ê
	0xEB: {"ikpz", "t"},              // first half of a ligature, ë
	0xEC: {"aehosu", ""},             // second half, ì
	0xEE: {"ou", ""},                 // double acute, î
	0xEF: {"", "m"},                  // candrabindu, ï
	0xF0: {"cgklnst", ""},            // cedilla, ð
	0xF1: {"", "aeiou"},              // ogonek, ñ
	0xF2: {vowels + "dhlmnrstz", ""}, // dot below, ò
	0xF4: {"r", ""},                  // ring below, ô
	0xF7: {"gklnrst", ""},            // comma below, ÷
	0xF8: {"ou", ""},                 // right cedilla, ø
	0xF9: {"h", ""},                  // breve below, ù
}

// weigh sums the evidence in a value. UTF-8 has none, and nor has the spelling of another script.
func weigh(value string) (sum evidence) {
	switch {
	case strings.Contains(value, "\x1b("), strings.Contains(value, "\x1b)"), strings.Contains(value, "\x1b$"):
		return surelyMARC8
	case isASCII(value), isMostlyUTF8(value), isOtherScript(value):
		return 0
	}
	for i := range len(value) {
		if value[i] >= utf8.RuneSelf {
			sum += weighByte(Fixed(value), i)
		}
	}
	return sum
}

// extended gives what a byte above ASCII is in MARC-8, until an escape says otherwise.
func extended(b byte) (marc8Char, bool) {
	if b >= 0xA0 {
		b &= 0x7F
	}
	c, ok := marc8Table()[marc8Code(extendedLatin)<<24|marc8Code(b)]
	return c, ok
}

func weighByte(text Fixed, i int) (e evidence) {
	before := ' '
	if i > 0 {
		before = rune(text[i-1])
	}
	c, exists := extended(text[i])
	if !exists {
		return surelyLatin1
	}
	if c.isDiacritic {
		rest := text[i+1:]
		if second, _ := extended(rest.At(0)); rest.At(0) >= utf8.RuneSelf && second.isDiacritic {
			rest = rest[1:]
		}
		return weighDiacritic(before, text[i], rest)
	}
	if fits(before, c.char, text[i+1:]) {
		e += likelyMARC8
	}
	if fits(before, charmap.Windows1252.DecodeByte(text[i]), text[i+1:]) {
		e += likelyLatin1
	}
	return e
}

// weighDiacritic judges a byte that in MARC-8 would be a diacritic on the start of rest.
func weighDiacritic(before rune, b byte, rest Fixed) evidence {
	bearer, usual := rune(rest.At(0)), bearers[b]
	switch {
	case bearer >= utf8.RuneSelf:
		return 0
	case !unicode.IsLetter(bearer):
		return surelyLatin1
	case unicode.IsUpper(bearer), strings.ContainsRune(usual.own, bearer):
		return surelyMARC8
	case !strings.ContainsRune(usual.shared, bearer):
		return likelyLatin1
	}
	before = unicode.ToLower(before)
	afterVowel, endsWord := strings.ContainsRune(vowels, before), !unicode.IsLetter(rune(rest.At(1)))
	switch {
	case b == 0xF1: // España, Dąbrowski
		return either(afterVowel)
	case b == 0xE3: // São, côte
		return either(endsWord)
	case b == 0xE9 && bearer == 'e' && (endsWord || rest.At(1) == 's'): // année
		return likelyLatin1
	case strings.ContainsRune(vowels, bearer), !unicode.IsLetter(before), before >= utf8.RuneSelf:
		return 0
	case afterVowel: // Miloš, señor
		return likelyMARC8
	case b == 0xE4 || !rest.Is(1, vowels) && rest.At(1) < utf8.RuneSelf: // Länder, cafés: MARC-8 would leave no vowel
		return likelyLatin1
	case b == 0xE9 && (bearer != 'r' || before != 'd' && before != 'v'): // Pérez, César, but Jindřich
		return faintlyLatin1
	}
	return 0
}

func either(isLatin1 bool) evidence {
	if isLatin1 {
		return likelyLatin1
	}
	return likelyMARC8
}

// fits reports whether a character is at home between its neighbours.
func fits(before, c rune, rest Fixed) bool {
	after := rune(rest.At(0))
	inWord := unicode.IsLetter(before) || unicode.IsLetter(after)
	switch {
	case c == '♭' || c == '♯':
		return before >= 'A' && before <= 'G'
	case c == '°':
		return unicode.IsDigit(before)
	case c == 'À' && !inWord: // a word by itself
		return before == ' ' && after == ' '
	case unicode.IsUpper(c):
		return inWord && !unicode.IsLower(before) && (!unicode.IsUpper(after) || !unicode.IsLower(rune(rest.At(1))))
	case unicode.IsLetter(c) && !strings.ContainsRune("µªº", c):
		return inWord
	}
	return !unicode.IsLetter(after) || !unicode.IsLetter(before) && unicode.IsUpper(after)
}
