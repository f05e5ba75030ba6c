package listing

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

func printable(text string) string {
	if strings.Contains(text, "\x1b") {
		text = bibjson.Printable(text) // which takes all of a terminal's code
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r) && unicode.IsSpace(r):
			return '\n'
		case unicode.IsControl(r) || r == '\uFFFE' || r == '\uFFFF':
			return -1
		}
		return r
	}, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), misreadReplacement, "\uFFFD")))
}

// misreadReplacement is U+FFFD after a source has taken it for Latin-1. XMLTV's validator refuses it.
const misreadReplacement = "\u00EF\u00BF\u00BD"

// OneLine gives text without control characters, and with single spaces between its words.
func OneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

// Lines gives text without control characters or space at either end.
func Lines(text string) string { return strings.TrimSpace(printable(text)) }

// Excerpt gives OneLine, cut at a word to no more than length characters.
func Excerpt(text string, length int) string {
	text = OneLine(text)
	if utf8.RuneCountInString(text) <= length {
		return text
	}
	text = string([]rune(text)[:length-1])
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = text[:space]
	}
	return text + "…"
}
