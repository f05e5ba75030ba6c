package idlist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

var (
	// marker is a list's bullet, or the number of its item.
	marker = regexp.MustCompile(`^(?:[-*•]|\[\d{1,4}\]|\d{1,4}[.)])\s+`)
	// label is parted from its identifier by a space.
	label = regexp.MustCompile(`(?i)\b(doi|pmid|arxiv|isbn(?:-?1[03]\b)?)(?:\s*:\s*|\s+)`)
	// nextDOI is where one DOI follows another with no space. A DOI may hold these marks too.
	nextDOI = regexp.MustCompile(`(?i)[,;|]((?:doi:|https?://|10\.\d{4,}/))`)
	// spacedISBN has spaces where others have hyphens.
	spacedISBN = regexp.MustCompile(`\b(?:97[89] )?\d{1,5} \d{1,7} \d{1,7} [\dXx]\b`)
	// miscopied is a number that was meant as an ISBN.
	miscopied = regexp.MustCompile(`(?i)^(?:isbn.*:\d.*|[\d-]{9,}x?|\d[.,]\d+e\+1\d)$`)
)

// A line is what one line of a list says.
type line struct {
	ids []bibjson.Identifier
	// faults are those of the words that were meant as identifiers.
	faults []error
	// isProse says that it has other words too, and isSure that an identifier is more than a bare number.
	isProse, isSure bool
}

// readLine takes a bare number for a PMID only in a line without words, where it cannot be a year or a page.
func readLine(text string) (l line) {
	var numbers []int
	for _, word := range wordsOf(text) {
		id, found := identify(word)
		switch {
		case found && id.Type == PMID && word[0] <= '9':
			numbers = append(numbers, len(l.ids))
			l.ids = append(l.ids, id)
		case found:
			l.ids, l.isSure = append(l.ids, id), true
		case miscopied.MatchString(word):
			l.faults = append(l.faults, faultIn(word))
		default:
			l.isProse = true
		}
	}
	for _, at := range slices.Backward(numbers) {
		if isRowNumber := len(l.ids[at].ID) < 5 && len(l.ids)+len(l.faults) > 1; l.isProse || isRowNumber {
			l.ids = slices.Delete(l.ids, at, at+1)
		}
	}
	if l.isProse && len(l.ids) > 0 {
		// A reference names one work, by however many identifiers.
		l.ids, l.faults = l.ids[:1], nil
	}
	return l
}

func faultIn(word string) error {
	if bibjson.IsExponential(word) {
		return fault.Reason("a spreadsheet has rounded an ISBN to %s; format its column as text", word)
	}
	return fault.Reason("%.60q is not an ISBN: a digit is missing or wrong", word)
}

func wordsOf(text string) (words []string) {
	text = marker.ReplaceAllString(strings.TrimSpace(width.Fold.String(bibjson.Printable(text))), "")
	text = spacedISBN.ReplaceAllStringFunc(text, func(number string) string {
		isbn, _ := Check(ISBN, number)
		return cmp.Or(isbn, number)
	})
	text = nextDOI.ReplaceAllString(label.ReplaceAllString(text, "$1:"), " $1")
	for word := range strings.FieldsSeq(text) {
		parts := []string{word}
		if doi, _ := bibjson.FindDOI(word); doi == "" && !bibjson.IsExponential(word) {
			parts = strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(",;|", r) })
		}
		for _, part := range parts {
			part = unwrap(part)
			if part != "" {
				words = append(words, part)
			}
		}
	}
	return words
}

// unwrap takes away punctuation around a word, but no bracket that is a part of a DOI.
func unwrap(word string) string {
	const marks = `"'“”‘’=.,;|`
	word = strings.TrimRight(strings.TrimLeft(word, marks+"([<{"), marks)
	for _, pair := range []string{"()", "[]", "<>", "{}"} {
		if strings.Count(word, pair[1:]) > strings.Count(word, pair[:1]) {
			word = strings.TrimRight(strings.TrimSuffix(word, pair[1:]), marks)
		}
	}
	return word
}

func identify(word string) (bibjson.Identifier, bool) {
	for _, scheme := range []string{ArXiv, ISBN, PMID} {
		if id, err := Check(scheme, word); err == nil {
			return bibjson.Identifier{Type: scheme, ID: id}, true
		}
	}
	if strings.Contains(word, "://") {
		word, _, _ = strings.Cut(word, "?") // a publisher's address
	}
	doi, _ := bibjson.FindDOI(word)
	return bibjson.Identifier{Type: DOI, ID: doi}, doi != ""
}
