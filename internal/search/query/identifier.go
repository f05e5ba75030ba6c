package query

import (
	"bytes"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

const (
	// joint holds the parts of an identifier together as one word.
	joint              = "/"
	maxCallNumberParts = 32
)

var (
	isbnPattern = regexp.MustCompile(`^(97[89]\d{10}|\d{9}[\dx])$`)
	issnPattern = regexp.MustCompile(`^\d{7}[\dx]$`)
	// Library of Congress, NLM and SuDoc numbers begin with letters; Dewey's and DK5's have a decimal point.
	callNumberPattern = regexp.MustCompile(`^(\pL{1,4} ?\d|\d{2,3}\.\d)`)
)

// Identifier gives the mark that stands for an identifier however it is spelled, or ""
// if the text is none of that scheme. Schemes without a rule share one name space.
func Identifier(scheme, text string) string {
	if text == "" {
		return ""
	}
	switch scheme {
	case "doi":
		text, _ = bibjson.FindDOI(text)
		text = strings.ToLower(text)
	case "isbn":
		text = isbnStem(squeeze(text))
	case "issn":
		text = issnPattern.FindString(squeeze(text))
	case "oclc":
		text = strings.TrimLeft(squeeze(text), "oclmn0")
	default:
		scheme, text = "id", squeeze(text)
	}
	if text == "" {
		return ""
	}
	return markOf(scheme, text)
}

func markOf(scheme, text string) string {
	return IdentifierMark + scheme + joint + string(strconv.AppendUint(make([]byte, 0, 16), Hash(text), 36))
}

// TitleMark gives the mark for a folded title that would not find itself if typed in capitals, and "" for any other.
func TitleMark(folded string) string {
	for word := range strings.SplitSeq(folded, " ") {
		if word == "not" || word == "or" {
			return markOf("title", folded)
		}
	}
	return ""
}

// Hash is a short stand-in for a text.
func Hash(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum64()
}

func squeeze(text string) string {
	return string(slices.DeleteFunc(words.AppendFolded(make([]byte, 0, 64), text), func(c byte) bool { return c == ' ' }))
}

// isbnStem is what the two forms of an ISBN share. The check digit is left out.
func isbnStem(digits string) string {
	switch {
	case !isbnPattern.MatchString(digits):
		return ""
	case len(digits) == 10:
		return "978" + digits[:9]
	}
	return digits[:12]
}

// CallNumber gives the mark for a call number. That of "QA 76" is a prefix of that of
// "QA76.73 .G63", and not of "QA761".
func CallNumber(text string) string {
	rest := words.AppendFolded(make([]byte, 0, 64), text)
	if len(rest) == 0 {
		return ""
	}
	mark := append(make([]byte, 0, 96), IdentifierMark+"call"+joint...)
	// A part is a run of digits, or of anything else.
	for parts := 0; len(rest) > 0 && parts < maxCallNumberParts; parts++ {
		size := 1
		for size < len(rest) && rest[size] != ' ' && isDigit(rest[size]) == isDigit(rest[0]) {
			size++
		}
		mark = append(append(mark, rest[:size]...), joint...)
		rest = bytes.TrimLeft(rest[size:], " ")
	}
	return string(mark)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// IdentifierTerms gives the term for an identifier or a "callnumber", or none if the text is none.
func IdentifierTerms(scheme, text string) []Term {
	if scheme == "callnumber" {
		return markTerms(CallNumber(text), true)
	}
	return markTerms(Identifier(scheme, text), false)
}

func markTerms(mark string, isPrefix bool) []Term {
	if mark == "" {
		return nil
	}
	return []Term{{Patterns: []Pattern{{Word: mark, Prefix: isPrefix}}, In: Anywhere}}
}

func isDOI(text string) bool {
	_, alone := bibjson.FindDOI(text)
	return alone
}

// guessIdentifiers gives what a text may be besides words.
func guessIdentifiers(text string) (terms []Term) {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	if isDOI(text) {
		return IdentifierTerms("doi", text)
	}
	label, number := "", squeeze(text)
	if len(number) > len("isbn") && (strings.HasPrefix(number, "isbn") || strings.HasPrefix(number, "issn")) {
		label, number = number[:4], number[4:]
	}
	terms = append(IdentifierTerms("isbn", number), IdentifierTerms("issn", number)...)
	if label == "" && callNumberPattern.MatchString(text) {
		terms = append(terms, IdentifierTerms("callnumber", text)...)
	}
	if len(number) > len("2000") && !strings.Contains(text, " ") {
		terms = append(append(terms, IdentifierTerms("id", text)...), IdentifierTerms("oclc", text)...)
	}
	return terms
}
