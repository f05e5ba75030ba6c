package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

// binaryMARC builds a record whose leader says MARC-8, with a title and perhaps its 880.
func binaryMARC(titles ...string) string {
	r := marc.Record{Leader: "00000nam  2200000 a 4500"}
	for i, title := range titles {
		r.Fields = append(r.Fields, marc.Field{Tag: []string{"245", "880"}[i], Ind1: '1', Ind2: '0', Subfields: []marc.Subfield{
			{Code: '6', Value: []string{"880-01", "245-01/(S"}[i]}, {Code: 'a', Value: title},
		}})
	}
	return string(r.AppendBinary(nil))
}

func TestEncodings(t *testing.T) {
	const sea, seaIn1251 = `{"title": "Море"}`, "\xcc\xee\xf0\xe5"
	ris := func(title string) string { return "TY  - BOOK\nTI  - " + title + "\nER  - \n" }
	for name, c := range map[string]struct{ file, encoding, want, warning string }{
		"UTF-8 is no guess":       {file: ris("Море"), want: sea},
		"nor is a declared one":   {file: `<?xml version="1.0" encoding="windows-1251"?><dc><title>` + seaIn1251 + "</title></dc>", want: sea},
		"other text is":           {file: ris(seaIn1251), want: `{"title": "Ìîðå"}`, warning: "its encoding was guessed to be windows-1252"},
		"in an archive too":       {file: zipped("a.ris", ris(seaIn1251)), want: `{"title": "Ìîðå"}`, warning: "a.ris: the file is not UTF-8"},
		"named":                   {file: gzipped(ris(seaIn1251)), encoding: "CP1251", want: sea},
		"wrongly named UTF-8":     {file: ris("Bl\xe5"), encoding: "utf8", want: `{"title": "Blå"}`, warning: "the file is not UTF-8"},
		"named, for BibTeX":       {file: "@book{k, title = {" + seaIn1251 + "}}", encoding: "windows-1251", want: sea},
		"named, for a header":     {file: "\xcd\xe0\xe7\xe2\xe0\xed\xe8\xe5\n" + seaIn1251, encoding: "windows-1251", want: sea},
		"a header that needs it":  {file: "\xcd\xe0\xe7\xe2\xe0\xed\xe8\xe5\n" + seaIn1251, want: "stop: its encoding may have to be named"},
		"over a declaration":      {file: `<?xml version="1.0" encoding="ISO-8859-1"?><dc><title>` + seaIn1251 + "</title></dc>", encoding: "windows-1251", want: sea},
		"but not over a mark":     {file: source.ByteOrderMark + ris("Море"), encoding: "windows-1251", want: sea},
		"UTF-16 without its mark": {file: "T\x00i\x00t\x00l\x00e\x00\n\x00\xe6\x00", encoding: "utf-16le", want: `{"title": "æ"}`},
		"DOS":                     {file: ris("Bl\x86 f\x91rge"), encoding: "cp865", want: `{"title": "Blå færge"}`},
		"MARC-8 is for MARC":      {file: ris("A"), encoding: "MARC-8", want: "stop: only ISO 2709 can be in marc-8"},

		"true MARC-8 is no guess": {file: binaryMARC("M\xe8uller"), want: `{"title": "Müller"}`},
		"Latin-1 marked MARC-8":   {file: binaryMARC("P\xe9rez"), want: `{"title": "Pérez"}`, warning: "record 1: the record's encoding was guessed to be windows-1252"},
		"named MARC-8":            {file: binaryMARC("P\xe9rez"), encoding: "marc8", want: `{"title": "Přez"}`},
		"named, for MARC":         {file: binaryMARC(seaIn1251), encoding: "windows-1251", want: sea},
		"Cyrillic marked MARC-8":  {file: binaryMARC(seaIn1251), want: `{"type": "book"}`, warning: "was guessed"},
		"Greek without an escape": {
			file: binaryMARC("H\xe5e agora", "\xe1\xe4\xf2\xf5\xe1"), want: `{"title": "Hē agora", "original_title": "αγορα"}`, warning: "guessed to be marc-8",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var warnings []string
			opts := format.Options{Encoding: must(source.ParseEncoding(c.encoding)), Warn: func(err error) { warnings = append(warnings, err.Error()) }}
			formatstest.Want(t, format.Parse(t.Context(), strings.NewReader(c.file), opts), c.want)
			if got := strings.Join(warnings, "\n"); !strings.Contains(got, c.warning) || (got == "") != (c.warning == "") {
				t.Errorf("the warnings are %q, want %q", got, c.warning)
			}
		})
	}
}

func TestAFilesGuessesAreToldOnce(t *testing.T) {
	var warnings []string
	opts := format.Options{Warn: func(err error) { warnings = append(warnings, err.Error()) }}
	file := binaryMARC("Plain") + strings.Repeat(binaryMARC("M\xfcller"), 30)
	formatstest.Want(t, format.Parse(t.Context(), strings.NewReader(file), opts), slices.Repeat([]string{`{"type": "book"}`}, 31)...)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "the encoding of 30 records (2, 3, 4,") {
		t.Errorf("the warnings are %q", warnings)
	}
}
