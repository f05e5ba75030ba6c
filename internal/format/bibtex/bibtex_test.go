package bibtex

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser{}, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser{}, cases) }

var cases = []formatstest.Case{
	{
		Name: "an article",
		Input: `@Article{darwin1858,
  Author = {Darwin, Charles and Alfred Russel Wallace},
  Title = {On the Tendency of {S}pecies to form
           Varieties},
  Journal = "Journal of the Proceedings of the Linnean Society",
  year = 1858, month = aug, volume = {3}, pages = {45--62},
  doi = {https://doi.org/10.5555/a\_1}, url = {https://example.org/~a/b--c?x=1\&y=2},
  keywords = {selection, varieties}, shelf mark = {B 12},
}`,
		Want: []string{
			`{"id": "darwin1858", "type": "article", "title": "On the Tendency of Species to form Varieties",
"author": ["Darwin, Charles", "Wallace, Alfred Russel"], "year": "1858", "month": "August", "volume": "3",
"journal": "Journal of the Proceedings of the Linnean Society", "pages": "45-62", "shelf_mark": "B 12",
"identifier": [{"type": "doi", "id": "10.5555/a_1"}], "link": [{"url": "https://example.org/~a/b--c?x=1&y=2"}],
"keyword": ["selection", "varieties"]}`,
		},
	},
	{
		Name:  "what an export needs is kept",
		Input: `@thesis{k, title = {{DNA} at $\frac{1}{2}$}, author = {{Royal Society} and others}, type = {Essay}, location = {Oslo}, note = {plain}}`,
		Want: []string{
			`{"type": "thesis", "title": "DNA at $\\frac{1}{2}$", "author": ["Royal Society"], "address": "Oslo", "work_type": "Essay",
"bibtex": {"title": "{DNA} at $\\frac{1}{2}$", "author": "{Royal Society} and others", "type": "Essay", "location": "Oslo", "note": null}}`,
		},
	},
	{
		Name: "a stray closing brace",
		Input: "@article{a,\n keywords = {mud}, tides},\n title = {A}\n}\n@article{b, keywords = {mud } tides}, title = {B}, year = 2019}\n" +
			"@article{c,\n note = {x}},\n title = {C},\n}\n@article{d, title = \"D } d\", year = 2019}\n@article{e, title = {E}}}\n@article{f,\n title = {F},\n note = {x } y}\n}",
		Want: []string{
			`{"title": "A", "keyword": ["mud", "tides"]}`, `{"title": "B", "year": "2019"}`, `{"title": "C", "note": "x"}`,
			`{"title": "D d", "year": "2019"}`, `{"title": "E"}`, `{"title": "F", "note": "x y"}`,
		},
	},
	{
		Name:  "a command means what it did where the entry stands",
		Input: `@book{a, title = {\sea}} @preamble{"\def\sea{North}"} @book{b, title = {\sea}} @preamble{"\def\sea{Baltic}"} @book{c, title = {\sea}}`,
		Want:  []string{`{"title": "\\sea"}`, `{"title": "North"}`, `{"title": "Baltic"}`},
	},
	{
		Name:  "a stray closing brace, and none to end the entry",
		Input: "@article{a, keywords = {mud}}, title = {A}\n@article{b, title = {B}}",
		Want:  []string{"skip: one closing brace too many", `{"title": "B"}`},
	},
	{
		Name: "names",
		Input: `@book{k, author = {Ludwig van Beethoven AND de la Mare, Walter and Holmes, Jr., Oliver Wendell and
  {Chapman and Hall} and Anton\'\i n Dvo\v r\'ak and \'Emile Zola and Darwin CR and Ann LEE and J.~S. Mill and
  family=Gogh, given=Vincent, prefix=van}, editor = {C. Lyell, J. Hooker, T. Huxley}}`,
		Want: []string{
			`{"author": [{"lastname": "van Beethoven", "firstname": "Ludwig"}, "de la Mare, Walter",
{"name": "Holmes, Oliver Wendell, Jr.", "suffix": "Jr."}, {"name": "Chapman and Hall", "lastname": null},
"Dvořák, Antonín", "Zola, Émile", "Darwin, CR", "LEE, Ann", "Mill, J. S.", "van Gogh, Vincent"],
"editor": ["Lyell, C.", "Hooker, J.", "Huxley, T."]}`,
		},
	},
	{
		Name: "strings, preambles and comments",
		Input: `Write to desk@example.org
% @book{hidden, title = {Hidden}}
@comment{ @book{hidden, title = {Hidden}} }
@STRING(JM = "John Murray")
@preamble{"\newcommand{\origin}[1]{Origin of #1}"}
@book(k,
  % a remark, with = signs
  title = {\origin{Species}}, publisher = jm # ", " # {London}, series = undefined
)`,
		Want: []string{`{"title": "Origin of Species", "publisher": "John Murray, London", "series": "undefined"}`},
	},
	{
		Name: "odd keys",
		Input: `@misc{Van Gogh,V1888, title = {A}}
@misc{
  title = {B}}
@misc{https://example.org/?id=3,
  title = {C}}
@misc{M{\"u}ller, title = {D}}`,
		Want: []string{
			`{"id": "Van Gogh,V1888", "title": "A"}`,
			`{"id": null, "title": "B"}`,
			`{"id": "https://example.org/?id=3", "title": "C"}`,
			`{"title": "D"}`,
		},
	},
	{
		Name: "slips that leave no doubt",
		Input: `@misc{a, title = {No comma} year = 1900,, author = "M\"uller, Max", note = {a lone \{ brace}}
@misc{b, title = {No closing brace},
@misc{c, title = {Twice}, title = {Again}, date = {1859-11-24}}`,
		Want: []string{
			`{"title": "No comma", "year": "1900", "author": ["Müller, Max"], "note": "a lone { brace"}`,
			`{"title": "No closing brace"}`,
			`{"title": "Twice", "other_title": "Again", "year": "1859", "date": "1859-11-24"}`,
		},
	},
	{
		Name: "an entry quoted in a value",
		Input: `@misc{a, note = {Cite as
@book{b, title = {B}}
}, title = {A}}`,
		Want: []string{`{"id": "a", "title": "A"}`},
	},
	{
		Name: "keywords a line each",
		Input: `@misc{a, keywords = {Aged, 80 and over
Birds
Finches}}`,
		Want: []string{`{"keyword": ["Aged, 80 and over", "Birds", "Finches"]}`},
	},
	{
		Name: "parents on either side",
		Input: `@proceedings{early, title = {Early Papers}, year = 1900, doi = {10.5555/early}}
@inproceedings{a, title = {A}, crossref = {EARLY}}
@incollection{b, title = {B}, date = {1911}, crossref = {late}, xdata = {press}}
@book{late, title = {Late Papers}, year = 1910, editor = {Lyell, Charles}, crossref = {b}}
@xdata{press, publisher = {John Murray}}
@misc{c, title = {C}, crossref = {missing}}`,
		Want: []string{
			`{"id": "early"}`,
			`{"title": "A", "booktitle": "Early Papers", "year": "1900", "identifier": null}`,
			`{"title": "B", "booktitle": "Late Papers", "year": "1911", "editor": ["Lyell, Charles"], "publisher": "John Murray"}`,
			`{"id": "late", "year": "1910"}`,
			`{"id": "c", "crossref": "missing"}`,
		},
	},
	{
		Name:  "a parent beyond what is held in memory",
		Input: "@inbook{a, crossref = {z}}\n" + strings.Repeat("@comment{"+strings.Repeat("x", 1000)+"}\n", 6000) + "@book{z, title = {Z}}",
		Want: []string{
			`{"id": "a", "title": "Z"}`,
			`{"id": "z"}`,
		},
	},
	{
		Name: "a bad entry costs only itself",
		Input: `@misc{a, title = {{{Open, year = 1900}
@misc{b, title = {B}}
@misc{c, title = {Early}}, year = 1900}
@misc{d, title {No sign}}
@misc{e, title = {E}}`,
		Want: []string{
			`skip: line 1, record 1: malformed entry a: field title: a brace`,
			`{"id": "b"}`,
			`{"title": "Early", "year": "1900"}`,
			`skip: line 4, record 4: malformed entry d: "=" should follow`,
			`{"id": "e"}`,
		},
	},
	{
		Name: "cut off",
		Input: `@misc{a, title = {A}}
@misc{b,
 title = {B`,
		Want: []string{
			`{"id": "a"}`,
			`cut: line 2, record 2`,
		},
	},
	{
		Name:  "too deep",
		Input: "@misc{a, title = " + strings.Repeat("{", 1000),
		Want:  []string{`limit: nesting`},
	},
	{
		Name:  "too large",
		Input: "@misc{a, title = {" + strings.Repeat("x", source.MaxRecordSize) + "}}",
		Want:  []string{`limit: one record`},
	},
	{
		Name:  "strings that double",
		Input: "@string{a = {x}}" + strings.Repeat("@string{a = a # a}", 100),
		Want:  []string{`limit: @string`},
	},
}

func TestAnEntryWithoutFieldsKeepsItsComma(t *testing.T) {
	if got := string(new(Writer).Append(nil, &bibjson.Record{ID: "a", Type: "book"})); got != "@book{a,\n}\n\n" {
		t.Errorf("got %q", got)
	}
}
