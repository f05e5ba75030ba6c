// Package endnotexml reads EndNote's XML export, which Zotero, Mendeley and
// Bookends write too.
package endnotexml

import (
	"cmp"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Parser reads EndNote XML.
var Parser = xmlstream.Schema{Records: []string{"record"}, Inline: []string{"style"}, Build: build}

// Recognize reports whether a file is EndNote XML.
func Recognize(head source.Head) bool {
	return xmlstream.Contains(head, "ref-type", "rec-number") ||
		xmlstream.Contains(head, "records") && xmlstream.Contains(head, "titles")
}

var rules = xmlstream.Rules{
	{"rec-number", "id"},
	{"titles/title", "title"},
	{"titles/secondary-title", "container"},
	{"titles/tertiary-title", "series"},
	{"titles/short-title", "shorttitle"},
	{"titles/translated-title", "translated_title"},
	{"periodical/full-title", "container"},
	{"periodical/abbr-1", "journal_abbreviation"},
	{"contributors/authors/author", "author"},
	{"contributors/secondary-authors/author", "editor"},
	{"contributors/tertiary-authors/author", "series_editor"},
	{"contributors/subsidiary-authors/author", "translator"},
	{"auth-address", "affiliation"},
	{"dates/year", "year"},
	{"dates/pub-dates/date", "date"},
	{"work-type", "work_type"},
	{"volume", "volume"},
	{"number", "number"},
	{"issue", "number"},
	{"pages", "pages"},
	{"edition", "edition"},
	{"publisher", "publisher"},
	{"pub-location", "address"},
	{"language", "language"},
	{"abstract", "abstract"},
	{"notes", "note"},
	{"keywords/keyword", "keyword"},
	{"electronic-resource-num", "doi"},
	{"isbn", "standard_number"},
	{"accession-num", "accession_number"},
	{"call-num", "call_number"},
	{"urls/related-urls/url", "url"},
	{"urls/web-urls/url", "url"},
	{"urls/pdf-urls/url", "file"},
}

// typeNames serves files that give only the number of a reference type.
var typeNames = map[string]string{
	"5": "Book Section", "6": "Book", "10": "Conference Proceedings", "12": "Web Page", "17": "Journal Article",
	"19": "Magazine Article", "23": "Newspaper Article", "25": "Patent", "27": "Report", "28": "Edited Book",
	"32": "Thesis", "34": "Unpublished Work", "47": "Conference Paper",
}

func build(record *xmlstream.Element, b *bibjson.Builder) {
	refType := record.First("ref-type")
	number := refType.Take()
	b.Add("type", cmp.Or(refType.Attr("name"), typeNames[number], number))
	// It names a folder on its owner's computer, so it gets a key that is private.
	b.Add("library_path", record.First("database").TakeAttr("path"))
	record.Apply(rules, b)
	record.First("titles").KeepRest(b)
	record.KeepRest(b)
}
