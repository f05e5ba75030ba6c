package pubmedxml

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "an article",
		Input: `<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID>
<DateCompleted><Year>2001</Year></DateCompleted>
<Article><Journal><JournalIssue><Volume>10</Volume><PubDate><MedlineDate>1929 May-Jun</MedlineDate></PubDate></JournalIssue>
<Title>A Journal</Title></Journal><ArticleTitle>CO<sub>2</sub> and <i>B.</i> <i>influenzae</i>.</ArticleTitle>
<Abstract><AbstractText Label="AIM">One.</AbstractText><AbstractText Label="RESULT">Two.</AbstractText></Abstract>
<AuthorList><Author><LastName>Fleming</LastName><ForeName>Alexander</ForeName>
<AffiliationInfo><Affiliation>St Mary's</Affiliation></AffiliationInfo></Author>
<Author><CollectiveName>A Group</CollectiveName></Author></AuthorList>
<GrantList><Grant><GrantID>7</GrantID></Grant></GrantList></Article>
<MeshHeadingList><MeshHeading><DescriptorName UI="D1">Penicillium</DescriptorName>
<QualifierName MajorTopicYN="Y">chemistry</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/a</ArticleId></ArticleIdList><ReferenceList><Reference>
<ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle></PubmedArticleSet>`,
		Want: []string{
			`{"id": "1", "title": "CO2 and B. influenzae.", "year": "1929", "date": "1929 May-Jun", "volume": "10", "journal": "A Journal",
"abstract": "AIM: One.\nRESULT: Two.", "author": [{"name": "Fleming, Alexander", "affiliation": "St Mary's"}, "A Group"],
"subject": [{"name": "Penicillium/*chemistry", "id": "D1"}], "identifier": [{"id": "10.5555/a"}, {"id": "1"}],
"grant_list": {"grant": {"grant_id": "7"}}, "date_completed": {"year": "2001"}, "reference_list": {}}`,
		},
	},
	{
		Name: "a chapter",
		Input: `<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>A Book</BookTitle>
<PubDate><Year>1892</Year><Month>03</Month></PubDate><AuthorList Type="editors"><Author><LastName>Osler</LastName></Author></AuthorList></Book>
<ArticleTitle>A Chapter</ArticleTitle></BookDocument></PubmedBookArticle>`,
		Want: []string{`{"type": "incollection", "title": "A Chapter", "booktitle": "A Book", "editor": ["Osler"], "date": "1892-03"}`},
	},
}
