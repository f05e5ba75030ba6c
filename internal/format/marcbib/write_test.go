package marcbib_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
)

func TestWhatIsWrittenIsReadAgain(t *testing.T) {
	const described = `{"leader":"00000nam a2200000   4500","fields":[{"008":"010101s2001    dk            000 0 dan d"},
		{"100":{"ind1":"1","ind2":" ","subfields":[{"a":"Holm, Anna."}]}},
		{"245":{"ind1":"1","ind2":"0","subfields":[{"a":"Tides /"},{"c":"Anna Holm."}]}},
		{"260":{"ind1":" ","ind2":" ","subfields":[{"a":"Ribe :"},{"b":"Ebb,"},{"c":"c2001."}]}},
		{"653":{"ind1":" ","ind2":" ","subfields":[{"a":"sea"},{"a":"moon"}]}}]}`
	const edited = `{"title":"The dunes: a guide","year":"2002","publisher":"Flow","address":"Fanø","edition":"2","abstract":"Dry.","series":"Coasts",
		"author":[{"name":"Berg, Bo"},{"name":"Holm, Anna"}],"editor":[{"name":"Dam, Eva"}],"keyword":["sea","sand"],"subject":[{"name":"Dunes -- Denmark"}],
		"note":"Signed","identifier":[{"type":"isbn","id":"0306406152"}],"link":[{"url":"https://example.org/d"}]}`
	const values = "[title,year,publisher,address,edition,abstract,series,author.#.name,editor.#.name,keyword,subject.#.name,note,identifier.#.id,link.#.url]"
	var wanted bibjson.Record
	if err := wanted.UnmarshalJSON([]byte(edited)); err != nil {
		t.Fatal(err)
	}
	const blank = `{"leader":"00000nam a2200000   4500","fields":[{"001":"7"}]}`
	const unimarc = `{"leader":"00000nam0 2200000   450 ","fields":[{"100":{"ind1":" ","ind2":" ","subfields":[{"a":"20010101d2001    u  y0frey50      ba"}]}},
		{"200":{"ind1":"1","ind2":" ","subfields":[{"a":"Tides"},{"f":"Anna Holm"}]}},{"214":{"ind1":" ","ind2":"0","subfields":[{"a":"Ribe"},{"c":"Ebb"},{"d":"DL 2001"}]}},
		{"700":{"ind1":" ","ind2":"1","subfields":[{"a":"Holm"},{"b":"Anna"},{"4":"070"}]}}]}`
	const danish = `{"leader":"00000n    2200000   4500","fields":[{"008":{"ind1":"0","ind2":"0","subfields":[{"a":"2001"},{"l":"dan"}]}},
		{"100":{"ind1":"0","ind2":"0","subfields":[{"a":"Holm"},{"h":"Anna"}]}},{"245":{"ind1":"0","ind2":"0","subfields":[{"a":"Tides"},{"f":"redigeret af Ole Fisk"}]}},
		{"666":{"ind1":"0","ind2":"0","subfields":[{"f":"tidevand"}]}},{"700":{"ind1":"0","ind2":"0","subfields":[{"a":"Fisk"},{"h":"Ole"}]}}]}`
	for _, c := range []struct {
		source  string
		dialect marc.Dialect
	}{{described, marc.MARC21}, {blank, marc.MARC21}, {unimarc, marc.UNIMARC}, {blank, marc.UNIMARC}, {danish, marc.DanMARC2}, {blank, marc.DanMARC2}} {
		record, err := marc.ParseJSON(c.source)
		if err != nil {
			t.Fatal(err)
		}
		record.Dialect = c.dialect
		for key := range gjson.Parse(edited).ForEach {
			marcbib.Write(record, &wanted, []string{key.Str})
		}
		if got, want := gjson.GetBytes(new(marcbib.Map(record)).AppendJSON(nil), values).Raw, gjson.Get(edited, values).Raw; got != want {
			t.Errorf("in %v the record says\n%s, want\n%s", c.dialect, got, want)
		}
	}
}

func TestAnArticlesHostIsWritten(t *testing.T) {
	const leader, unimarc = "=LDR  00000naa a2200000   4500\n", "=100  10$a20010101d2001    u  y0frey50      ba\n=200  10$aTides\n"
	wanted := bibjson.Record{Journal: bibjson.Journal{Name: "Dunes"}, Volume: "4", Number: "1", Pages: "5-9"}
	for _, file := range []string{
		leader + "=245  10$aTides\n=773  0\\$tSand.$gVol. 3, no. 2 (2001)$gp. 1-2\n",
		leader + "=245  10$aTides\n",
		leader + unimarc + "=461  11$tSand$vvol. 3\n=463  11$tno. 2$p1-2\n",
		leader + unimarc + "=461  11$1011  $a1234-5679$12001 $aSand$vvol. 3\n=463  11$1215  $ap. 1-2\n",
		"001 00 *a7\n245 00 *aTides\n557 00 *aSand*j2001*vÅrg. 3, nr. 2*kS. 1-2\n$\n",
	} {
		read := marc.ReadMRK
		if !strings.HasPrefix(file, "=") {
			read = marc.ReadLines
		}
		for record, err := range read(t.Context(), strings.NewReader(file)) {
			if err != nil {
				t.Fatal(err)
			}
			year := marcbib.Map(record).Year
			marcbib.Write(record, &wanted, []string{"journal", "number", "pages", "volume"})
			got := marcbib.Map(record)
			if got.Journal.Name != "Dunes" || got.Volume != "4" || got.Number != "1" || got.Pages != "5-9" || got.Year != year {
				t.Errorf("%s became %s", file, got.AppendJSON(nil))
			}
		}
	}
}
