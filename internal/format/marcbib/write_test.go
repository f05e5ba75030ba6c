package marcbib_test

import (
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
	for _, source := range []string{described, `{"leader":"00000nam a2200000   4500","fields":[{"001":"7"}]}`} {
		record, err := marc.ParseJSON(source)
		if err != nil {
			t.Fatal(err)
		}
		for key := range gjson.Parse(edited).ForEach {
			marcbib.Write(record, &wanted, []string{key.Str})
		}
		if got, want := gjson.GetBytes(new(marcbib.Map(record)).AppendJSON(nil), values).Raw, gjson.Get(edited, values).Raw; got != want {
			t.Errorf("the record says\n%s, want\n%s", got, want)
		}
	}
}
