package jats

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "an article",
		Input: `<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article" xml:lang="de"><front>
<journal-meta><journal-title-group><journal-title>Annalen der Physik</journal-title></journal-title-group></journal-meta>
<article-meta><article-id pub-id-type="pmc">5</article-id>
<title-group><article-title>Zur <italic>Elektro</italic>dynamik<xref rid="n">*</xref> von <inline-formula><alternatives>
<tex-math>\documentclass</tex-math><mml:math><mml:mi>c</mml:mi></mml:math></alternatives></inline-formula></article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Einstein</surname><given-names>Albert</given-names></name>
<xref ref-type="aff" rid="a"/></contrib><contrib contrib-type="editor"><string-name>Drude, Paul</string-name></contrib></contrib-group>
<aff id="a"><label>1</label>Bern</aff>
<pub-date pub-type="epub"><year>2006</year></pub-date><pub-date pub-type="ppub"><month>9</month><year>1905</year></pub-date>
<fpage>891</fpage><lpage>921</lpage><permissions><license xlink:href="https://example.org/terms"/></permissions>
<abstract><sec><title>Aim</title><p>One.</p><p>Two.</p></sec></abstract></article-meta></front>
<body><p>The text.</p></body><back><ref-list><ref id="r1"><mixed-citation publication-type="book">
<string-name><surname>Maxwell</surname> <given-names>JC</given-names></string-name>. <source>A Treatise</source>, <year>1873</year>.
</mixed-citation></ref></ref-list></back></article>`,
		Want: []string{
			`{"title": "Zur Elektrodynamik von c", "language": "de", "journal": "Annalen der Physik", "date": "1905-09", "pages": "891-921",
"author": [{"name": "Einstein, Albert", "affiliation": "Bern"}], "editor": ["Drude, Paul"], "identifier": [{"id": "PMC5"}],
"license": [{"url": "https://example.org/terms"}], "abstract": "Aim: One. Two.", "body": null,
"reference": [{"id": "r1", "type": "book", "title": "A Treatise", "author": ["Maxwell, JC"], "citation": "Maxwell JC. A Treatise, 1873."}]}`,
		},
	},
	{
		Name:  "an article without front matter",
		Input: `<articles><article/></articles>`,
		Want:  []string{`skip: no fields`},
	},
}
