// Package wos reads the plain-text export of Web of Science.
package wos

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/tagged"
)

// Parser reads Web of Science text.
var Parser = &tagged.Dialect{
	Cut:       cut,
	Start:     []string{"PT"},
	Title:     []string{"TI"},
	End:       "ER",
	FileStart: []string{"FN", "VR"},
	FileEnd:   "EF",
	Build:     Build,
}

// Recognize reports whether a file is Web of Science text.
func Recognize(head source.Head) bool {
	return Parser.Has(head, "PT") && (strings.HasPrefix(head.Text, "FN ") || Parser.Has(head, "TI"))
}

// keys gives the meaning of each tag. Any other tag is its own key.
var keys = map[string]string{
	"TI": "title", "SO": "container", "JI": "journal_abbreviation", "SE": "series",
	"BE": "editor", "ED": "editor", "BA": "book_author",
	"PY": "year", "PD": "date", "VL": "volume", "IS": "number", "BP": "first_page", "EP": "last_page",
	"AR": "article_number", "PG": "page_count", "PU": "publisher", "PI": "address", "LA": "language",
	"AB": "abstract", "DE": "keywords", "ID": "keywords", "WC": "subjects", "SC": "research_areas",
	"DI": "doi", "PM": "pmid", "SN": "issn", "EI": "issn", "BN": "isbn",
	"C1": "affiliation", "RP": "correspondence", "EM": "email", "FU": "funding", "FX": "funding_text",
	"CR": "reference", "NR": "reference_count", "TC": "times_cited",
	"CT": "conference", "CY": "conference_date", "CL": "conference_location",
}

// publicationTypes serve where the document type says too little: a chapter's
// is "Article; Book Chapter".
var publicationTypes = map[string]string{"J": "article", "C": "inproceedings", "P": "patent"}

func cut(line string) (tag, value string, ok bool) {
	if len(line) < 2 || len(line) > 2 && line[2] != ' ' {
		return "", "", false
	}
	isUpper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	return line[:2], line[2:], isUpper(line[0]) && (isUpper(line[1]) || '0' <= line[1] && line[1] <= '9')
}

// Build adds a record to b. The tab-delimited export has the same tags.
func Build(e tagged.Record, b *bibjson.Builder) {
	b.Type = publicationTypes[e.Get("PT")]
	if strings.Contains(e.Get("DT"), "Book Chapter") {
		b.Type = "incollection"
	}
	b.Add("type", e.Get("DT"))
	addAuthors(b, names(e.Get("AF")), names(e.Get("AU")))
	for _, field := range e {
		key := cmp.Or(keys[field.Tag], strings.ToLower(field.Tag))
		switch field.Tag {
		case "AU", "AF", "DT":
		case "UT":
			b.Add("id", field.Value)
			b.AddIdentifier("wos", field.Value)
		case "CA", "GP":
			for _, name := range names(field.Value) {
				b.Author = append(b.Author, bibjson.Person{Name: bibjson.Clean(name)})
			}
		case "BE", "ED", "BA":
			for _, name := range names(field.Value) {
				b.Add(key, name)
			}
		case "CR", "C1":
			tagged.AddLines(b, key, field.Value)
		case "DE", "ID", "WC":
			// The semicolon keeps a lone term from being split at its commas.
			b.Add(key, tagged.Unwrap(field.Value)+";")
		default:
			b.Add(key, tagged.Unwrap(field.Value))
		}
	}
}

func names(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == '\n' || r == ';' })
}

func addAuthors(b *bibjson.Builder, full, short []string) {
	if len(full) == 0 {
		full, short = short, nil
	}
	for _, name := range full {
		b.Add("author", name)
	}
	for i, name := range short {
		if len(short) == len(b.Author) {
			b.Author[i].AddAlternate(name)
		} else {
			b.Add("au", name)
		}
	}
}
