package query

import (
	"hash/fnv"
	"regexp"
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
	callNumberPart    = regexp.MustCompile(`\d+|[^\d ]+`)
)

// Identifier gives the mark that stands for an identifier however it is spelled, or ""
// if the text is none of that scheme. Schemes without a rule share one name space.
func Identifier(scheme, text string) string {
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
	return IdentifierMark + scheme + joint + strconv.FormatUint(Hash(text), 36)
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

func squeeze(text string) string { return strings.ReplaceAll(words.Fold(text), " ", "") }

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
	parts := callNumberPart.FindAllString(words.Fold(text), maxCallNumberParts)
	if parts == nil {
		return ""
	}
	return IdentifierMark + "call" + joint + strings.Join(parts, joint) + joint
}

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
