package marcbib

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
)

// nonSorting matches an article or a particle as German catalogues mark it: "<<Der>> Anker", "¬Der¬ Anker".
var nonSorting = regexp.MustCompile(`<<([^\s<>][^<>]{0,11})>>|¬([^\s¬][^¬]{0,11})¬`)

// readable gives a field without the entities and the marks for filing that are no part of its
// text. That comes before all else, since an entity ends as punctuation does.
func (m *mapper) readable(f *marc.Field) *marc.Field {
	if !m.mayHaveMarks || !slices.ContainsFunc(f.Subfields, func(sub marc.Subfield) bool { return hasMarks(sub.Value) }) {
		return f
	}
	plain := *f
	plain.Subfields = slices.Clone(f.Subfields)
	for i, sub := range plain.Subfields {
		plain.Subfields[i].Value = Readable(sub.Value)
	}
	return &plain
}

// mayHaveMarks looks at a whole record's text at once.
func mayHaveMarks(text string) bool {
	return strings.Contains(text, "&") || strings.Contains(text, "<") || strings.Contains(text, "¬")
}

func hasMarks(text string) bool {
	return strings.Contains(text, "&") && (bibjson.HasEntity(text) || cutEntity.MatchString(text)) ||
		strings.Contains(text, "<<") || strings.Contains(text, "¬")
}

// cutEntity matches one whose semicolon was taken for a text's final punctuation, as in Argot.
var cutEntity = regexp.MustCompile(`&(?:quot|apos|gt|#\d+|#x[[:xdigit:]]+)$`)

// Readable gives a text of MARC or Argot as it is shown: without entities and marks for filing.
func Readable(text string) string {
	if !hasMarks(text) {
		return text
	}
	if cutEntity.MatchString(text) {
		text += ";"
	}
	return bibjson.Unescape(nonSorting.ReplaceAllString(text, "$1$2"))
}

// hasWords is false for a field that only holds the place of its 880, as "<>." does.
func hasWords(f *marc.Field) bool {
	return slices.ContainsFunc(f.Subfields, func(sub marc.Subfield) bool {
		return sub.In("ab") && strings.ContainsFunc(sub.Value, marc.IsWordChar)
	})
}

func (m *mapper) findOriginals() {
	for i := range m.record.Fields {
		if f := &m.record.Fields[i]; f.Tag == "880" {
			if m.originals == nil {
				m.originals = make(map[string]*marc.Field)
			}
			link, _, _ := strings.Cut(f.First('6'), "/")
			m.originals[link] = f
		}
	}
}

// originalOf returns the field in its original script, or nil.
func (m *mapper) originalOf(f *marc.Field) *marc.Field {
	if m.originals == nil {
		return nil
	}
	link := f.Tag + marc.Fixed(f.First('6')).Range(3, 5)
	original := m.originals[link]
	if original == nil {
		return nil
	}
	delete(m.originals, link) // an 880 belongs to one field
	return m.readable(original)
}

// fields gives those to map. An 880 takes the place of a field that is not given in Latin letters.
func (m *mapper) fields() []marc.Field {
	if m.originals == nil {
		return m.record.Fields
	}
	fields := make([]marc.Field, 0, len(m.record.Fields))
	var romanised [1000]bool
	for _, f := range m.record.Fields {
		if f.Tag == "880" || f.Number() < 0 {
			continue
		}
		if f.Has("6") && !hasWords(&f) {
			if original := m.originalOf(&f); original != nil {
				f.Subfields = original.Subfields
			}
		}
		if f.Tag != "245" || hasWords(&f) || f.Has("knp") {
			romanised[f.Number()] = true
			fields = append(fields, f)
		}
	}
	for _, f := range m.record.Fields {
		if f.Tag != "880" {
			continue
		}
		f.Tag = f.LinkedTag()
		if f.Number() >= 0 && !romanised[f.Number()] {
			f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), func(sub marc.Subfield) bool { return sub.Code == '6' })
			fields = append(fields, f)
		}
	}
	return fields
}
