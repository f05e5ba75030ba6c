// Package endnote reads EndNote's tagged format, and Refer, from which it comes.
package endnote

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/tagged"
)

// Parser reads EndNote's tagged format.
var Parser = &tagged.Dialect{
	Cut:   cut,
	Start: []string{"0"},
	Title: []string{"T"},
	Build: build,
}

// Recognize reports whether a file is in EndNote's tagged format.
func Recognize(head source.Head) bool {
	return Parser.Has(head, "T") && Parser.Has(head, "0", "A", "D") || strings.HasPrefix(head.Text, "%0 ")
}

// keys gives the meaning of each tag. Any other becomes "tag_" and its character.
var keys = map[string]string{
	"0": "type", "F": "id", "T": "title", "!": "shorttitle", "Q": "translated_title", "O": "alternate_title",
	"A": "author", "E": "editor", "Y": "series_editor", "?": "translator", "H": "translated_author",
	"J": "journal", "B": "container", "S": "series", "7": "edition", "6": "volumes", "&": "section",
	"D": "year", "8": "date", "V": "volume", "N": "number", "P": "pages", "I": "publisher", "C": "address",
	"X": "abstract", "K": "keywords", "Z": "note", "<": "research_note", "G": "language", "9": "work_type",
	"R": "doi", "@": "standard_number", "U": "url", ">": "file", "M": "accession_number", "L": "call_number",
	"+": "affiliation", "~": "database", "W": "database_provider", "[": "urldate", "=": "modified",
	"(": "original_publication", ")": "reprint_edition", "*": "reviewed_item", "^": "caption",
	"1": "custom1", "2": "custom2", "3": "custom3", "4": "custom4", "#": "custom5", "$": "custom6", "]": "custom7",
}

func cut(line string) (tag, value string, ok bool) {
	if len(line) < 2 || line[0] != '%' || line[1] <= ' ' || line[1] > '~' || line[1] == '%' || len(line) > 2 && line[2] > ' ' {
		return "", "", false
	}
	return line[1:2], line[2:], true
}

func build(e tagged.Record, b *bibjson.Builder) {
	for _, field := range e {
		switch key := keys[field.Tag]; key {
		case "":
			b.Add("tag_"+strings.ToLower(field.Tag), field.Value)
		case "author", "editor", "translator", "url":
			tagged.AddLines(b, key, field.Value)
		default:
			b.Add(key, field.Value)
		}
	}
}
