package mapped

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/listingtest"
)

func TestJSON(t *testing.T) {
	source := listingtest.Source{New: NewJSON, Settings: `items: .events[]
fields: {key: .id, title: .name, start: .begins, end: .ends, cancelled: '.state == "off"', location: .room.name}`}
	items := source.Want(t, `{"events": [
		{"id": 123456789012345678.0, "name": "Talk", "begins": "2027-01-05T19:00", "ends": "00:30", "state": "off"},
		{"id": 123456789012345679, "name": "Fair", "begins": "2027-05-05", "ends": "2027-05-07"},
		{"id": 3, "name": "Unclear", "begins": "01/02/2027"},
		{"id": 4, "name": "Odd", "begins": "2027-01-05", "room": 7},
		{"id": 5, "begins": "2027-01-05"}]}`,
		"2027-01-05T19:00+01 2027-01-06T00:30+01 Talk (cancelled)",
		"2027-05-05T00:00+02 2027-05-08T00:00+02 Fair (all day)",
		`rejected: item 3, "Unclear": "01/02/2027" can be read with the day or the month first; give its layout, such as "%d/%m/%Y"`,
		`rejected: item 4, "Odd": location: expected an object but got: number (7)`,
		"rejected: an item has no title")
	if key := items.List[0].Key; key != "123456789012345678" {
		t.Errorf("the key is %s", key)
	}
	source.WantFailure(t, `{"events": [`, "cut off")
	source.WantFailure(t, `{"error": "busy"}`, "items: cannot iterate over: null")
	source.WantFailure(t, `<html>Back soon</html>`, "a web page, not JSON")
}

func TestHTML(t *testing.T) {
	const page = `<h2>Lørdag 30. oktober</h2><ul><li><b>23.30–00.15</b><a href="a">Night</a></li><li><b>03.00</b><a href="b">Dawn</a><del></del></li></ul>
		<h2>1. november</h2><ul><li><b>10.00</b><a href="c">Morning</a></li></ul>`
	items := listingtest.Source{New: NewHTML, Date: "2027-10-25", Settings: `items: li
fields: {title: a, link: a, date: ^h2, start: b, cancelled: del}`}.Want(t, page,
		"2027-10-30T23:30+02 2027-10-31T00:15+02 Night", "2027-10-31T03:00+01 Dawn (cancelled)", "2027-11-01T10:00+01 Morning")
	if link := items.List[0].Link; link != "https://example.org/source/a" {
		t.Errorf("the link is %s", link)
	}
}

func TestADailyPageNeedsNoDate(t *testing.T) {
	listingtest.Source{New: NewHTML, Date: "2026-12-31", Settings: "period: daily\nitems: p\nfields: {title: ., start: '@data-at'}"}.
		Want(t, `<p data-at="23:00">Party</p><p data-at="24:30">Quiet</p>`, "2026-12-31T23:00+01 Party", "2027-01-01T00:30+01 Quiet")
}

func TestXML(t *testing.T) {
	listingtest.Source{New: NewXML, Settings: `items: //n:story
layouts: "%m/%d/%Y"
fields: {key: "@id", title: "concat(/n:news/@desk, ': ', head)", published: on}`}.
		Want(t, `<n:news xmlns:n="urn:n" desk="Town"><n:story id="1"><head>Old</head><on>01/02/1999</on></n:story><n:story id="2"><head>Undated</head></n:story></n:news>`,
			"1999-01-02T00:00+01 Town: Old", "Town: Undated")
}

func TestFilterDropsAndFindsTheNextPage(t *testing.T) {
	for _, c := range []struct {
		source listingtest.Source
		body   string
	}{
		{listingtest.Source{New: NewJSON, Settings: "items: .a\nfields: {title: .}\ndrop: .at\nnext: .more"}, `{"at": "STAMP", "a": "kept", "more": "?p=2"}`},
		{listingtest.Source{New: NewHTML, Settings: "items: p\nfields: {title: .}\ndrop: [footer, p@id]\nnext: a"}, `<!-- STAMP --><p id=STAMP>kept<a href="?p=2"></a><footer>STAMP</footer>`},
		{listingtest.Source{New: NewXML, Settings: "items: //a\nfields: {title: .}\ndrop: [//@at, //b]\nnext: //@more"}, `<r at="STAMP" more="?p=2"><a>kept</a><b>STAMP</b></r>`},
	} {
		page, err := c.source.Filter(t, c.body)
		if got := string(page.Body); strings.Contains(got, "STAMP") || !strings.Contains(got, "kept") || page.Next != "?p=2" {
			t.Errorf("%s gives %s, next %q, %v", c.body, got, page.Next, err)
		}
	}
}

