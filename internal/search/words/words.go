// Package words splits text into words and knows which of them are alike, in one way for
// documents and queries. A word's spelling is in lower case and keeps its accents. Its keys,
// by which it is looked up, have only plain letters.
package words

import (
	"bytes"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxLength is where a word is cut, in bytes.
const maxLength = 64

// A Word is a spelling and its place in a text. Spelling is valid until the next word.
type Word struct {
	Spelling   []byte
	Start, End int
	// Extra marks another reading of what came just before: a part of "l'étain", or "e-mail" or "U.S.A." as one word.
	Extra bool
}

// next appends the first word at or after an offset to an empty buffer. At the end of the text it appends nothing.
func next(word []byte, text string, at int) (_ []byte, start, end int) {
	isDecomposed := false
scan:
	for start = at; at < len(text); {
		if c := lowerASCII[text[at]]; c != 0 {
			if len(word) < maxLength {
				word = append(word, c)
			}
			at++
			continue
		}
		if text[at] == ' ' {
			if len(word) > 0 {
				break
			}
			at++
			start = at
			continue
		}
		l, size := first(text[at:])
		switch {
		case len(word) == 0 && l.role == standsAlone:
			return append(word, l.spelled...), at, at + size
		case len(word) == 0 && l.role != spells:
			start = at + size
		case l.role == separates, l.role == standsAlone, l.role == elides && !beginsWord(text[at+size:]):
			break scan
		case len(word) < maxLength:
			word = append(word, l.spelled...)
			isDecomposed = isDecomposed || l.role == adorns
		}
		at += size
	}
	if isDecomposed {
		word = append(word[:0], norm.NFC.String(string(word))...) // by a copy, or every buffer would escape to the heap
	}
	if len(word) == 1 && word[0] >= 'a' {
		symbol, size := symbolAt(text[at:])
		return append(word, symbol...), start, at + size
	}
	return word, start, at
}

func beginsWord(text string) bool {
	l, _ := first(text)
	return l.role == spells
}

// symbolAt finds what makes C++ or C# of a letter.
func symbolAt(text string) (symbol string, size int) {
	switch {
	case strings.HasPrefix(text, "++"):
		return "++", len("++")
	case strings.HasPrefix(text, "#") && !beginsWord(text[1:]):
		return "#", len("#")
	case strings.HasPrefix(text, "♯"):
		return "#", len("♯")
	}
	return "", 0
}

// All yields the words of a text, each followed by its extra readings.
func All(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		var last Word
		var run compound
		for buffer := make([]byte, 0, 24); ; {
			var w Word
			w.Spelling, w.Start, w.End = next(buffer[:0], text, last.End)
			if joint := jointBetween(text, last, w); joint != run.joint {
				if run.joint != 0 && !yield(join(text, run, last.End)) {
					return
				}
				run = compound{start: last.Start, joint: joint}
			}
			if len(w.Spelling) == 0 || !yield(w) {
				return
			}
			if bytes.IndexByte(w.Spelling, '\'') >= 0 && !yieldParts(w, yield) {
				return
			}
			last, buffer = w, w.Spelling
		}
	}
}

func yieldParts(w Word, yield func(Word) bool) bool {
	for part := range bytes.SplitSeq(w.Spelling, []byte{'\''}) {
		if len(part) > 0 && !yield(Word{Spelling: part, Start: w.Start, End: w.End, Extra: true}) {
			return false
		}
	}
	return true
}

// A compound is a run of words with hyphens between them, or of initials.
type compound struct {
	start int
	// joint is '-' or '.', and zero outside a compound.
	joint byte
}

func jointBetween(text string, before, after Word) byte {
	const longestLetter = 2
	if before.End == 0 || after.Start == after.End || text[before.End] == ' ' && before.End-before.Start > longestLetter {
		return 0
	}
	left, right := text[before.Start:before.End], text[after.Start:after.End]
	switch text[before.End:after.Start] {
	case "-", "‐", "‑":
		if beginsWord(left) && beginsWord(right) && strings.ContainsFunc(text[before.Start:after.End], unicode.IsLetter) {
			return '-'
		}
	case ".", ". ", ".-":
		if IsLetter(left) && IsLetter(right) {
			return '.'
		}
	case " ":
		if IsLetter(left) && IsLetter(right) && left != strings.ToLower(left) && right != strings.ToLower(right) {
			return '.'
		}
	}
	return 0
}

func join(text string, run compound, end int) Word {
	whole := Word{Start: run.start, End: end, Extra: true}
	var part []byte
	for at := run.start; at < end && len(whole.Spelling) < maxLength; {
		if at > run.start {
			whole.Spelling = append(whole.Spelling, run.joint)
		}
		part, _, at = next(part[:0], text[:end], at)
		whole.Spelling = append(whole.Spelling, part...)
	}
	return whole
}

// IsLetter reports whether a word is one letter, of a script that has capitals.
func IsLetter(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && (unicode.IsLower(r) || unicode.IsUpper(r))
}

// Split lists the spellings of a text's words, without the extra readings.
func Split(text string) (spellings []string) {
	for w := range All(text) {
		if !w.Extra {
			spellings = append(spellings, string(w.Spelling))
		}
	}
	return spellings
}
