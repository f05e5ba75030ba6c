package mods

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

const mud = `<titleInfo><title>Mud</title></titleInfo>`

var cases = []formatstest.Case{
	{
		Name: "a catalogue's book, within METS",
		Input: `<mets><dmdSec><xmlData><m:mods xmlns:m="http://www.loc.gov/mods/v3" version="3.7">
			<m:titleInfo type="uniform"><m:title>Færgen</m:title></m:titleInfo>
			<m:titleInfo><m:nonSort>The </m:nonSort><m:title>ferry</m:title><m:subTitle>a novel</m:subTitle></m:titleInfo>
			<m:name type="personal" usage="primary"><m:namePart>Holt, Maren,</m:namePart><m:namePart type="date">1970-</m:namePart></m:name>
			<m:name type="corporate"><m:namePart>Fen Council.</m:namePart><m:namePart>Harbour Board</m:namePart></m:name>
			<m:name><m:namePart type="given">Sel</m:namePart><m:namePart type="family">Okoro</m:namePart><m:role><m:roleTerm type="code">trl</m:roleTerm></m:role></m:name>
			<m:typeOfResource>text</m:typeOfResource>
			<m:originInfo eventType="manufacture"><m:publisher>The printer</m:publisher></m:originInfo>
			<m:originInfo><m:place><m:placeTerm type="code">enk</m:placeTerm></m:place><m:place><m:placeTerm type="text">Ely</m:placeTerm></m:place>
				<m:publisher>Fen Press</m:publisher><m:dateIssued>c2019</m:dateIssued><m:issuance>monographic</m:issuance></m:originInfo>
			<m:subject authority="lcsh"><m:topic>Ferries</m:topic><m:geographic>Denmark</m:geographic></m:subject><m:subject><m:topic>sea</m:topic></m:subject>
			<m:relatedItem type="series"><m:titleInfo><m:title>Coasts</m:title><m:partNumber>7</m:partNumber></m:titleInfo></m:relatedItem>
			<m:identifier type="isbn">0-306-40615-2</m:identifier><m:identifier type="isbn" invalid="yes">0306406153</m:identifier>
			<m:note type="nonpublic">Bought cheaply</m:note><m:classification>PT8176</m:classification>
			<m:recordInfo><m:recordIdentifier>42</m:recordIdentifier></m:recordInfo></m:mods></xmlData></dmdSec></mets>`,
		Want: []string{`{"id": "42", "type": "book", "title": "The ferry: a novel", "uniform_title": "Færgen", "year": "2019", "publisher": "Fen Press", "address": "Ely",
			"author": [{"name": "Holt, Maren", "dates": "1970-"}, {"name": "Fen Council. Harbour Board", "lastname": null}], "contributor": ["Okoro, Sel"],
			"subject": ["Ferries -- Denmark"], "keyword": ["sea"], "series": "Coasts", "series_number": "7", "identifier": [{"id": "0306406152"}],
			"annote": "Bought cheaply", "note": null, "classification": "PT8176"}`},
	},
	{
		Name: "an article, as bibutils writes it",
		Input: `<mods ID="holt2019">` + mud + `<relatedItem type="host"><titleInfo><title>Fen Studies</title></titleInfo>
			<genre authority="marcgt">periodical</genre><identifier type="issn">1234-5679</identifier></relatedItem>
			<part><date>2019-05</date><detail type="volume"><number>3</number></detail><extent unit="page"><start>12</start><end>20</end></extent></part></mods>`,
		Want: []string{`{"id": "holt2019", "type": "article", "journal": {"name": "Fen Studies", "identifier": [{"id": "1234-5679"}]},
			"year": "2019", "month": "May", "volume": "3", "pages": "12-20"}`},
	},
	{
		Name: "a chapter takes its book's editor and imprint, but not its DOI",
		Input: `<mods>` + mud + `<relatedItem type="host"><titleInfo><title>Flats</title></titleInfo><identifier type="doi">10.5555/flats</identifier>
			<name><namePart>Lund, Eva</namePart><role><roleTerm>Editor</roleTerm></role></name>
			<originInfo><publisher>Fen Press</publisher><dateIssued>2019</dateIssued><issuance>monographic</issuance></originInfo></relatedItem></mods>`,
		Want: []string{`{"type": "incollection", "booktitle": "Flats", "editor": ["Lund, Eva"], "author": null, "publisher": "Fen Press", "year": "2019", "identifier": null}`},
	},
	{
		Name: "a thesis",
		Input: `<mods>` + mud + `<genre>thesis</genre><note type="thesis">Thesis (M.A.)</note>
			<name><namePart>Lund, Eva</namePart><role><roleTerm>Thesis advisor</roleTerm></role></name>
			<name type="corporate"><namePart>Fen University</namePart><role><roleTerm>Degree grantor</roleTerm></role></name></mods>`,
		Want: []string{`{"type": "mastersthesis", "school": "Fen University", "author": null, "contributor": ["Lund, Eva"]}`},
	},
	{
		Name:  "a photograph in an archive's collection",
		Input: `<mods>` + mud + `<typeOfResource>still image</typeOfResource><relatedItem type="host"><titleInfo><title>Holt papers</title></titleInfo></relatedItem></mods>`,
		Want:  []string{`{"type": "image", "journal": null, "archive_collection": "Holt papers"}`},
	},
	{
		Name: "a journal that only its ISSN tells, and a role that is only an address",
		Input: `<mods><relatedItem type="host"><titleInfo><title>Fen Studies</title></titleInfo><identifier type="issn">1234-5679</identifier></relatedItem>
			<name><namePart>Holt, M.</namePart><role><roleTerm valueURI="http://id.loc.gov/vocabulary/relators/aut"/></role></name></mods>`,
		Want: []string{`{"type": "article", "journal": "Fen Studies", "author": ["Holt, M."]}`},
	},
	{
		Name:  "a bad record, and a cut",
		Input: "<modsCollection><mods><titleInfo></mods>\n<mods>" + mud + "</mods>\n<mods>" + mud,
		Want:  []string{"skip: line 1, record 1", `{"title": "Mud"}`, "cut: record 3"},
	},
}
