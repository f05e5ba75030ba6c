package dublincore

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser{}, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser{}, cases) }

func TestAFeedThatBorrowsTermsIsNotDublinCore(t *testing.T) {
	if Recognize(source.NewHead([]byte(`<rss><channel><item><dc:creator>Holt</dc:creator></item></channel></rss>`))) {
		t.Error("it was recognised")
	}
}

var cases = []formatstest.Case{
	{
		Name: "DSpace through OAI-PMH",
		Input: `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>
			<record><header status="deleted"><identifier>oai:fen:1</identifier></header></record>
			<record><header><identifier>oai:fen:2</identifier></header><metadata><oai_dc:dc xmlns:dc="http://purl.org/dc/elements/1.1/">
			<dc:title>Mud</dc:title><dc:creator>Holt, Maren</dc:creator><dc:contributor>Lund, Eva</dc:contributor>
			<dc:date>2021-03-04T10:11:12Z</dc:date><dc:date>2021-03-04T10:11:12Z</dc:date><dc:date>1998-06</dc:date><dc:type>Working Paper</dc:type>
			<dc:description>Funded.</dc:description><dc:description>Of the flats at low tide.</dc:description><dc:language>en_US</dc:language>
			<dc:identifier>http://hdl.handle.net/1/2</dc:identifier><dc:identifier>10.5555/mud</dc:identifier></oai_dc:dc></metadata></record>
			</ListRecords></OAI-PMH>`,
		Want: []string{`{"id": "oai:fen:2", "type": "techreport", "title": "Mud", "author": ["Holt, Maren"], "contributor": ["Lund, Eva"], "year": "1998", "month": "June",
			"abstract": "Of the flats at low tide.", "note": "Funded.", "language": "en-US", "link": [{"url": "http://hdl.handle.net/1/2"}], "identifier": [{"id": "10.5555/mud"}]}`},
	},
	{
		Name: "EPrints",
		Input: `<records><dc><title>Mud</title><type>Article</type><type>PeerReviewed</type><date>2019</date><relation>10.5555/mud</relation>
			<identifier>Holt, M. (2019) Mud. Fen Studies, 3 (2). pp. 12-20.</identifier></dc>
			<dc><title>Silt</title><type>Thesis</type><identifier>Holt, M. (2017) Silt. Masters thesis, Fen University.</identifier></dc></records>`,
		Want: []string{
			`{"type": "article", "journal": "Fen Studies", "volume": "3", "number": "2", "pages": "12-20", "identifier": [{"type": "doi", "id": "10.5555/mud"}]}`,
			`{"type": "mastersthesis", "school": "Fen University"}`,
		},
	},
	{
		Name: "DSpace's own archive",
		Input: `<dublin_core schema="dc"><dcvalue element="title" qualifier="none">Mud</dcvalue>
			<dcvalue element="contributor" qualifier="author">Holt, Maren</dcvalue><dcvalue element="contributor" qualifier="editor">Lund, Eva</dcvalue>
			<dcvalue element="date" qualifier="accessioned">2021-03-04</dcvalue><dcvalue element="date" qualifier="issued">1998</dcvalue>
			<dcvalue element="description" qualifier="provenance">Submitted by desk@example.org</dcvalue></dublin_core>`,
		Want: []string{`{"author": ["Holt, Maren"], "editor": ["Lund, Eva"], "year": "1998", "description_provenance": "Submitted by desk@example.org"}`},
	},
	{
		Name: "RDF, with a prefix of its own",
		Input: `<rdf:RDF xmlns:t="http://purl.org/dc/terms/"><rdf:Description rdf:about="urn:1"><t:title>Mud</t:title><t:issued>2019</t:issued>
			<t:creator><rdf:Seq><rdf:li>Holt, Maren</rdf:li><rdf:li>Lund, Eva</rdf:li></rdf:Seq></t:creator>
			<t:type rdf:resource="http://purl.org/dc/dcmitype/Dataset"/></rdf:Description></rdf:RDF>`,
		Want: []string{`{"id": "urn:1", "type": "dataset", "author": ["Holt, Maren", "Lund, Eva"], "year": "2019"}`},
	},
	{
		Name:  "a bad record, an empty one and a cut",
		Input: "<records><dc><title>A</titel></dc><dc><format>pdf</format></dc><dc><title>B</title></dc><dc><title>C",
		Want:  []string{"skip: record 1", "skip: no title, author or identifier", `{"title": "B"}`, "cut: record 4"},
	},
}
