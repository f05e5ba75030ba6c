package wos

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "an article",
		Input: `FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Curie, M
   Curie, P
AF Curie, Marie
   Curie, Pierre
TI Sur une substance nouvelle
   radio-active
SO COMPTES RENDUS
DE radium, salts of
CR Becquerel H, 1896
   Schmidt G, 1898
PD JUL 18
PY 1898
BP 175
EP 178
Z9 4
UT WOS:1
ER

EF`,
		Want: []string{
			`{"id": "WOS:1", "type": "article", "title": "Sur une substance nouvelle radio-active", "journal": "COMPTES RENDUS",
"author": [{"name": "Curie, Marie", "alternate": ["Curie, M"]}, "Curie, Pierre"], "keyword": ["radium, salts of"],
"reference": ["Becquerel H, 1896", "Schmidt G, 1898"], "date": "1898-07-18", "pages": "175-178", "z9": "4"}`,
		},
	},
	{
		Name:  "two files joined",
		Input: "FN x\nPT B\nDT Article; Book Chapter\nTI A\nSO A BOOK\nER\nEF\uFEFFFN x\nVR 1.0\nPT J\nTI B\nER\nEF\n",
		Want: []string{
			`{"type": "incollection", "booktitle": "A BOOK"}`,
			`{"title": "B"}`,
		},
	},
	{
		Name: "cut off within a record",
		Input: `PT J
TI A
ER
PT J
TI B`,
		Want: []string{
			`{"title": "A"}`,
			`cut: has no ER`,
		},
	},
	{
		Name: "cut off between records",
		Input: `FN x
PT J
TI A
ER
`,
		Want: []string{
			`{"title": "A"}`,
			`cut: its last line is not EF`,
		},
	},
}
