// Package ris reads RIS, the export format of most databases and reference managers.
package ris

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/tagged"
)

// Parser reads RIS.
var Parser = &tagged.Dialect{
	Cut:   cut,
	Start: []string{"TY"},
	Title: []string{"TI", "T1"},
	End:   "ER",
	Build: build,
}

// Recognize reports whether a file is RIS.
func Recognize(head source.Head) bool {
	return Parser.Has(head, "TY") || Parser.Has(head, "ER") && Parser.Has(head, Parser.Title...)
}

// keys gives the meaning of each tag. Any other tag is its own key.
var keys = map[string]string{
	"TY": "type", "ID": "id",
	"TI": "title", "T1": "title", "CT": "title", "ST": "shorttitle", "TT": "translated_title",
	"AU": "author", "A1": "author", "A2": "editor", "ED": "editor", "A3": "series_editor", "A4": "translator",
	"T2": "container", "JF": "container", "BT": "booktitle", "T3": "series",
	"JO": "journal_abbreviation", "JA": "journal_abbreviation", "J1": "journal_abbreviation", "J2": "journal_abbreviation",
	"PY": "year", "Y1": "date", "DA": "date",
	"VL": "volume", "VO": "volume", "IS": "number", "CP": "number", "SP": "first_page", "EP": "last_page",
	"ET": "edition", "NV": "volumes", "SE": "section",
	"PB": "publisher", "PU": "publisher", "CY": "address", "PP": "address",
	"AB": "abstract", "N2": "abstract", "N1": "note", "RN": "research_note", "KW": "keyword", "LA": "language",
	"DO": "doi", "DOI": "doi", "DI": "doi", "PMID": "pmid", "PMCID": "pmcid", "SN": "standard_number",
	"UR": "url", "L2": "url", "LK": "url", "L1": "file", "L4": "image",
	"AD": "affiliation", "AN": "accession_number", "CN": "call_number", "LB": "label",
	"DB": "database", "DP": "database_provider", "M3": "work_type", "ER": "",
}

// cut reads "TI  - value". Other spacing is taken for known tags only, since a
// wrapped line may well start "UK - ".
func cut(line string) (tag, value string, ok bool) {
	line = strings.TrimLeft(line, " \t")
	dash := strings.IndexByte(line[:min(len(line), len("PMCID  -"))], '-')
	if dash < 2 {
		return "ER", "", strings.TrimSpace(line) == "ER"
	}
	tag, value = strings.TrimRight(line[:dash], " \t"), line[dash+1:]
	if len(tag) < 2 {
		return "", "", false
	}
	upper, standard := strings.ToUpper(tag), line[len(tag):dash] == "  "
	if _, known := keys[upper]; known {
		return upper, value, standard || tag == upper && (value == "" || value[0] == ' ')
	}
	return tag, value, standard && strings.Trim(tag, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

func build(e tagged.Record, b *bibjson.Builder) {
	b.Add("type", e.Get("TY"))
	hasContainer := cmp.Or(e.Get("T2"), e.Get("JF")) != ""
	hasTitle := cmp.Or(e.Get("TI"), e.Get("T1")) != ""
	for _, field := range e {
		key, value := keys[field.Tag], field.Value
		switch field.Tag {
		case "TY":
			continue
		case "JO":
			if !hasContainer {
				key = "container"
			}
		case "BT":
			if !hasTitle {
				key = "title"
			}
		case "A3":
			// For a whole book the editor is third; A2 edits its series.
			if b.Type == "book" {
				key = "editor"
			}
		case "Y2":
			// Without an address to have been read, it is the date of a conference or the like.
			if e.Get("UR") != "" {
				key = "urldate"
			}
		case "PB":
			// The writer gives a thesis's school or a report's institution before its publisher.
			if b.Publisher != "" && (b.IsThesis() || b.IsReport()) && b.Institution() == "" {
				b.Add("institution", b.Publisher)
				b.Publisher = ""
			}
		case "M3", "L3", "M1", "N1":
			if list, found := strings.CutPrefix(value, identifiersNote); found {
				key, value = "identifiers", list
			} else if _, isDOI := bibjson.FindDOI(value); isDOI {
				key = "doi"
			}
		}
		switch key {
		case "":
			b.Add(strings.ToLower(field.Tag), value)
		case "author", "editor", "translator", "keyword", "url":
			// EndNote writes the tag once, and then an item a line; others use semicolons.
			if key != "url" && !strings.Contains(value, "&") {
				value = strings.ReplaceAll(bibjson.Clean(value), ";", "\n")
			}
			tagged.AddLines(b, key, value)
		default:
			b.Add(key, value)
		}
	}
}
