package ris

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// identifiersNote begins the note that lists the identifiers for which RIS has no tag.
const identifiersNote = "Identifiers: "

// otherTags are those whose keys have no place of their own in a record.
var otherTags = []string{"ST", "TT", "NV", "SE", "N1", "RN", "AD", "AN", "CN", "LB", "DB", "DP", "L1", "L4"}

// Append appends a record. Each value takes one line, so that no text can pass for a tag.
func Append(dst []byte, r *bibjson.Record) []byte {
	add := func(tag string, values ...string) {
		for _, value := range values {
			if value != "" {
				dst = append(append(append(append(dst, tag...), "  - "...), strings.Map(onOneLine, value)...), "\r\n"...)
			}
		}
	}
	add("TY", r.Kind().RIS)
	add("ID", r.ID)
	add("TI", r.FullTitle())
	add("AU", names(r.Author)...)
	add("ED", names(r.Editor)...)
	add("A4", names(r.Translators())...)
	add("A4", r.Fields.Texts(bibjson.ContributorKey)...)
	add("T2", cmp.Or(r.Journal.Name, r.FullBooktitle()))
	if r.Journal.Name != "" && r.Title != "" {
		add("BT", r.FullBooktitle())
	}
	add("J2", r.Journal.Shortcode)
	add("T3", r.Series)
	add("PY", r.Year)
	add("DA", date(r))
	add("VL", r.Volume)
	add("IS", r.Number)
	first, last := r.PageSpan()
	add("SP", first)
	add("EP", last)
	add("ET", r.Edition)
	add("PB", r.Issuers()...)
	add("CY", r.Address)
	add("LA", r.Language)
	add("SN", slices.Concat(r.IdentifiersOf("isbn"), r.IdentifiersOf("issn"))...)
	add("DO", r.IdentifierOf("doi"))
	add("UR", r.Addresses()...)
	add("Y2", strings.ReplaceAll(r.Accessed(), "-", "/"))
	add("M3", r.Genre())
	add("KW", slices.Concat(r.Keyword, r.Subjects())...)
	add("AB", r.Abstract)
	for _, tag := range otherTags {
		add(tag, r.Fields.Texts(keys[tag])...)
	}
	if others := r.OtherIdentifiers("doi"); others != "" {
		add("N1", identifiersNote+others)
	}
	return append(dst, "ER  - \r\n\r\n"...)
}

// names ends an organisation's with a comma, without which readers take its last word for a family name.
func names(people []bibjson.Person) []string {
	list := make([]string, len(people))
	for i, p := range people {
		list[i] = p.Spelling()
		if p.Lastname == "" && strings.Contains(list[i], " ") && !strings.Contains(list[i], ",") {
			list[i] += ","
		}
	}
	return list
}

func onOneLine(c rune) rune {
	if c < ' ' || c == '\u2028' || c == '\u2029' {
		return ' '
	}
	return c
}

// date is RIS's "2014/03/09/", if the record knows more than its year.
func date(r *bibjson.Record) string {
	if day, err := time.Parse(time.DateOnly, r.Date()); err == nil {
		return day.Format("2006/01/02/")
	}
	if r.MonthNumber() != 0 && r.Year != "" && r.Year == bibjson.FindYear(r.Year) {
		return fmt.Sprintf("%s/%02d//", r.Year, r.MonthNumber())
	}
	return r.Date()
}
