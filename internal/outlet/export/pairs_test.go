package export

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/records"
)

// citationFormats are those that any record can be written in, and read from again.
var citationFormats = []string{"bibjson", "bibtex", "ris", "csl-json", "csv", "xlsx", "mods"}

// A citation is what a reader of any of them is told, under whichever field the format has for it.
type citation struct {
	Type, Title, Container, Series, Edition, Volume, Number, Pages string
	Date, Accessed, Address, Language, Abstract                    string
	Authors, Editors, Translators                                  []string
	Issuers, Links, Identifiers, Keywords, Notes                   []string
}

func citationOf(stored *records.Record) citation {
	r := stored.Description()
	names := func(people []bibjson.Person) (list []string) {
		for _, p := range people {
			list = append(list, p.Name)
		}
		return list
	}
	c := citation{
		Type: r.Type, Title: r.FullTitle(), Container: cmp.Or(r.Journal.Name, r.FullBooktitle()), Series: r.Series, Edition: r.Edition,
		Volume: r.Volume, Number: r.Number, Pages: r.Pages, Date: r.ISODate(), Accessed: r.Accessed(), Address: r.Address,
		Language: r.Language, Abstract: r.Abstract, Authors: names(r.Author), Editors: names(r.Editor), Translators: names(r.Translators()),
		Links: r.Addresses(), Identifiers: essenceOf(stored).Identifiers, Keywords: slices.Concat(r.Keyword, r.Subjects()), Notes: r.Fields.Texts("note"),
	}
	if issuers := strings.Join(r.Issuers(), "; "); issuers != "" {
		c.Issuers = strings.Split(issuers, "; ") // CSL has one publisher
	}
	return c
}

const (
	authors   = `author = {Holt, Maren and {World Health Organization} and van der Berg, Jr., Bo},`
	everyWork = `translator = {Sel Okoro and {Fen Language Bureau}},
		title = {Mud}, subtitle = {A second look}, date = {2019-05-04}, address = {Ely}, language = {English}, abstract = {Of the flats.},
		keywords = {mud, tides}, note = {Second printing}, doi = {10.5555/mud}, url = {https://example.org/mud}, urldate = {2020-02-03},`
	published = `publisher = {Fen Press},`
	inBook    = published + `booktitle = {Flats}, booksubtitle = {A survey}, editor = {Lund, Eva}, pages = {12--20}, series = {Coasts}, isbn = {9780306406157},`
	wholeBook = published + `editor = {Lund, Eva}, edition = {2}, volume = {3}, series = {Coasts}, isbn = {9780306406157},`
)

var works = map[string]string{
	"article":       `journal = {Fen Studies}, volume = {3}, number = {2}, pages = {12--20}, issn = {1234-5679},`,
	"book":          wholeBook,
	"proceedings":   wholeBook,
	"collection":    wholeBook,
	"mvbook":        wholeBook,
	"inreference":   inBook,
	"incollection":  inBook,
	"inbook":        inBook,
	"inproceedings": inBook,
	"phdthesis":     `school = {Fen University},`,
	"mastersthesis": published + `school = {Fen University},`,
	"thesis":        `institution = {Fen University}, type = {Bachelor's thesis},`,
	"techreport":    `institution = {Fen Institute}, number = {TR-7},`,
	"report":        published + `institution = {Fen Institute},`,
	"manual":        `organization = {Fen Institute}, edition = {2},`,
	"booklet":       `howpublished = {Handed out at the fair},`,
	"unpublished":   ``, "misc": ``, "online": ``, "patent": `number = {DK 123},`,
	"dataset": published, "software": published, "periodical": published, "video": published, "audio": published, "music": published, "image": published,
	"standard": published,
}

// nearestTypes are what a type comes back as from a format that has no word for it.
var nearestTypes = map[string]map[string]string{
	"ris":      {"inbook": "incollection", "report": "techreport", "manual": "misc", "collection": "book", "mvbook": "book", "inreference": "incollection"},
	"csl-json": {"inbook": "incollection", "report": "techreport", "manual": "book", "proceedings": "book", "collection": "book", "mvbook": "book", "inreference": "incollection"},
	"csv":      {"report": "techreport"},
	"xlsx":     {"report": "techreport"},
}

// trip writes and reads a record in each format in turn, and compares what it then says.
func trip(t *testing.T, sent *records.Record, formats ...string) {
	t.Helper()
	want, at := citationOf(sent), []*records.Record{sent}
	for _, name := range formats {
		want.Type = cmp.Or(nearestTypes[name][want.Type], want.Type)
		file := write(t, name, at)
		at = read(t, file, true)
		if diff := gocmp.Diff(want, citationOf(at[0])); diff != "" {
			t.Fatalf("through %v (-sent +back):\n%s\n%s", formats, diff, at[0].BibJSON)
		}
	}
}

func TestEveryTypeOfWorkSurvivesEveryPairOfFormats(t *testing.T) {
	for typ, fields := range works {
		t.Run(typ, func(t *testing.T) {
			if typ != "proceedings" { // which RIS tells from a paper by its having none
				fields += authors
			}
			sent := read(t, []byte("@"+typ+"{k, "+everyWork+fields+"}"), true)[0]
			c := citationOf(sent)
			if c.Title != "Mud: A second look" || !slices.Equal(c.Translators, []string{"Okoro, Sel", "Fen Language Bureau"}) || c.Accessed != "2020-02-03" {
				t.Fatalf("the work was read as %+v", c)
			}
			for _, first := range citationFormats {
				for _, second := range citationFormats {
					trip(t, sent, first, second)
				}
			}
		})
	}
}

