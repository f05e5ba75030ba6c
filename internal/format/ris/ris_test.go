package ris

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
		Name:  "a thesis's degree, wherever it stands",
		Input: "TY  - THES\nM3  - Masterarbeit\nER  - \nTY  - THES\nVL  - MSc\nER  - \nTY  - THES\nN1  - Thesis (B.A.)--Fen\nER  - \nTY  - THES\nN1  - On old masters\nER  - \n",
		Want:  []string{`{"type": "mastersthesis"}`, `{"type": "mastersthesis"}`, `{"type": "thesis"}`, `{"type": "phdthesis"}`},
	},
	{
		Name:  "a colour code's semicolon parts nothing",
		Input: "TY  - BOOK\nAU  - \x1b[1;31mHolt, M\x1b[0m\nER  - \n",
		Want:  []string{`{"author": ["Holt, M"]}`},
	},
	{
		Name: "an article",
		Input: `TY  - JOUR
ID  - 7
AU  - Darwin, Charles
AU  - Linnean Society,
TI  - On the Tendency of Species
      to form Varieties
T2  - Journal of the Linnean Society
JO  - J. Linn. Soc.
PY  - 1858///
DA  - Aug 20
SP  - 45
EP  - 62
SN  - 19459475 (Print)
KW  - selection
varieties
AB  - First.
UK - based, second.
L3  - doi:10.5555/a
ZZ  - kept
ER  - `,
		Want: []string{
			`{"id": "7", "type": "article", "source_type": "JOUR", "title": "On the Tendency of Species to form Varieties",
"author": ["Darwin, Charles", "Linnean Society"], "year": "1858", "date": "1858-08-20", "pages": "45-62",
"journal": {"name": "Journal of the Linnean Society", "shortcode": "J. Linn. Soc.", "identifier": [{"id": "1945-9475", "note": "Print"}]},
"keyword": ["selection", "varieties"], "abstract": "First.\nUK - based, second.", "identifier": [{"id": "10.5555/a"}], "zz": "kept"}`,
		},
	},
	{
		Name: "the type decides what contains a work",
		Input: `TY  - CHAP
T2  - A Book
SN  - 0-19-852663-6
ER  -
TY  - BOOK
BT  - A Book
T2  - A Series
ER  -
`,
		Want: []string{
			`{"type": "incollection", "booktitle": "A Book", "identifier": [{"type": "isbn", "id": "0198526636"}]}`,
			`{"type": "book", "title": "A Book", "series": "A Series"}`,
		},
	},
	{
		Name: "text between records",
		Input: `1.
TY  - JOUR
TI  - A
ER  -

Link: x
C1  - Database: Sample

2.
TY  - JOUR
TI  - B
ER  -
NL  - trailer
`,
		Want: []string{
			`{"title": "A"}`,
			`{"title": "B", "c1": null}`,
		},
	},
	{
		Name:  "other spacing, case and dashes",
		Input: "\uFEFFTY - JOUR\r  TI  -A\rpy  - 1900\rAU\u00a0\u00a0– Lyell, C.\rER\r\uFEFFTY  - JOUR\r\r\nTI  - B\r\r\nER  -",
		Want: []string{
			`{"title": "A", "year": "1900", "author": ["Lyell, C."]}`,
			`{"title": "B"}`,
		},
	},
	{
		Name: "the type is late or missing",
		Input: `TI  - A
TY  - BOOK
ER  -
TI  - B
ER  -
`,
		Want: []string{
			`{"title": "A", "type": "book"}`,
			`{"title": "B", "type": "misc"}`,
		},
	},
	{
		Name: "a file that never writes ER",
		Input: `TY  - JOUR
TI  - A

TY  - JOUR
TI  - B
`,
		Want: []string{
			`{"title": "A"}`,
			`{"title": "B"}`,
		},
	},
	{
		Name:  "files joined without a newline, and lists on one line",
		Input: "TY  - JOUR\nAU  - Gray, A.; Lyell, C.\nKW  - a; b\nER  - \uFEFFTY  - BOOK\nTI  - B\nER  - ",
		Want:  []string{`{"author": ["Gray, A.", "Lyell, C."], "keyword": ["a", "b"]}`, `{"type": "book", "title": "B"}`},
	},
	{
		Name: "an empty record",
		Input: `TY  - JOUR
ER  -
TY  - JOUR
TI  - B
ER  -
`,
		Want: []string{
			`skip: line 1, record 1: the record has no fields`,
			`{"title": "B"}`,
		},
	},
	{
		Name: "cut off",
		Input: `TY  - JOUR
TI  - A
ER  -
TY  - JOUR
TI  - B
`,
		Want: []string{
			`{"title": "A"}`,
			`cut: line 5, record 2: the file is cut off: the record from line 4 has no ER`,
		},
	},
	{
		Name:  "too large",
		Input: "TY  - JOUR\n" + strings.Repeat("KW  - "+strings.Repeat("x", 1024)+"\n", source.MaxRecordSize/1024),
		Want:  []string{`limit: one record`},
	},
	{
		Name:  "one endless line",
		Input: "TY  - " + strings.Repeat("x", source.MaxRecordSize),
		Want:  []string{`limit: one record`},
	},
}
