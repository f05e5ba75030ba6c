package xmlstream

import (
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/swar"
)

var entities = [...]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\t': "&#9;", '\n': "&#10;", '\r': "&#13;"}

var isPlain = func() (plain [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = int(c) >= len(entities) || entities[c] == ""
	}
	return plain
}()

func allPlain(w swar.Word) bool {
	return w.NonASCII()|w.Below(' ')|w.Equal('&')|w.Equal('<')|w.Equal('>')|w.Equal('"') == 0
}

// AppendText appends text for an element or an attribute, on one line and without the characters that XML forbids.
func AppendText(dst []byte, text string) []byte {
	for {
		plain := 0
		for plain+8 <= len(text) && allPlain(swar.At(text, plain)) {
			plain += 8
		}
		for plain < len(text) && isPlain[text[plain]] {
			plain++
		}
		dst = append(dst, text[:plain]...)
		if plain == len(text) {
			return dst
		}
		c, size := utf8.DecodeRuneInString(text[plain:])
		dst, text = AppendRune(dst, c), text[plain+size:]
	}
}

// AppendRune is AppendText for one character.
func AppendRune(dst []byte, c rune) []byte {
	switch {
	case int(c) < len(entities) && entities[c] != "":
		return append(dst, entities[c]...)
	case c < ' ', c == 0xFFFE, c == 0xFFFF:
		return dst
	}
	return utf8.AppendRune(dst, c)
}
