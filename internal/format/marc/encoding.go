package marc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// An encodingJudge tells a binary record's encoding by its bytes, since leaders are wrong
// in both directions and have no code for Latin-1.
type encodingJudge struct {
	// file is what the file's other records suggest.
	file evidence
}

func (j *encodingJudge) sample(start string) { j.note(weigh(start)) }

func (j *encodingJudge) note(e evidence) { j.file = max(surelyMARC8, min(surelyLatin1, j.file+e)) }

// decoderFor lets the leader's word count only in plain ASCII.
func (j *encodingJudge) decoderFor(data string, saysUnicode bool) func(string) string {
	if utf8.ValidString(data) && strings.IndexByte(data, escape) < 0 && (saysUnicode || !strings.Contains(data, "&#x")) {
		return func(value string) string { return value }
	}
	own := weigh(data)
	isLatin1 := own >= surelyLatin1 || own > surelyMARC8 && own+j.file > 0
	j.note(own)
	return func(value string) string {
		switch {
		case isMostlyUTF8(value):
			return strings.ToValidUTF8(value, string(utf8.RuneError))
		case isLatin1 && strings.IndexByte(value, escape) < 0:
			text, _ := charmap.Windows1252.NewDecoder().String(value) // every byte has a character
			return text
		}
		return DecodeMARC8(value)
	}
}

// isMostlyUTF8 is asked of each value, since local systems add fields in one
// encoding to records in the other, and cut values inside a character.
func isMostlyUTF8(s string) bool {
	balance := 0
	for i, c := range s {
		if c == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			balance--
		} else if c >= utf8.RuneSelf {
			balance += 2
		}
	}
	return balance > 0 && (utf8.ValidString(s) || strings.IndexByte(s, escape) < 0)
}
