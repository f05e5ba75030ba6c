package collections

import (
	"cmp"
	"context"
	neturl "net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// labels names BibJSON's common keys. Any other is shown as it is.
var labels = map[string]lang.Text{
	"title": "Title", "author": "Authors", "editor": "Editors", "type": "Type", "year": "Year", "month": "Month",
	"journal": "Journal", "booktitle": "Book title", "series": "Series", "edition": "Edition", "volume": "Volume", "number": "Issue",
	"pages": "Page numbers", "publisher": "Publisher", "address": "Place of publication", "language": "Language", "abstract": "Abstract",
	"keyword": "Keywords", "subject": "Subjects", "identifier": "Identifiers", "link": "Links", "license": "Licence", "id": "Id in the source",
	"contents": "Table of contents", "contributor": "Contributor", "extent": "Extent", "note": "Remarks",
	"subtitle": "Subtitle", "school": "University", "institution": "Institution", "translator": "Translators",
	"doi": "DOI", "isbn": "ISBN", "issn": "ISSN", "pmid": "PMID", "arxiv": "arXiv id",
}

// LabelOf names a record's key for a person.
func LabelOf(ctx context.Context, key string) string {
	if label, ok := labels[key]; ok {
		return lang.T(ctx, label)
	}
	return key
}

func labelsOf(ctx context.Context, keys []string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = LabelOf(ctx, key)
	}
	return strings.Join(names, ", ")
}

func titleOf(ctx context.Context, record []byte) string {
	return cmp.Or(gjson.GetBytes(record, "title").Str, lang.T(ctx, "Without a title"))
}

func names(people gjson.Result) (list []string) {
	for _, person := range people.Array() {
		list = append(list, person.Get("name").Str)
	}
	return list
}

// byline says who wrote a work, where it appeared and when.
func byline(record []byte) string {
	const namesShown = 5
	get := func(path string) gjson.Result { return gjson.GetBytes(record, path) }
	people := names(get("author"))
	if people == nil {
		people = names(get("editor"))
	}
	if len(people) > namesShown {
		people = append(people[:namesShown], "…")
	}
	return optional.Join(" · ", strings.Join(people, "; "), venue(record), get("year").Str)
}

func venue(record []byte) string {
	places := gjson.GetManyBytes(record, "journal.name", "booktitle", "publisher")
	return cmp.Or(places[0].Str, places[1].Str, places[2].Str)
}

// describe gives one value of a record as text, with its web address if it has one.
func describe(value gjson.Result) (text, address string) {
	if !value.IsObject() {
		return value.String(), ""
	}
	url, scheme, id := value.Get("url").Str, value.Get("type").Str, value.Get("id").Str
	if records.IsWebAddress(url) {
		address = url
	}
	if scheme == "doi" && id != "" {
		address = (&neturl.URL{Scheme: "https", Host: "doi.org", Path: id}).String()
	}
	if scheme != "" && id != "" {
		return strings.ToUpper(scheme) + " " + id, address
	}
	return cmp.Or(value.Get("name").Str, value.Get("anchor").Str, url, scheme, value.Raw), address
}

// searchFor gives the address of a search for a name or a topic, or "" for another key's
// value. It is no facet's address, since a MARC record's facets come from its Argot.
func searchFor(key, text string) string {
	field := map[string]string{"author": "author", "editor": "author", "subject": "subject", "keyword": "subject", "journal": "journal"}[key]
	if field == "" {
		return ""
	}
	return search.Query{Text: field + `:"` + strings.ReplaceAll(text, `"`, " ") + `"`}.Path()
}
