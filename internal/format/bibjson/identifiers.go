package bibjson

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// repeatWindow is how far back a repeated identifier or link is looked for,
// which keeps a record with thousands of them from taking quadratic time.
const repeatWindow = 32

func recent[T any](items []T) []T { return items[max(0, len(items)-repeatWindow):] }

func (b *Builder) identify(scheme, id string) {
	same := func(other Identifier) bool { return other.Type == scheme && strings.EqualFold(other.ID, id) }
	if id != "" && !slices.ContainsFunc(recent(b.Identifier), same) {
		b.Identifier = append(b.Identifier, Identifier{Type: scheme, ID: id})
	}
}

// FindDOI returns the first DOI in text, or "". It reports whether the text
// says nothing else, a label or a resolver's address aside.
func FindDOI(text string) (doi string, alone bool) {
	for at := 0; ; {
		i := strings.Index(text[at:], "10.")
		if i < 0 {
			return "", false
		}
		before, rest := text[:at+i], text[at+i:]
		at += i + len("10.")
		suffix := strings.TrimLeft(text[at:], "0123456789")
		if len(text[at:])-len(suffix) < 4 || len(suffix) < 2 || !strings.ContainsAny(suffix[:1], "/%.") {
			continue
		}
		end := strings.IndexFunc(rest, unicode.IsSpace)
		if end < 0 {
			end = len(rest)
		}
		if tag := strings.Index(rest[:end], "<br"); tag >= 0 { // some notes list the DOIs that a work cites
			end = tag
		}
		doi = strings.TrimRight(rest[:end], ".,;")
		if unescaped, err := url.PathUnescape(doi); err == nil && strings.Contains(before, "/") {
			doi = unescaped
		}
		if _, name, _ := strings.Cut(doi, "/"); name == "" {
			return "", false
		}
		label := Fold(before)
		return doi, end == len(rest) && (label == "" || label == "doi" || isResolver(before))
	}
}

// isResolver reports whether an address is such as "https://dx.doi.org/" or "doi.acm.org/".
func isResolver(address string) bool {
	return strings.Contains(address, "doi.") && strings.HasSuffix(address, ".org/") && !strings.Contains(address, " ")
}

func (b *Builder) addDOI(text string) {
	doi, alone := FindDOI(text)
	b.identify("doi", doi)
	if !alone {
		b.Fields.Add("other_doi", text)
	}
}

func (b *Builder) addPMCID(id string) {
	if isDigits(id) {
		id = "PMC" + id
	}
	b.identify("pmcid", id)
}

// addStandardNumbers reads lists such as "1467-5463 (Print); 14774054". Words
// after a number become its note.
func (b *Builder) addStandardNumbers(key, list string) {
	if IsExponential(list) {
		b.Fields.Add("other_"+key, list) // its comma is no separator
		return
	}
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == ',' || r == '\n' }) {
		item = strings.TrimSpace(item)
		if scheme, number := standardNumber(item); scheme != "" {
			b.identify(scheme, number)
			continue
		}
		known, found := len(b.Identifier), false
		var notes []string
		for word := range strings.FieldsFuncSeq(item, func(r rune) bool { return strings.ContainsRune(" ()[]'", r) }) {
			if scheme, number := standardNumber(word); scheme != "" {
				b.identify(scheme, number)
				found = true
			} else if word != "ISSN" && word != "ISBN" {
				notes = append(notes, word)
			}
		}
		switch {
		case len(b.Identifier) > known:
			b.Identifier[len(b.Identifier)-1].Fields.Add("note", strings.Join(notes, " "))
		case !found:
			b.Fields.Add("other_"+key, item)
		}
	}
}

var exponential = regexp.MustCompile(`^\d(?:[.,]\d{1,15})?[Ee]\+\d{1,2}$`)

// IsExponential reports whether a text is a long number as a spreadsheet shortens it: 9.78031E+12.
func IsExponential(text string) bool {
	return strings.Contains(text, "+") && exponential.MatchString(text)
}

// standardNumber tells an ISSN from an ISBN by its length. Check digits are not
// tested: a misprinted number is still the one that the book bears.
func standardNumber(text string) (scheme, number string) {
	text = strings.TrimLeft(text, "EISBN-: ")
	digits := make([]byte, 0, 16)
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c):
			digits = append(digits, c)
		case (c == 'X' || c == 'x') && i == len(text)-1:
			digits = append(digits, 'X')
		case c != '-' && c != ' ':
			return "", ""
		}
	}
	switch len(digits) {
	case 8:
		return "issn", string(digits[:4]) + "-" + string(digits[4:])
	case 10, 13:
		return "isbn", string(digits)
	}
	return "", ""
}

func isURL(text string) bool {
	return strings.Contains(text, "://") || strings.HasPrefix(text, "www.") || strings.HasPrefix(text, "//")
}

// addURLs takes several addresses if that is all the text holds.
func (b *Builder) addURLs(text string) {
	urls := []string{oneLine(text)}
	if strings.Contains(urls[0], " ") {
		words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == ";" })
		if !slices.ContainsFunc(words, func(word string) bool { return !isURL(word) }) {
			urls = words
		}
	}
	for _, address := range urls {
		address = strings.TrimRight(address, ";,")
		if address != "" && !slices.ContainsFunc(recent(b.Link), func(l Link) bool { return l.URL == address }) {
			b.Link = append(b.Link, Link{URL: address})
		}
	}
}

// finishIdentifiers finds a DOI that is only given as a link, and hands ISSNs
// to the journal.
func (b *Builder) finishIdentifiers() {
	if b.IdentifierOf("doi") == "" {
		for _, link := range b.Link {
			if doi, alone := FindDOI(link.URL); alone {
				b.identify("doi", doi)
				break
			}
		}
	}
	if b.Journal.Name != "" {
		b.Identifier = slices.DeleteFunc(b.Identifier, func(id Identifier) bool {
			if id.Type == "issn" {
				b.Journal.Identifier = append(b.Journal.Identifier, id)
			}
			return id.Type == "issn"
		})
	}
	// The order of a source's fields should not show in the record.
	slices.SortStableFunc(b.Identifier, func(x, y Identifier) int { return strings.Compare(x.Type, y.Type) })
}
