package words

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

const ampersand = "&"

// conjunctions are what people type for an ampersand.
var conjunctions = []string{"and", "og", "och", "und", "et"}

// digraphs are how these letters are written where a keyboard lacks them, and in older names.
var digraphs = strings.NewReplacer("å", "aa", "ø", "oe", "ö", "oe", "ä", "ae", "ü", "ue")

// IsPlain reports whether a spelling is its own and only key.
func IsPlain(spelling string) bool {
	for i := range len(spelling) {
		if lowerASCII[spelling[i]] == 0 {
			return false
		}
	}
	return true
}

// Key gives a spelling in plain letters, without accents, apostrophes or hyphens.
func Key(spelling string) string {
	if IsPlain(spelling) {
		return spelling
	}
	return string(appendKey(make([]byte, 0, len(spelling)), spelling, nil))
}

// appendKey takes the letters that are not to be folded in the usual way.
func appendKey(dst []byte, spelling string, exceptions map[string]string) []byte {
	for at := 0; at < len(spelling); {
		if c := spelling[at]; lowerASCII[c] != 0 || c == '+' || c == '#' {
			dst = append(dst, c)
			at++
			continue
		}
		l, size := first(spelling[at:])
		dst = append(dst, cmp.Or(exceptions[l.spelled], l.folded)...)
		at += size
	}
	return dst
}

// Keys gives Key and any other by which a spelling is found. Two spellings that share a key are the same word.
func Keys(spelling string) []string {
	switch {
	case spelling == ampersand:
		return conjunctions
	case strings.ContainsAny(spelling, "åøöäü"):
		return []string{Key(spelling), Key(digraphs.Replace(spelling))}
	}
	return []string{Key(spelling)}
}

// AppendInitial appends the first letter of a spelling's key.
func AppendInitial(dst, spelling []byte) []byte {
	_, size := utf8.DecodeRune(spelling)
	l, _ := first(string(spelling[:size]))
	_, size = utf8.DecodeRuneInString(l.folded)
	return append(dst, l.folded[:size]...)
}

// Fold gives the key of each word in a text, with a space between them.
func Fold(text string) string { return string(AppendFolded(make([]byte, 0, 128), text)) }

// AppendFolded appends what Fold gives.
func AppendFolded(dst []byte, text string) []byte { return appendKeys(dst, text, nil) }

// AppendSortKey is AppendFolded, but puts Æ, Ø and Å after Z.
func AppendSortKey(dst []byte, text string) []byte { return appendKeys(dst, text, lastLetters) }

func appendKeys(dst []byte, text string, exceptions map[string]string) []byte {
	empty := len(dst)
	var buffer [2 * maxLength]byte
	for word, _, at := next(buffer[:0], text, 0); len(word) > 0; word, _, at = next(buffer[:0], text, at) {
		if len(dst) > empty {
			dst = append(dst, ' ')
		}
		dst = appendKey(dst, string(word), exceptions)
	}
	return dst
}
