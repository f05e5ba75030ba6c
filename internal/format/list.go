package format

import (
	"github.com/shelfwire/shelfwire/internal/format/bibjsonfile"
	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/csl"
	"github.com/shelfwire/shelfwire/internal/format/dublincore"
	"github.com/shelfwire/shelfwire/internal/format/endnote"
	"github.com/shelfwire/shelfwire/internal/format/endnotexml"
	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/format/jats"
	"github.com/shelfwire/shelfwire/internal/format/jsonstream"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/format/mods"
	"github.com/shelfwire/shelfwire/internal/format/nbib"
	"github.com/shelfwire/shelfwire/internal/format/pubmedxml"
	"github.com/shelfwire/shelfwire/internal/format/ris"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/format/wos"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
)

// All returns the built-in formats, in the order in which they are tried on a
// file: those with the surest signs first.
func All() []Format {
	return []Format{
		{Name: "xlsx", Label: "Excel (.xlsx)", Aliases: []string{"excel"}, Recognize: xlsx.Recognize, Parser: table.Workbook{}, IsBinary: true, HasEnd: always},
		{Name: "marc21", Label: "MARC (ISO 2709)", Aliases: []string{"marc", "mrc", "iso2709"}, Recognize: marc.IsBinary, Parser: marcbib.Parser{Read: marc.Binary{}.Read}, IsBinary: true},
		{Name: "mods", Label: "MODS", Recognize: mods.Recognize, Parser: mods.Parser, HasEnd: always},
		{Name: "marcxml", Label: "MARCXML or MarcXchange", Aliases: []string{"marcxchange"}, Recognize: marc.IsXML, Parser: marcbib.Parser{Read: marc.ReadXML}, HasEnd: always},
		{Name: "mrk", Label: "MARCMaker text (.mrk)", Aliases: []string{"mrk8"}, Recognize: marc.IsMRK, Parser: marcbib.Parser{Read: marc.ReadMRK}},
		{Name: "danmarc2-line", Label: "danMARC2 line format", Aliases: []string{"lin"}, Recognize: marc.IsLines, Parser: marcbib.Parser{Read: marc.ReadLines}},
		{Name: "pubmed-xml", Label: "PubMed XML", Recognize: pubmedxml.Recognize, Parser: pubmedxml.Parser, HasEnd: always},
		{Name: "jats", Label: "JATS", Aliases: []string{"nlm", "nxml"}, Recognize: jats.Recognize, Parser: jats.Parser, HasEnd: always},
		{Name: "endnote-xml", Label: "EndNote XML", Recognize: endnotexml.Recognize, Parser: endnotexml.Parser, HasEnd: always},
		{Name: "dublin-core", Label: "Dublin Core XML", Aliases: []string{"dc", "oai_dc"}, Recognize: dublincore.Recognize, Parser: dublincore.Parser{}, HasEnd: always},
		{Name: "csl-json", Label: "CSL-JSON", Aliases: []string{"csl", "csljson"}, Recognize: csl.Recognize, Parser: csl.Parser, HasEnd: jsonstream.IsWrapped},
		{Name: "bibjson", Label: "BibJSON", Aliases: []string{"json", "jsoncheck"}, Recognize: bibjsonfile.Recognize, Parser: bibjsonfile.Parser, HasEnd: jsonstream.IsWrapped},
		{Name: "ris", Label: "RIS", Recognize: ris.Recognize, Parser: ris.Parser},
		{Name: "nbib", Label: "nbib (PubMed, ERIC)", Aliases: []string{"medline"}, Recognize: nbib.Recognize, Parser: nbib.Parser},
		{Name: "bibtex", Label: "BibTeX", Aliases: []string{"biblatex", "bib"}, Recognize: bibtex.Recognize, Parser: bibtex.Parser{}},
		{Name: "wos", Label: "Web of Science", Aliases: []string{"isi"}, Recognize: wos.Recognize, Parser: wos.Parser, HasEnd: always},
		{Name: "endnote", Label: "EndNote tagged", Aliases: []string{"enw", "refer"}, Recognize: endnote.Recognize, Parser: endnote.Parser},
		{Name: idlist.Name, Label: "DOIs, ISBNs, PMIDs or arXiv ids", Recognize: idlist.Recognize, Parser: idlist.Parser{}},
		{Name: "csv", Label: "CSV or TSV", Aliases: []string{"tsv", "dspace-csv"}, Recognize: table.Parser{}.Recognize, Parser: table.Parser{}},
	}
}

func always(source.Head) bool { return true }
