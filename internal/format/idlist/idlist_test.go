package idlist_test

import (
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

// read gives each identifier as "scheme:id", and each rejection as "!".
func read(t *testing.T, text string, options format.Options) string {
	t.Helper()
	var got []string
	for record, err := range format.Parse(t.Context(), strings.NewReader(text), options) {
		if err != nil {
			got = append(got, "!")
		} else {
			got = append(got, record.Identifier[0].Type+":"+record.Identifier[0].ID)
		}
	}
	return strings.Join(got, " ")
}

func TestListsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"DOI: 10.5555/a\r\n\r\nhttps://doi.org/10.5555/b%3Cc.\r\n":                 "doi:10.5555/a doi:10.5555/b<c",
		"10.5555/a,10.5555/b; (10.5555/c(1)2)":                                     "doi:10.5555/a doi:10.5555/b doi:10.5555/c(1)2",
		"10.1002/(SICI)1-2(199)3:4<5::AID>3.0.CO;2-X":                              "doi:10.1002/(SICI)1-2(199)3:4<5::AID>3.0.CO;2-X",
		"My list\nISBN\nISBN-13: 978-0-306-40615-7\n0 306 40615 2\n\"080442957x\"": "isbn:9780306406157 isbn:0306406152 isbn:080442957X",
		"9780306406158\n9.78031E+12\n10.5555/a\nno idea":                           "! ! doi:10.5555/a !",
		"1. PMID 31000001\n2. https://pubmed.ncbi.nlm.nih.gov/17/\n31000002.0":     "pmid:31000001 pmid:17 pmid:31000002",
		"PMID\nNaN\n３１０００００１":                                                      "! pmid:31000001",
		"PMID,Wanted by\n31000001,Anna\n":                                          "pmid:31000001",
		"1,10.5555/a\n2\t31000001":                                                 "doi:10.5555/a pmid:31000001",
		"arxiv.org/pdf/2101.00001v2.pdf math.GT/0309136":                           "arxiv:2101.00001 arxiv:math/0309136",
		"Holm, A. (2001). Tides. Coasts, 7, 12345. doi:10.5555/a. PMID: 31000001":  "doi:10.5555/a",
		"Title;Year;PMID\nTides;2001;31000001\nDunes;2002;\n":                      "pmid:31000001 !",
	} {
		if got := read(t, text, format.Options{Format: idlist.Name}); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAListIsRecognised(t *testing.T) {
	for text, want := range map[string]bool{
		"10.5555/a\n": true, "DOI\n10.5555/a\n": true, "PMID\n17\n": true, "31000001\n31000002\n": true,
		"1\n2\n3\n": false, "DOI,Title\n10.5555/a,Tides\n": false, "DOI,Year\n10.5555/a,2001\n": false, "See 10.5555/a for more.\n": false,
	} {
		if got := idlist.Recognize(source.NewHead([]byte(text))); got != want {
			t.Errorf("%q: recognised is %t", text, got)
		}
	}
}

func TestAListInAWorkbook(t *testing.T) {
	var file strings.Builder
	book := xlsx.NewWriter(&file, []string{"Wanted"})
	if _, err := book.Write(xlsx.AppendRow(nil, []string{"10.5555/a"})); err != nil {
		t.Fatal(err)
	}
	if err := book.Close(); err != nil {
		t.Fatal(err)
	}
	if got := read(t, file.String(), format.Options{Format: idlist.Name}); got != "doi:10.5555/a" {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	formatstest.Fuzz(f, idlist.Parser{}, []formatstest.Case{{Input: "DOI;Note\nhttps://doi.org/10.1000/182.\n978-0-306-40615-7 (pbk)\nPMID: 31000001, arXiv:2101.00001v2"}})
}
