package search

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// An argotRule takes one value of an Argot field.
type argotRule func(d *index.Document, in *jsonwalk.Reader)

// argotRules has every field that is searched, but for the notes and the copies.
var argotRules = map[string]argotRule{
	"title_main":    wordsIn(query.Title),
	"title_sort":    func(d *index.Document, in *jsonwalk.Reader) { d.SortTitle = sortKey(in.Text()) },
	"title_variant": wordsIn(query.OtherTitles), "series_statement": wordsIn(query.Series),
	"this_work": workIn(query.Author, query.OtherTitles), "included_work": workIn(query.Author, query.OtherTitles),
	"series_work": workIn(query.Author, query.Series), "related_work": workIn(query.Text, query.Text),

	"names":                       func(d *index.Document, in *jsonwalk.Reader) { d.Add(query.Author, marcbib.Readable(in.Member("name"))) },
	"statement_of_responsibility": wordsIn(query.Author),

	"subject_headings": wordsIn(query.Subject), "genre_headings": wordsIn(query.Subject),
	"subject_headings_remapped": wordsIn(query.Subject), "subject_chronological": wordsIn(query.Subject),
	"subject_genre":   wordsIn(query.Subject),
	"subject_topical": addSubject, "subject_geographic": addSubject,

	"publisher": wordsIn(query.Publisher),
	"edition":   wordsIn(query.Text), "origin_place_search": wordsIn(query.Text), "publisher_location": wordsIn(query.Text),
	"donor": wordsIn(query.Text), "physical_media": wordsIn(query.Text), "physical_description": wordsIn(query.Text),

	"id": identifierAt("id", ""), "mms_id": identifierAt("id", ""), "barcodes": identifierAt("id", ""),
	"local_id": identifierAt("id", "value"), "misc_id": identifierAt("id", "value"), "upc": identifierAt("id", "value"),
	"isbn": identifierAt("isbn", "number"), "issn": identifierAt("issn", "primary"), "oclc_number": identifierAt("oclc", "value"),

	"language":      func(d *index.Document, in *jsonwalk.Reader) { Language.add(d, in.Text()) },
	"resource_type": func(d *index.Document, in *jsonwalk.Reader) { Format.add(d, in.Text()) },
	"access_type": func(d *index.Document, in *jsonwalk.Reader) {
		if in.Text() == Online {
			Availability.add(d, Online)
		}
	},
	"dewey_classification":       func(d *index.Document, in *jsonwalk.Reader) { CallNumber.add(d, in.Text()) },
	"lcc_callnum_classification": func(d *index.Document, in *jsonwalk.Reader) { CallNumber.add(d, in.Text()) },
}

var addNote = wordsIn(query.Text)

func describeArgot(d *index.Document, document string) {
	var held inventory
	in := jsonwalk.New(document)
	for key := range in.Members {
		rule := argotRules[key]
		if strings.HasPrefix(key, "note_") {
			rule = addNote
		}
		if rule == nil {
			held.read(key, in)
			continue
		}
		for range in.Items {
			rule(d, in)
		}
	}
	held.describe(d)
}

// wordsIn heeds Argot's marks for what is shown and not searched.
func wordsIn(field query.Field) argotRule {
	return func(d *index.Document, in *jsonwalk.Reader) {
		if in.Peek() != '{' {
			d.Add(field, marcbib.Readable(in.Text()))
			return
		}
		var shown, indexed string
		isIndexed := true
		for key := range in.Members {
			switch key {
			case "value":
				shown = in.Text()
			case "indexed_value":
				indexed = in.Text()
			case "indexed":
				isIndexed = in.Text() != "false"
			}
		}
		if isIndexed {
			d.Add(field, marcbib.Readable(cmp.Or(indexed, shown)))
		}
	}
}

// identifierAt takes the identifiers under a key, or for "" the value itself.
func identifierAt(scheme, key string) argotRule {
	add := func(d *index.Document, in *jsonwalk.Reader) {
		for range in.Items {
			d.AddMark(query.Identifier(scheme, in.Text()))
		}
	}
	if key == "" {
		return add
	}
	return func(d *index.Document, in *jsonwalk.Reader) {
		for found := range in.Members {
			if found == key {
				add(d, in)
			}
		}
	}
}

func addSubject(d *index.Document, in *jsonwalk.Reader) {
	subject := marcbib.Readable(in.Text())
	d.Add(query.Subject, subject)
	Subject.add(d, subject)
}

func workIn(author, title query.Field) argotRule {
	return func(d *index.Document, in *jsonwalk.Reader) {
		for key := range in.Members {
			switch key {
			case "author":
				d.Add(author, in.Text())
			case "title":
				addStrings(d, title, in)
			}
		}
	}
}
