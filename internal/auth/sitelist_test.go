package auth

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestSiteListsAsPeopleSaveThem(t *testing.T) {
	want := []string{"Køge Bibliotek https://koege.example", "Harbour, East https://harbour.example/east"}
	for name, text := range map[string]string{
		"clean":       "name,url\nKøge Bibliotek,https://koege.example\n\"Harbour, East\",https://harbour.example/east\n",
		"no header":   "Køge Bibliotek;https://koege.example/\rHarbour, East;https://HARBOUR.example/east",
		"swapped":     "\ufeffURL\tNavn\r\nhttps://koege.example\t Køge Bibliotek \r\n\t\r\nhttps://harbour.example/east\tHarbour, East\r\n",
		"Windows":     "sep=;\nSites 2027;;\n\nNr;Bibliotek;Kontakt;Hjemmeside\n1;K\xf8ge Bibliotek;Desk;https://koege.example\n2;Harbour, East;Desk;https://harbour.example/east\n",
		"numbered":    "1|Køge Bibliotek|https://koege.example\n2|Harbour, East|https://harbour.example/east\n",
		"spaced":      "Contact name, Library name, Address\nDesk, Køge Bibliotek, https://koege.example\nDesk, \"Harbour, East\", https://harbour.example/east\n",
		"row doubled": "Køge Bibliotek;https://koege.example\nkøge bibliotek;https://koege.example\nHarbour, East;https://harbour.example/east\n",
	} {
		sites, err := readSiteList(t.Context(), strings.NewReader(text))
		var got []string
		for _, s := range sites {
			got = append(got, s.name+" "+s.url)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestASiteListInAWorkbook(t *testing.T) {
	book := excelize.NewFile()
	read := func(sheet string) ([]listedSite, error) {
		_, err := book.NewSheet(sheet)
		err = errors.Join(err, book.SetSheetRow(sheet, "B2", &[]string{"Nr", "Bibliotek", "Hjemmeside"}),
			book.SetSheetRow(sheet, "B4", &[]any{1, "Køge Bibliotek", "https://koege.example "}))
		file, writeErr := book.WriteToBuffer()
		if err := errors.Join(err, writeErr); err != nil {
			t.Fatal(err)
		}
		return readSiteList(t.Context(), file)
	}
	if sites, err := read("East"); !slices.Equal(sites, []listedSite{{4, "Køge Bibliotek", "https://koege.example"}}) {
		t.Errorf("got %v, %v", sites, err)
	}
	if _, err := read("West"); err == nil || !strings.Contains(err.Error(), "More than one sheet") {
		t.Errorf("two sheets gave %v", err)
	}
}

func TestAFaultySiteListNamesItsCause(t *testing.T) {
	for text, words := range map[string]string{
		"":                                    "no row with a name and an address",
		"name,url\nA,a.example\n":             "no row with a name and an address",
		"A,Desk,https://a.example":            "which column",
		"url,contact\nhttps://a.example,Desk": "which column",
		"name,url\n,https://a.example":        "Line 2: the name is empty",
		"name,url\nA,a.example\nB,https://b.example":  `Line 2: "a.example" is not`,
		"A,https://a.example\n\na,https://b.example":  "Line 3: \"a\" has another address on line 1",
		strings.Repeat("A,https://a.example\n", 1001): "the limit is 1000",
		strings.Repeat("x", MaxSiteListBytes+1):       "larger than 1 MB",
	} {
		if _, err := readSiteList(t.Context(), strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.60q gave %v, want %q", text, err, words)
		}
	}
}
