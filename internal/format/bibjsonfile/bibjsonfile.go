// Package bibjsonfile reads files of BibJSON, as BibServer, its plugins and
// this program write them.
package bibjsonfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/jsonstream"
	"github.com/shelfwire/shelfwire/internal/format/source"
)

// Parser reads BibJSON.
var Parser = jsonstream.Schema{Build: build}

// Recognize reports whether a file is BibJSON.
func Recognize(head source.Head) bool {
	if strings.HasPrefix(head.Text, "{") && gjson.Get(head.Text, "records").IsArray() {
		return true
	}
	return slices.ContainsFunc(jsonstream.Sample(head), func(record gjson.Result) bool {
		for key := range record.ForEach {
			if slices.Contains([]string{"title", "identifier", "journal", "doi", "citekey", "year"}, strings.ToLower(key.Str)) {
				return true
			}
		}
		return false
	})
}

// spellings gives the conventional key for those that files use in its place.
var spellings = map[string]string{
	"authors": "author", "editors": "editor", "keywords": "keyword", "subjects": "subject", "identifiers": "identifier",
	"links": "link", "url": "link", "licence": "license", "citekey": "id", "cid": "id", "bibtype": "type", "issue": "number",
}

var conventionalKeys = strings.Fields(`id type title author editor year month journal booktitle series edition volume
	number pages publisher address language abstract keyword subject identifier link license doi isbn issn pmid date`)

func build(object gjson.Result) (bibjson.Record, error) {
	var b bibjson.Builder
	var loose bibjson.Fields // what only the Builder can read
	present := make(map[string]bool)
	for name := range object.ForEach {
		present[name.Str] = true
	}
	for name, value := range object.ForEach {
		key := name.Str
		if lower := strings.ToLower(strings.TrimSpace(key)); spellings[lower] != "" && !present[spellings[lower]] {
			key = spellings[lower]
		} else if slices.Contains(conventionalKeys, lower) {
			key = lower
		}
		switch {
		case value.Type == gjson.String && (key == "author" || key == "editor" || key == "keyword"):
			loose.Add(key+"s", value.Str)
		case (value.Type == gjson.String || value.Type == gjson.Number) && (key == "doi" || key == "isbn" || key == "issn" || key == "pmid"):
			loose.Add(key, value.String())
		default:
			b.Decode(key, value)
		}
	}
	for _, field := range loose {
		b.Add(field.Key, field.Value)
	}
	if err := b.Err(); err != nil {
		return bibjson.Record{}, err
	}
	record := b.Record
	record.Pages = bibjson.PageRange(record.Pages)
	record.Year = cmp.Or(record.Year, bibjson.FindYear(cmp.Or(record.Fields.Get("date"), record.Fields.Get("dateIssued"))))
	return record, nil
}
