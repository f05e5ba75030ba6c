package jsonwalk

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

// quoteOrEscape gives the offset of the next quote or backslash, or one that is not within the text.
func quoteOrEscape(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		w := swar.At(text, at)
		if found := w.Equal('"') | w.Equal('\\'); found != 0 {
			return at + found.First()
		}
	}
	for at < len(text) && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

// stringEnd gives the offset after the closing quote of the string that at is in, or -1.
func stringEnd(text string, at int) int {
	for at = quoteOrEscape(text, at); at < len(text); at = quoteOrEscape(text, at+len(`\"`)) {
		if text[at] == '"' {
			return at + 1
		}
	}
	return -1
}

// nestedEnd gives the offset after the list or object that begins at another, or -1.
func nestedEnd(text string, at int) int {
	opener, closer := text[at], closing(text[at])
	// The top bit of quoted says that at is within a string.
	var quoted swar.Word
	const inString = 1 << 63
	depth := 1
	for at++; at < len(text); {
		for ; at+8 <= len(text); at += 8 {
			w := swar.At(text, at)
			within := w.Equal('"').Odd(quoted)
			closed := (w.Equal(closer) &^ within).Count()
			if closed >= depth || w.Equal('\\') != 0 {
				break
			}
			depth += (w.Equal(opener) &^ within).Count() - closed
			quoted = within
		}
		// These eight have an escape, or may have the end.
		for stop := min(at+8, len(text)); at < stop; at++ {
			switch c := text[at]; {
			case c == '"':
				quoted ^= inString
			case c == '\\':
				at++
			case quoted&inString != 0:
			case c == opener:
				depth++
			case c == closer && depth == 1:
				return at + 1
			case c == closer:
				depth--
			}
		}
	}
	return -1
}

// IsCompact reports whether JSON has no space outside its strings.
func IsCompact(text string) bool {
	for at := 0; at < len(text); at++ {
		if text[at] <= ' ' {
			return false
		}
		if text[at] == '"' {
			at = stringEnd(text, at+1) - 1
			if at < 0 {
				return false
			}
		}
	}
	return true
}

// unquote leaves to the library all but escaped quotes, of which JSON within a string has many.
func unquote(quoted string) string {
	var text strings.Builder
	text.Grow(len(quoted))
	for from, at := 1, 1; at < len(quoted); from, at = at+1, at+len(`\"`) {
		at = quoteOrEscape(quoted, at)
		text.WriteString(quoted[from:at])
		if quoted[at] == '\\' && quoted[at+1] != '"' {
			return gjson.Parse(quoted).Str
		}
	}
	return text.String()
}
