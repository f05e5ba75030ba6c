package format_test

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"
)

// A work is what every format can say.
type work struct{ Title, Family, Given, Journal, Year, DOI, Abstract string }

// A writer spells works in one format, independently of the parsers.
type writer struct {
	format string
	// record takes the fields of a work, in order, escaped.
	start, record, between, end string
	escape                      func(string) string
	// marksEnds says that a cut anywhere within a record can be seen.
	marksEnds bool
}

func (w writer) write(works []work) string {
	var records []string
	for i, k := range works {
		e := w.escape
		records = append(records, fmt.Sprintf(w.record, e(k.Title), e(k.Family), e(k.Given), e(k.Journal), k.Year, k.DOI, e(k.Abstract), i+1))
	}
	return w.start + strings.Join(records, w.between) + w.end
}

func asIs(s string) string { return s }

func escapeJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted[1 : len(quoted)-1])
}

var writers = []writer{
	{
		format: "bibtex", marksEnds: true, between: "\n\n", end: "\n",
		escape: strings.NewReplacer("&", `\&`, "%", `\%`, "é", `{\'e}`, "ø", `{\o}`, "ü", `\"{u}`).Replace,
		record: "@article{key%[8]d,\n  title = {%[1]s},\n  author = {%s, %s},\n  journal = {%s},\n  year = %s,\n  doi = {%s},\n  abstract = {%s}\n}",
	},
	{
		format: "ris", marksEnds: true, between: "  - \n\n", end: "  - \n", escape: asIs,
		record: "TY  - JOUR\nID  - %[8]d\nTI  - %[1]s\nAU  - %s, %s\nT2  - %s\nPY  - %s\nDO  - %s\nAB  - %s\nER",
	},
	{
		format: "nbib", between: "\n", escape: asIs,
		record: "PMID- %[8]d\nTI  - %[1]s\nFAU - %s, %s\nJT  - %s\nDP  - %s\nAID - %s [doi]\nAB  - %s\nSO  - A citation.\n",
	},
	{
		format: "wos", marksEnds: true, start: "FN Web of Science\nVR 1.0\n", between: "\n\n", end: "\n\nEF\n", escape: asIs,
		record: "PT J\nUT WOS:%[8]d\nTI %[1]s\nAU %s, %s\nSO %s\nPY %s\nDI %s\nAB %s\nER",
	},
	{
		format: "endnote", between: "\n", escape: asIs,
		record: "%%0 Journal Article\n%%F %[8]d\n%%T %[1]s\n%%A %s, %s\n%%J %s\n%%D %s\n%%R %s\n%%X %s\n",
	},
	{
		format: "csv", start: "Key,Title,Author,Journal,Year,DOI,Abstract\n", between: "\n", end: "\n",
		escape: strings.NewReplacer(`"`, `""`).Replace,
		record: `%[8]d,"%[1]s","%s, %s","%s",%s,%s,"%s"`,
	},
	{
		format: "bibjson", marksEnds: true, start: `{"records": [`, between: ",\n", end: "]}\n", escape: escapeJSON,
		record: `{"id": "%[8]d", "title": "%[1]s", "author": [{"lastname": "%s", "firstname": "%s"}], "journal": {"name": "%s"},
			"year": "%s", "identifier": [{"type": "doi", "id": "%s"}], "abstract": "%s"}`,
	},
	{
		format: "csl-json", marksEnds: true, start: "[", between: ",\n", end: "]\n", escape: escapeJSON,
		record: `{"id": %[8]d, "title": "%[1]s", "author": [{"family": "%s", "given": "%s"}], "container-title": "%s",
			"issued": {"date-parts": [[%s]]}, "DOI": "%s", "abstract": "%s"}`,
	},
	{
		format: "endnote-xml", marksEnds: true, start: "<xml><records>", between: "\n", end: "</records></xml>\n", escape: html.EscapeString,
		record: `<record><rec-number>%[8]d</rec-number><titles><title><style>%[1]s</style></title></titles>
			<contributors><authors><author>%s, %s</author></authors></contributors><periodical><full-title>%s</full-title></periodical>
			<dates><year>%s</year></dates><electronic-resource-num>%s</electronic-resource-num><abstract>%s</abstract></record>`,
	},
	{
		format: "pubmed-xml", marksEnds: true, start: "<PubmedArticleSet>", between: "\n", end: "</PubmedArticleSet>\n", escape: html.EscapeString,
		record: `<PubmedArticle><MedlineCitation><PMID>%[8]d</PMID><Article><ArticleTitle>%[1]s</ArticleTitle>
			<AuthorList><Author><LastName>%s</LastName><ForeName>%s</ForeName></Author></AuthorList>
			<Journal><Title>%s</Title><JournalIssue><PubDate><Year>%s</Year></PubDate></JournalIssue></Journal>
			<ELocationID EIdType="doi">%s</ELocationID><Abstract><AbstractText>%s</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>`,
	},
	{
		format: "jats", marksEnds: true, start: "<pmc-articleset>", between: "\n", end: "</pmc-articleset>\n", escape: html.EscapeString,
		record: `<article><front><journal-meta><journal-title>%[4]s</journal-title></journal-meta><article-meta>
			<article-id pub-id-type="pmid">%[8]d</article-id><title-group><article-title>%[1]s</article-title></title-group>
			<contrib-group><contrib><name><surname>%s</surname><given-names>%s</given-names></name></contrib></contrib-group>
			<pub-date><year>%[5]s</year></pub-date><article-id pub-id-type="doi">%s</article-id>
			<abstract><p>%s</p></abstract></article-meta></front></article>`,
	},
}
