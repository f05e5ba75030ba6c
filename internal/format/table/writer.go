package table

import (
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

// Header begins a CSV file of Append's rows. Without the byte-order mark, Excel would not read it as UTF-8.
const Header = "\uFEFF" + "Key,Type,Title,Authors,Editors,Year,Month,Journal,Book title,Series,Edition,Volume,Number,Pages," +
	"Publisher,Address,Language,DOI,ISBN,ISSN,PMID,Identifiers,URL,Keywords,Subjects,Abstract,Note\r\n"

// A row takes one line, so that no text within it can pass for the start of a record in any format.
var cellEscapes = strings.NewReplacer(`"`, `""`, "\r\n", " ", "\r", " ", "\n", " ")

// Append appends a record as a row.
func Append(dst []byte, r *bibjson.Record) []byte {
	list := func(items []string) string { return strings.Join(items, "; ") }
	for i, cell := range [...]string{
		r.ID, r.Type, r.Title, bibjson.JoinNames(r.Author), bibjson.JoinNames(r.Editor), r.Year, r.Month,
		r.Journal.Name, r.Booktitle, r.Series, r.Edition, r.Volume, r.Number, r.Pages, r.Publisher, r.Address, r.Language,
		r.IdentifierOf("doi"), list(r.IdentifiersOf("isbn")), list(r.IdentifiersOf("issn")), r.IdentifierOf("pmid"), r.OtherIdentifiers("doi", "pmid"),
		strings.Join(r.URLs(), " "), bibjson.JoinTerms(r.Keyword), bibjson.JoinTerms(r.Subjects()), r.Abstract, list(r.Fields.Texts("note")),
	} {
		if i > 0 {
			dst = append(dst, ',')
		}
		if cell == "" {
			continue
		}
		dst = append(dst, '"')
		if needsApostrophe(cell) {
			dst = append(dst, '\'')
		}
		dst = append(append(dst, cellEscapes.Replace(cell)...), '"')
	}
	return append(dst, "\r\n"...)
}

// needsApostrophe reports whether a spreadsheet would read a cell as a formula. It looks
// past apostrophes, so that a reader can always take exactly one away.
func needsApostrophe(cell string) bool {
	cell = strings.TrimLeft(cell, "' \t\r\n")
	return cell != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(cell[:min(len(cell), len("＝"))])[0])
}
