package marc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// iso5426 has the characters from 0xA0 on of UNIMARC's extended Latin set.
var iso5426 = []rune("" +
	" ¡„£$¥†§′‘“«♭©℗®" +
	"ʻʼ‚���‡·″’”»♯ʹʺ¿" +
	"\u0309\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0308\u030a\u0315\u0313\u030b\u031b\u030c" +
	"\u0327\u031c\u0326\u0328\u0325\u032e\u0323\u0324\u0332\u0333\u0329\u032d�\ufe20\ufe21\ufe23" +
	"�ÆĐ���Ĳ�ŁØŒ�Þ���" +
	"�æđð�ıĳ�łøœßþ���")

func iso5426Char(b byte) rune {
	if b < 0xA0 {
		return rune(b)
	}
	return iso5426[b-0xA0]
}

// decodeISO5426 returns composed Unicode. As in MARC-8, a diacritic stands before its letter.
func decodeISO5426(s string) string {
	var out, diacritics []rune
	for _, b := range []byte(s) {
		if c := iso5426Char(b); unicode.IsMark(c) {
			diacritics = append(diacritics, c)
		} else {
			out = append(append(out, c), diacritics...)
			diacritics = diacritics[:0]
		}
	}
	return norm.NFC.String(string(append(out, diacritics...)))
}

// weighISO5426 tells ISO 5426 from Latin-1, which has its capitals where that has diacritics.
// Below zero, the evidence speaks for ISO 5426.
func weighISO5426(text Fixed) (sum evidence) {
	for i := range len(text) {
		afterLetter := i > 0 && unicode.IsLetter(rune(text[i-1]))
		switch c := iso5426Char(text[i]); {
		case c < 0xA0:
		case unicode.IsMark(c):
			// Most letters that take a diacritic are among Unicode's first, with it.
			const lastUsual = 'ž'
			composed, _ := utf8.DecodeRuneInString(norm.NFC.String(string(rune(text.At(i+1))) + string(c)))
			sum += either(composed < utf8.RuneSelf || composed > lastUsual || !afterLetter && !strings.ContainsRune(vowels+"c", unicode.ToLower(rune(text.At(i+1)))))
		case c == utf8.RuneError, unicode.IsUpper(c) && afterLetter:
			sum += likelyLatin1
		}
	}
	return sum
}
