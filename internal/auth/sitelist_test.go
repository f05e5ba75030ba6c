package auth

import (
	"slices"
	"strings"
	"testing"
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
		sites, err := readSiteList(strings.NewReader(text))
		var got []string
		for _, s := range sites {
			got = append(got, s.name+" "+s.url)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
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
		if _, err := readSiteList(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.60q gave %v, want %q", text, err, words)
		}
	}
}
