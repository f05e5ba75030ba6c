package endnotexml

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
		Name: "an article",
		Input: `<xml><records><record><rec-number>4</rec-number><ref-type>17</ref-type>
<contributors><authors><author><style face="normal">Mendel, Gregor</style></author></authors></contributors>
<titles><title><style>Versuche &uuml;ber </style><style face="italic">Pflanzen</style><style>-Hybriden
  & mehr</style></title><secondary-title>Verhandlungen</secondary-title><alt-title>Verh.</alt-title></titles>
<dates><year>1866</year></dates><notes>One&#xD;Two</notes><custom2><![CDATA[a < b]]></custom2>
<source-app version="20">EndNote</source-app></record></records></xml>`,
		Want: []string{
			`{"id": "4", "type": "article", "title": "Versuche über Pflanzen-Hybriden & mehr", "author": ["Mendel, Gregor"], "year": "1866",
"journal": "Verhandlungen", "alt_title": "Verh.", "note": "One\nTwo", "custom2": "a < b", "source_app": {"text": "EndNote", "version": "20"}}`,
		},
	},
	{
		Name:  "a declared charset",
		Input: "<?xml version='1.0' encoding='ISO-8859-2'?><record><titles><title>\xa3\xf3d\xbc</title></titles></record>",
		Want:  []string{`{"title": "Łódź"}`},
	},
	{
		Name: "a bad record costs only itself",
		Input: `<records>
<record><notes>p<0.05</notes></record>
<record><notes>open</record>
<record><notes>C</notes></record></records>`,
		Want: []string{
			`skip: line 2, record 1: the XML is not well-formed`,
			`skip: line 3, record 2: the XML is not well-formed: <notes> is closed by </record>`,
			`{"note": "C"}`,
		},
	},
	{
		Name: "cut off within a record",
		Input: `<records><record><notes>A</notes></record>
<record><notes>B</no`,
		Want: []string{
			`{"note": "A"}`,
			`cut: line 2, record 2`,
		},
	},
	{
		Name:  "cut off between records",
		Input: `<records><record><notes>A</notes></record>`,
		Want: []string{
			`{"note": "A"}`,
			`cut: line 1`,
		},
	},
	{
		Name:  "too deep",
		Input: "<record>" + strings.Repeat("<a>", 1000),
		Want:  []string{`limit: nesting`},
	},
	{
		Name:  "too large",
		Input: "<record><notes>" + strings.Repeat("x", 2*source.MaxRecordSize),
		Want:  []string{`limit: MB for one record`},
	},
	{
		Name:  "too many elements",
		Input: "<record>" + strings.Repeat("<a/>", 600_000),
		Want:  []string{`limit: values in one record`},
	},
}
