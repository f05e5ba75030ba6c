package formats

import (
	"github.com/shelfwire/shelfwire/internal/formats/bibjsonfile"
	"github.com/shelfwire/shelfwire/internal/formats/bibtex"
	"github.com/shelfwire/shelfwire/internal/formats/csl"
	"github.com/shelfwire/shelfwire/internal/formats/endnote"
	"github.com/shelfwire/shelfwire/internal/formats/endnotexml"
	"github.com/shelfwire/shelfwire/internal/formats/jats"
	"github.com/shelfwire/shelfwire/internal/formats/marcbib"
	"github.com/shelfwire/shelfwire/internal/formats/nbib"
	"github.com/shelfwire/shelfwire/internal/formats/pubmedxml"
	"github.com/shelfwire/shelfwire/internal/formats/ris"
	"github.com/shelfwire/shelfwire/internal/formats/table"
	"github.com/shelfwire/shelfwire/internal/formats/wos"
	"github.com/shelfwire/shelfwire/internal/marc"
)

// All returns the built-in formats, in the order in which they are tried on a
// file: those with the surest signs first.
func All() []Format {
	return []Format{
		{Name: "marc21", Label: "MARC 21", Aliases: []string{"marc", "mrc", "iso2709"}, Recognize: marc.IsBinary, Parser: marcbib.Parser{Read: marc.ReadBinary}},
		{Name: "marcxml", Label: "MARCXML", Recognize: marc.IsXML, Parser: marcbib.Parser{Read: marc.ReadXML}},
		{Name: "mrk", Label: "MARCMaker text (.mrk)", Aliases: []string{"mrk8"}, Recognize: marc.IsMRK, Parser: marcbib.Parser{Read: marc.ReadMRK}},
		{Name: "pubmed-xml", Label: "PubMed XML", Recognize: pubmedxml.Recognize, Parser: pubmedxml.Parser},
		{Name: "jats", Label: "JATS", Aliases: []string{"nlm", "nxml"}, Recognize: jats.Recognize, Parser: jats.Parser},
		{Name: "endnote-xml", Label: "EndNote XML", Recognize: endnotexml.Recognize, Parser: endnotexml.Parser},
		{Name: "csl-json", Label: "CSL-JSON", Aliases: []string{"csl", "csljson"}, Recognize: csl.Recognize, Parser: csl.Parser},
		{Name: "bibjson", Label: "BibJSON", Aliases: []string{"json", "jsoncheck"}, Recognize: bibjsonfile.Recognize, Parser: bibjsonfile.Parser},
		{Name: "ris", Label: "RIS", Recognize: ris.Recognize, Parser: ris.Parser},
		{Name: "nbib", Label: "nbib (PubMed, ERIC)", Aliases: []string{"medline"}, Recognize: nbib.Recognize, Parser: nbib.Parser},
		{Name: "bibtex", Label: "BibTeX", Aliases: []string{"biblatex", "bib"}, Recognize: bibtex.Recognize, Parser: bibtex.Parser{}},
		{Name: "wos", Label: "Web of Science", Aliases: []string{"isi"}, Recognize: wos.Recognize, Parser: wos.Parser},
		{Name: "endnote", Label: "EndNote tagged", Aliases: []string{"enw", "refer"}, Recognize: endnote.Recognize, Parser: endnote.Parser},
		{Name: "csv", Label: "CSV or TSV", Aliases: []string{"tsv"}, Recognize: table.Parser{}.Recognize, Parser: table.Parser{}},
	}
}