func TestABadExpressionIsRefusedWithItsLine(t *testing.T) {
	for want, source := range map[string]listingtest.Source{
		`line 4: importers.test.items: ".a[" is not jq`:                   {New: NewJSON, Settings: "items: '.a['"},
		`line 6: importers.test.fields.title: "a[" is not a CSS selector`: {New: NewHTML, Settings: "items: li\nfields:\n  title: 'a['"},
		`line 4: importers.test.items: "//a b" is not XPath`:              {New: NewXML, Settings: "items: //a b"},
		`line 5: importers.test.fields.titel: there is no such field`:     {New: NewXML, Settings: "items: //a\nfields: {titel: b}"},
	} {
		if _, _, err := source.Compile(t); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDaysAndHoursAsPagesPrintThem(t *testing.T) {
	source := listingtest.Source{New: NewHTML, Settings: "layouts: '%d-%m'\nitems: p\nfields: {title: ., date: '@data-day', start: '@data-at'}"}
	for text, want := range map[string]string{
		"5-7 January 2027|":                  "2027-01-05T00:00+01 2027-01-08T00:00+01 A (all day)",
		"Fre. 15.–søn. 17. januar|":          "2027-01-15T00:00+01 2027-01-18T00:00+01 A (all day)",
		"January 5-7|":                       "2027-01-05T00:00+01 2027-01-08T00:00+01 A (all day)",
		"Jan. 5th to 7th, 2028|":             "2028-01-05T00:00+01 2028-01-08T00:00+01 A (all day)",
		"20 July – 7 August 2027|":           "2027-07-20T00:00+02 2027-08-08T00:00+02 A (all day)",
		"December 30 - 2 January 2028|":      "2027-12-30T00:00+01 2028-01-03T00:00+01 A (all day)",
		"January 30 - February 2|":           "2027-01-30T00:00+01 2027-02-03T00:00+01 A (all day)",
		"2027-01-05 - 2027-01-07|":           "2027-01-05T00:00+01 2027-01-08T00:00+01 A (all day)",
		"5-7 January|10-16":                  "2027-01-05T10:00+01 2027-01-07T16:00+01 A",
		"|5.1.2027 22:00 bis 6.1.2027 02:00": "2027-01-05T22:00+01 2027-01-06T02:00+01 A",
		"|5 January 2027 10-12":              "2027-01-05T10:00+01 2027-01-05T12:00+01 A",
		"5 January|2–4 p.m.":                 "2027-01-05T14:00+01 2027-01-05T16:00+01 A",
		"5 January|11-1pm":                   "2027-01-05T11:00+01 2027-01-05T13:00+01 A",
		"5. Januar|10 Uhr bis 12 Uhr":        "2027-01-05T10:00+01 2027-01-05T12:00+01 A",
		"5. januar|Hele dagen":               "2027-01-05T00:00+01 2027-01-06T00:00+01 A (all day)",
		"05-01|":                             "2027-01-05T00:00+01 2027-01-06T00:00+01 A (all day)",
		"|Tue, 5 Jan 2027 10:00:00 -05":      "2027-01-05T16:00+01 A",
		"|2027-01-05 10:00 -05:00":           "2027-01-05T16:00+01 A",
	} {
		day, at, _ := strings.Cut(text, "|")
		t.Run(text, func(t *testing.T) { source.Want(t, fmt.Sprintf(`<p data-day=%q data-at=%q>A`, day, at), want) })
	}
}

func TestValuesAsAPIsWriteThem(t *testing.T) {
	source := listingtest.Source{New: NewJSON, Settings: "items: .[]\nfields: {title: .name, start: .at, end: .to, cancelled: .status}"}
	source.Want(t, `[
		{"name": "Q&amp;A &#8211; R&D", "at": "2027-01-05T19:00", "to": "0000-00-00 00:00:00", "status": "confirmed"},
		{"name": "On", "at": "2027-01-06T19:00", "to": "0001-01-01T00:00:00", "status": "https://schema.org/EventScheduled"},
		{"name": "Off", "at": "2027-01-07T19:00", "status": "Canceled"},
		{"name": "Full", "at": "2027-01-08T19:00", "status": "sold out"}]`,
		"2027-01-05T19:00+01 Q&A – R&D", "2027-01-06T19:00+01 On", "2027-01-07T19:00+01 Off (cancelled)",
		`rejected: item 4, "Full": cancelled: "sold out" is neither yes nor no; map the field to a comparison`)
}

func TestALargeDocumentIsFilteredAndReadAsASmallOneIs(t *testing.T) {
	const document = `{"z": "STAMP", "data": {"the list": [{"n": "A", "seen": 1}, {"n": "B", "off": true}, {"seen": 2, "n": "C \"<\u00e6>"}]}, "more": "?p=2"}`
	const list = `.data."the list"`
	for settings, body := range map[string]string{
		"items: " + list + "[]\nnext: .more\ndrop: [.z, '" + list + "[].seen', '" + list + "[] | select(.off)']": document,
		"items: " + list:                        document,
		"items: " + list + "[] | select(.seen)": document,
		"items: .[]\ndrop: '.[].seen'":          `[{"n": "A", "seen": 1}, {"n": "B"}]`,
		// These see the list as a whole.
		"items: " + list + " | reverse":                   document,
		"items: " + list + "[]\ndrop: '" + list + "[0]'":  document,
		"items: " + list + "[]\nnext: " + list + "[-1].n": document,
		"items: '" + list + "[], {n: .more}'":             document,
		"items: .":                                        `{"n": "A"}` + "\n" + `{"n": "B"}`,
	} {
		source := listingtest.Source{New: NewJSON, Settings: "fields: {title: .n}\n" + settings}
		read := func(body string) string {
			page, err := source.Filter(t, body)
			return fmt.Sprint(string(page.Body), page.Next, err, source.Read(t, body).List)
		}
		if small, large := read(body), read(body[:1]+strings.Repeat(" ", largeDocument)+body[1:]); small != large {
			t.Errorf("%s gives\n%s\nand when it is large\n%s", settings, small, large)
		}
	}
}

func TestATreeIsBounded(t *testing.T) {
	const tooMany = "more than 600000 elements, attributes and runs of text"
	listingtest.Source{New: NewHTML, Settings: "items: p\nfields: {title: .}"}.WantFailure(t, strings.Repeat("<p a b>x", 150_001), tooMany)
	var unclosed strings.Builder
	for n := range 200 {
		fmt.Fprintf(&unclosed, "<b id=%d>", n)
	}
	listingtest.Source{New: NewHTML, Settings: "items: p\nfields: {title: .}"}.WantFailure(t, "<p>"+unclosed.String()+strings.Repeat("<p>x", 5000), tooMany)
	listingtest.Source{New: NewXML, Settings: "items: //p\nfields: {title: .}"}.WantFailure(t, "<r>"+strings.Repeat(`<p a="" b=""/>x`, 150_001)+"</r>", tooMany)
	listingtest.Source{New: NewJSON, Settings: "items: .. | objects\nfields: {title: .}"}.WantFailure(t, "["+strings.Repeat("1,", maxValues)+"1]", "more than 250000 values")
}

func TestAnExpressionCannotFillTheMemory(t *testing.T) {
	source := listingtest.Source{New: NewJSON, Settings: "items: .[]\nfields: {title: '[repeat(.name * 1000000)]'}"}
	source.WantFailure(t, `[{"name": "Tides"}]`, "title: the expression takes more than 512 MB")
}

func FuzzJSON(f *testing.F) {
	listingtest.Source{New: NewJSON, Settings: "items: .events[]\ndrop: .seen\nfields: {key: .id, title: .name, start: .at, end: .to}"}.
		Fuzz(f, `{"seen": 1, "events": [{"id": 1.0, "name": "Talk", "at": "2027-01-05T19:00", "to": "00:30"}, {"id": 2, "name": "Fair", "at": 1799175600}]}`)
}

func FuzzHTML(f *testing.F) {
	listingtest.Source{New: NewHTML, Settings: "items: li\nfields: {title: a, link: a, date: ^h2, start: b}"}.
		Fuzz(f, `<h2>Lørdag 30. oktober</h2><ul><li><b>23.30–00.15</b><a href="a">Night</a></li><li><b>3 pm</b><a href="b">Dawn</a></li></ul>`)
}

func FuzzXML(f *testing.F) {
	listingtest.Source{New: NewXML, Settings: "items: //n:story\nfields: {key: '@id', title: head, start: on}"}.
		Fuzz(f, `<n:news xmlns:n="urn:n"><n:story id="1"><head>Old</head><on>5 January 2027 7:00 pm +01:00</on></n:story></n:news>`)
}