func TestAThesisFromEachFormatThatIsOnlyReadSurvivesEachExport(t *testing.T) {
	want := citation{
		Type: "mastersthesis", Title: "Mud: a second look", Date: "2019",
		Authors: []string{"Holt, Maren"}, Issuers: []string{"Fen University"}, Links: []string{"https://example.org/mud"},
	}
	for name, file := range map[string]string{
		"endnote": "%0 Thesis\n%A Holt, Maren\n%T Mud: a second look\n%D 2019\n%I Fen University\n%9 Master's thesis\n%U https://example.org/mud\n",
		"endnote-xml": `<xml><records><record><ref-type name="Thesis">32</ref-type><contributors><authors><author>Holt, Maren</author></authors></contributors>
			<titles><title>Mud: a second look</title></titles><dates><year>2019</year></dates><publisher>Fen University</publisher>
			<work-type>MSc</work-type><urls><related-urls><url>https://example.org/mud</url></related-urls></urls></record></records></xml>`,
		"mrk": "=LDR  00000nam a2200000 a 4500\n=100  1\\$aHolt, Maren.\n=245  10$aMud:$ba second look.\n=264  \\0$c2019.\n" +
			"=502  \\\\$bM.A.$cFen University\n=856  40$uhttps://example.org/mud\n",
		"dspace-csv": "dc.title,dc.contributor.author,dc.date.issued,dc.type,thesis.degree.level,thesis.degree.grantor,dc.identifier.uri\n" +
			`Mud: a second look,"Holt, Maren",2019,Thesis,Masters,Fen University,https://example.org/mud` + "\n",
		"dublin-core": `<dc><title>Mud: a second look</title><creator>Holt, Maren</creator><date>2019</date><type>info:eu-repo/semantics/masterThesis</type>
			<publisher>Fen University</publisher><identifier>https://example.org/mud</identifier></dc>`,
	} {
		t.Run(name, func(t *testing.T) {
			sent := read(t, []byte(file), true)[0]
			got := citationOf(sent)
			got.Notes = nil // MARC's 502 is one too
			if diff := gocmp.Diff(want, got); diff != "" {
				t.Fatal(diff)
			}
			for _, format := range citationFormats {
				trip(t, sent, format)
			}
		})
	}
}

func TestEachFormatHasItsOwnFieldForASchool(t *testing.T) {
	sent := read(t, []byte(`@phdthesis{k, author = {{World Health Organization}}, title = {Mud}, school = {Fen University}}`), true)
	fromRIS := read(t, []byte("TY  - RPRT\nTI  - Mud\nPB  - Fen Institute\nER  - \n"), true)
	for _, c := range []struct {
		sent         []*records.Record
		format, want string
	}{
		{sent, "ris", "AU  - World Health Organization,\r\n"},
		{sent, "ris", "PB  - Fen University\r\n"},
		{sent, "csl-json", `"publisher":"Fen University"`},
		{sent, "mods", `<namePart>Fen University</namePart><role><roleTerm authority="marcrelator" type="text">degree grantor<`},
		{fromRIS, "bibtex", "institution = {Fen Institute}"},
	} {
		if file := write(t, c.format, c.sent); !strings.Contains(string(file), c.want) {
			t.Errorf("%q is not in\n%s", c.want, file)
		}
	}
}

func TestControlCharactersReachNoExport(t *testing.T) {
	const soiled = "Red \x1b[31mmud\x1b[0m\x07 flats\u009b\x7f"
	quoted, _ := json.Marshal(soiled)
	// As the first release stored it.
	sent := &records.Record{BibJSON: []byte(strings.ReplaceAll(
		`{"type":"book","title":X,"author":[{"name":X}],"keyword":[X],"note":[X],"bibtex":{"title":X}}`, "X", string(quoted)))}
	for _, format := range []string{"bibtex", "ris", "csl-json", "csv", "mods"} {
		file := string(write(t, format, []*records.Record{sent}))
		if strings.ContainsAny(file, "\x1b\x07\u009b\x7f") || strings.Contains(file, "31m") || !strings.Contains(file, "Red mud") {
			t.Errorf("%s has %q", format, file)
		}
	}
}

func TestOtherDialectsLeaveAsMARC21OrAsTheyCame(t *testing.T) {
	sent := read(t, []byte("001 00 *a90000001*b870970\n100 00 *aHolt*hMaren\n245 00 *aDen ¤blå færge\n$\n"), true)
	for format, want := range map[string]string{
		"marcxml":     `<datafield tag="245" ind1="1" ind2="4"><subfield code="a">Den blå færge<`,
		"marc21":      "\x1faHolt, Maren\x1e",
		"marcxchange": `<record format="danMARC2"`,
	} {
		if file := write(t, format, sent); !strings.Contains(string(file), want) {
			t.Errorf("%q is not in\n%s", want, file)
		}
		trip(t, sent[0], format)
	}
}
