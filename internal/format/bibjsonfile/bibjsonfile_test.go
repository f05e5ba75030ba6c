package bibjsonfile

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "a collection",
		Input: `{"metadata": {"records": 1}, "records": [{"type": "article", "title": "A", "_id": "x", "extra": {"a": [1, null]},
"author": [{"name": "Darwin, Charles", "id": "cd", "alternate": ["CD"]}], "journal": {"name": "J", "volume": "3"},
"identifier": [{"type": "DOI", "id": "10.5555/a", "url": "u"}]}]}`,
		Want: []string{
			`{"type": "article", "title": "A", "_id": "x", "extra": {"a": [1, null]}, "journal": {"name": "J", "volume": "3"},
"author": [{"name": "Darwin, Charles", "id": "cd", "alternate": ["CD"]}], "identifier": [{"type": "doi", "id": "10.5555/a", "url": "u"}]}`,
		},
	},
	{
		Name: "looser shapes",
		Input: `[{"citekey": "k", "Title": "Se\u0301rie", "author": ["Darwin, Charles"], "editor": "Lyell, C. and Hooker, J.", "year": 1859,
"journal": "J", "keywords": "a; b", "links": [{"url": "u"}], "doi": "10.5555/a", "pages": "1 to 9", "volume": {"odd": true}}]`,
		Want: []string{
			`{"id": "k", "title": "Série", "author": [{"lastname": "Darwin"}], "editor": ["Lyell, C.", "Hooker, J."], "year": "1859", "journal": "J",
"keyword": ["a", "b"], "link": [{"url": "u"}], "identifier": [{"id": "10.5555/a"}], "pages": "1-9", "other_volume": {"odd": true}}`,
		},
	},
	{
		Name:  "bad records cost only themselves",
		Input: `[1, {}, {"title": "C"}]`,
		Want: []string{
			`skip: record 1: the record is not a JSON object`,
			`skip: record 2: the record has no fields`,
			`{"title": "C"}`,
		},
	},
	{
		Name: "not JSON",
		Input: `[{"title": "A"},
{title: "B"}]`,
		Want: []string{
			`{"title": "A"}`,
			`stop: line 2, record 2: the JSON is not valid`,
		},
	},
	{
		Name: "cut off within a record",
		Input: `{"records": [{"title": "A"},
{"title": "B`,
		Want: []string{
			`{"title": "A"}`,
			`cut: line 2, record 2`,
		},
	},
	{
		Name:  "cut off between records",
		Input: `{"records": [{"title": "A"}`,
		Want: []string{
			`{"title": "A"}`,
			`cut: line 1`,
		},
	},
	{
		Name:  "too deep",
		Input: `[{"a": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "}]",
		Want:  []string{`limit: nesting`},
	},
	{
		Name:  "far too deep",
		Input: strings.Repeat("[", 100_000),
		Want:  []string{`limit: nesting`},
	},
	{
		Name:  "too large",
		Input: `[{"title": "` + strings.Repeat("x", 2*source.MaxRecordSize),
		Want:  []string{`limit: one record`},
	},
}
