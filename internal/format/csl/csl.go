// Package csl reads CSL-JSON, from citeproc, Zotero, pandoc and Crossref.
package csl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/jsonstream"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Parser reads CSL-JSON.
var Parser = jsonstream.Schema{Build: build}

// Recognize reports whether a file is CSL-JSON, which shares many keys with BibJSON.
func Recognize(head source.Head) bool {
	return slices.ContainsFunc(jsonstream.Sample(head), func(item gjson.Result) bool {
		has := func(path string) bool { return item.Get(path).Exists() }
		typ := item.Get("type").Str
		return !slices.ContainsFunc([]string{"year", "journal", "identifier", "link", "source_type"}, has) &&
			slices.ContainsFunc([]string{"issued", "DOI", "URL", "ISBN", "page", "publisher-place", "editor.0.family"}, has) ||
			slices.ContainsFunc([]string{"container-title", "issued.date-parts", "author.0.family", "author.0.literal"}, has) ||
			strings.HasPrefix(typ, "article-") || typ == "paper-conference" || typ == "chapter" || typ == "webpage"
	})
}

// keys gives the meaning of each variable that is text, or a list of texts.
var keys = map[string]string{
	"id": "id", "type": "type", "title": "title", "title-short": "shorttitle", "shortTitle": "shorttitle",
	"container-title": "container", "collection-title": "series", "container-title-short": "journal_abbreviation",
	"short-container-title": "journal_abbreviation", "journalAbbreviation": "journal_abbreviation",
	"volume": "volume", "issue": "number", "number": "number", "page": "pages", "page-first": "first_page",
	"edition": "edition", "publisher": "publisher", "publisher-place": "address", "language": "language",
	"abstract": "abstract", "note": "note", "keyword": "keywords", "categories": "subject", "subject": "subject",
	"DOI": "doi", "PMID": "pmid", "PMCID": "pmcid", "ISBN": "isbn", "ISSN": "issn", "URL": "url", "genre": "work_type",
	"date": "date",
}

func build(item gjson.Result) (bibjson.Record, error) {
	var b bibjson.Builder
	var rest bibjson.Fields
	b.Add("number", item.Get("issue").String()) // before "number", wherever it stands
	for name, value := range item.ForEach {
		switch key := keys[name.Str]; {
		case name.Str == "author":
			b.Author = appendPeople(&b, b.Author, value)
		case name.Str == "editor":
			b.Editor = appendPeople(&b, b.Editor, value)
		case name.Str == "issued":
			if issued := date(value); bibjson.FindYear(issued) == "" {
				b.Add("year", issued) // "in press", or the year 888
			} else {
				b.Add("date", issued)
			}
		case name.Str == "accessed":
			b.Add("urldate", date(value))
		case name.Str == "custom" && len(value.Map()) == 1 && value.Get("identifiers").Str != "":
			b.Add("identifiers", value.Get("identifiers").Str)
		case key != "":
			for _, text := range value.Array() {
				if text.Type == gjson.JSON {
					rest.AddJSON(key, text)
				} else {
					b.Add(key, text.String())
				}
			}
		case value.Raw != "[]" && value.Raw != "{}":
			rest.AddJSON(bibjson.Key(name.Str), value)
		}
	}
	for _, field := range rest {
		b.Keep(field)
	}
	return b.Finish()
}

func appendPeople(b *bibjson.Builder, people []bibjson.Person, names gjson.Result) []bibjson.Person {
	for _, name := range names.Array() {
		if !name.IsObject() {
			if b.Admit(name.String()) {
				people = append(people, bibjson.ParseNames(name.String())...)
			}
			continue
		}
		parts := make(map[string]string)
		var rest bibjson.Fields
		for key, value := range name.ForEach {
			switch key.Str {
			case "family", "given", "suffix", "dropping-particle", "non-dropping-particle", "literal", "name":
				parts[key.Str] = value.String()
			default:
				if value.Raw != "[]" {
					rest.AddJSON(bibjson.Key(key.Str), value)
				}
			}
		}
		family := parts["dropping-particle"] + " " + parts["non-dropping-particle"] + " " + parts["family"]
		person := bibjson.NewPerson(family, parts["given"], parts["suffix"])
		person.Name = cmp.Or(bibjson.Clean(cmp.Or(parts["literal"], parts["name"])), person.Name)
		person.Fields = append(person.Fields, rest.Avoiding("name", "firstname", "lastname")...)
		if person.Name != "" {
			people = append(people, person)
		}
	}
	return people
}

// date spells a CSL date as ISO 8601 does, a range with a slash.
func date(value gjson.Result) string {
	if !value.IsObject() {
		return value.String()
	}
	var ends []string
	for _, end := range value.Get("date-parts").Array() {
		var parts []string
		for _, part := range end.Array() {
			if text := part.String(); len(parts) > 0 && len(text) == 1 {
				parts = append(parts, "0"+text)
			} else if text != "" {
				parts = append(parts, text)
			}
		}
		ends = append(ends, strings.Join(parts, "-"))
	}
	text := cmp.Or(strings.Join(ends, "/"), value.Get("raw").String(), value.Get("literal").String())
	if season := value.Get("season"); season.Exists() {
		seasons := map[string]string{"1": "Spring", "2": "Summer", "3": "Autumn", "4": "Winter"}
		text += " " + cmp.Or(seasons[season.String()], season.String())
	}
	if value.Get("circa").Bool() {
		text = "c. " + text
	}
	return text
}
