package csl

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "a chapter",
		Input: `[{"id": 3, "type": "chapter", "title": "On <i>Species</i> &amp; more", "container-title": "A Book",
"author": [{"family": "Gogh", "non-dropping-particle": "van", "given": "Vincent", "ORCID": "x"}, {"literal": "A Society"}],
"issued": {"date-parts": [["1888", 2, 3]]}, "page": "1–9", "volume": 2, "DOI": "10.5555/a", "archive-place": "Arles",
"original-date": {"date-parts": [[1880]]}}]`,
		Want: []string{
			`{"id": "3", "type": "incollection", "title": "On Species & more", "booktitle": "A Book", "year": "1888", "date": "1888-02-03",
"author": [{"name": "van Gogh, Vincent", "orcid": "x"}, "A Society"], "pages": "1-9", "volume": "2",
"identifier": [{"id": "10.5555/a"}], "archive_place": "Arles", "original_date": {"date-parts": [[1880]]}}`,
		},
	},
	{
		Name:  "an answer from Crossref",
		Input: `{"status": "ok", "message": {"items": [{"title": ["A"], "container-title": ["J"], "ISSN": ["0028-0836"], "issued": {"date-parts": [[null]]}}]}}`,
		Want:  []string{`{"title": "A", "year": null, "journal": {"name": "J", "identifier": [{"id": "0028-0836"}]}}`},
	},
	{
		Name: "an item a line",
		Input: `{"title": "A", "issued": {"raw": "Spring 1900"}}
{"title": "B", "issued": {"date-parts": [[1900], [1902]]}}`,
		Want: []string{
			`{"year": "1900", "date": "Spring 1900"}`,
			`{"year": "1900", "date": "1900/1902"}`,
		},
	},
}
