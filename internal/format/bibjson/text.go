package bibjson

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

// Clean returns text trimmed and in NFC, without a terminal's codes, and with each run of space
// and control characters reduced to one space, or to one newline if it held any.
func Clean(text string) string {
	text = strings.TrimSpace(text)
	ragged, ascii := inspect(text)
	if !ragged && ascii {
		return text
	}
	if hasCodes(text) {
		text, ragged = terminalCode.ReplaceAllString(strings.ReplaceAll(text, "\u0085", " "), ""), true
	}
	if !ascii && strings.Contains(text, "\u00a0") {
		text, ragged = strings.ReplaceAll(text, "\u00a0", " "), true
	}
	if ragged {
		text = strings.TrimSpace(collapse(text))
	}
	if !ascii {
		text = Compose(text)
	}
	return text
}

// terminalCode matches what sets a terminal's colours or title, and the control characters that are not space.
var terminalCode = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b\(B|[\x7f-\x{9f}]`)

func hasCodes(text string) bool {
	if strings.IndexByte(text, 0x1B) >= 0 || strings.IndexByte(text, 0x7F) >= 0 {
		return true
	}
	// In UTF-8 the controls from U+0080 to U+009F begin with this byte.
	for _, rest, found := strings.Cut(text, "\xc2"); found && rest != ""; _, rest, found = strings.Cut(rest, "\xc2") {
		if rest[0] < 0xA0 {
			return true
		}
	}
	return false
}

// Printable returns text in NFC, without a terminal's codes, and with a space for each
// control character but tabs and line breaks. Unlike Clean, it leaves the layout alone.
func Printable(text string) string {
	ragged, ascii := inspect(text)
	if !ragged && ascii {
		return text
	}
	if hasCodes(text) {
		text = terminalCode.ReplaceAllString(strings.ReplaceAll(text, "\u0085", " "), "")
	}
	if ragged {
		text = strings.Map(func(r rune) rune {
			if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
				return ' '
			}
			return r
		}, text)
	}
	return Compose(text)
}

// Compose returns text in NFC. Nothing before the diacritics, U+0300, can be otherwise.
func Compose(text string) string {
	const firstByteOfDiacritics = 0xCC
	for i := 0; i < len(text); {
		switch {
		case i+8 <= len(text) && swar.At(text, i).NonASCII() == 0:
			i += 8
		case text[i] < firstByteOfDiacritics:
			i++
		default:
			return norm.NFC.String(text)
		}
	}
	return text
}

// inspect reports whether text has control characters or spaces in a row, and whether it is all ASCII.
func inspect(text string) (ragged, ascii bool) {
	var odd, high swar.Word
	i := 0
	// Words overlap by a byte, so that every pair of spaces lies within one.
	for ; i+8 <= len(text); i += 7 {
		w := swar.At(text, i)
		spaces := w.Equal(' ')
		odd |= w.Below(' ') | w.Equal(0x7F) | spaces&(spaces<<8)
		high |= w
	}
	for ; i < len(text); i++ {
		if text[i] < ' ' || text[i] == 0x7F || text[i] == ' ' && i > 0 && text[i-1] == ' ' {
			odd = 1
		}
		high |= swar.Word(text[i])
	}
	return odd != 0, high.NonASCII() == 0
}

func collapse(text string) string {
	out := make([]byte, 0, len(text))
	var gap byte
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' || c == '\r':
			gap = '\n'
		case c > ' ' && gap != 0:
			out = append(out, gap, c)
			gap = 0
		case c > ' ':
			out = append(out, c)
		case gap == 0:
			gap = ' '
		}
	}
	return string(out)
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

// Key returns a source's name for a field as a BibJSON key: "Art. No." gives
// "art_no", and "GrantList" gives "grant_list".
func Key(name string) string {
	var key strings.Builder
	gap, previous := false, ' '
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if key.Len() > 0 && (gap || unicode.IsLower(previous) && unicode.IsUpper(r)) {
				key.WriteByte('_')
			}
			key.WriteRune(unicode.ToLower(r))
			gap = false
		} else {
			gap = true
		}
		previous = r
	}
	return key.String()
}

// Fold returns only the letters and digits of a name, in lower case, so that
// its spellings compare equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, Compose(name))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// HasControls reports whether a text has a byte below the space.
func HasControls(text string) bool {
	if len(text) < 8 {
		return slices.ContainsFunc([]byte(text), func(c byte) bool { return c < ' ' })
	}
	found := swar.At(text, len(text)-8).Below(' ')
	for i := 0; i+8 < len(text); i += 8 {
		found |= swar.At(text, i).Below(' ')
	}
	return found != 0
}
