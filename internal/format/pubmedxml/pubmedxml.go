// Package pubmedxml reads PubMed's XML, from E-utilities or the baseline files.
package pubmedxml

import (
	"cmp"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Parser reads PubMed XML.
var Parser = xmlstream.Schema{
	// MedlineCitation stands alone in older files.
	Records: []string{"PubmedArticle", "PubmedBookArticle", "MedlineCitation"},
	Inline:  append([]string{"i", "b", "u", "sup", "sub"}, xmlstream.MathML...),
	Build:   build,
}

// Recognize reports whether a file is PubMed XML.
func Recognize(head source.Head) bool {
	return xmlstream.Contains(head, "PubmedArticleSet", "PubmedBookArticle", "MedlineCitation")
}

var (
	citationRules = xmlstream.Rules{
		{"KeywordList/Keyword", "keyword"},
		{"GeneralNote", "note"},
		{"MedlineJournalInfo/Country", "address"},
	}
	articleRules = xmlstream.Rules{
		{"ArticleTitle", "title"},
		{"VernacularTitle", "original_title"},
		{"Journal/Title", "journal"},
		{"Journal/ISOAbbreviation", "journal_abbreviation"},
		{"Journal/ISSN", "issn"},
		{"Journal/JournalIssue/Volume", "volume"},
		{"Journal/JournalIssue/Issue", "number"},
		{"Pagination/MedlinePgn", "pages"},
		{"Language", "language"},
		{"PublicationTypeList/PublicationType", "type"},
		{"PublicationType", "type"},
		{"Abstract/CopyrightInformation", "copyright"},
	}
	pageRules = xmlstream.Rules{{"Pagination/StartPage", "first_page"}, {"Pagination/EndPage", "last_page"}}
	bookRules = xmlstream.Rules{
		{"BookTitle", "booktitle"},
		{"CollectionTitle", "series"},
		{"Publisher/PublisherName", "publisher"},
		{"Publisher/PublisherLocation", "address"},
		{"Volume", "volume"},
		{"Edition", "edition"},
		{"Isbn", "isbn"},
	}
)

func build(record *xmlstream.Element, b *bibjson.Builder) {
	citation := cmp.Or(record.First("MedlineCitation"), record.First("BookDocument"), record)
	article := cmp.Or(citation.First("Article"), citation)
	data := cmp.Or(record.First("PubmedData"), record.First("PubmedBookData"))
	book := citation.First("Book")

	pmid := citation.First("PMID").Take()
	b.Add("id", pmid)
	b.Add("pmid", pmid)
	if book != nil {
		b.Type = "incollection"
		if article.First("ArticleTitle") == nil {
			b.Type = "book"
			b.Add("title", book.First("BookTitle").Text())
		}
	}
	article.Apply(articleRules, b)
	if b.Pages == "" {
		article.Apply(pageRules, b)
	}
	// An article without an English title has only its own.
	b.Title = cmp.Or(b.Title, b.Fields.Get("original_title"))
	citation.Apply(citationRules, b)
	book.Apply(bookRules, b)
	b.Add("date", cmp.Or(article.First("Journal/JournalIssue/PubDate"), book.First("PubDate")).Take())
	b.Add("abstract", abstract(article))
	for _, list := range append(article.All("AuthorList"), book.All("AuthorList")...) {
		addPeople(b, list)
	}
	for _, heading := range citation.All("MeshHeadingList/MeshHeading") {
		b.Subject = append(b.Subject, subject(heading))
	}
	for _, id := range append(citation.All("ArticleIdList/ArticleId"), data.All("ArticleIdList/ArticleId")...) {
		b.AddIdentifier(cmp.Or(id.Attr("IdType"), "pubmed"), id.Take())
	}
	for _, id := range article.All("ELocationID") {
		if id.Attr("ValidYN") != "N" {
			b.AddIdentifier(id.Attr("EIdType"), id.Take())
		}
	}
	for _, part := range []*xmlstream.Element{book, article, citation, data, record} {
		part.KeepRest(b)
	}
}

func abstract(article *xmlstream.Element) string {
	var sections []string
	for _, section := range article.All("Abstract/AbstractText") {
		text := section.Take()
		if label := section.Attr("Label"); label != "" {
			text = label + ": " + text
		}
		sections = append(sections, text)
	}
	return strings.Join(sections, "\n")
}

func addPeople(b *bibjson.Builder, list *xmlstream.Element) {
	people := &b.Author
	if list.TakeAttr("Type") == "editors" {
		people = &b.Editor
	}
	for _, author := range list.All("Author") {
		given := cmp.Or(author.First("ForeName"), author.First("FirstName"), author.First("Initials"))
		person := bibjson.NewPerson(author.First("LastName").Take(), given.Take(), author.First("Suffix").Take())
		if person.Name == "" {
			person.Name = author.First("CollectiveName").Take()
		}
		for _, affiliation := range author.All("AffiliationInfo/Affiliation") {
			person.Fields.Add("affiliation", affiliation.Take())
		}
		if author.Attr("ValidYN") == "Y" {
			author.TakeAttr("ValidYN")
		}
		person.Fields = append(person.Fields, author.TakeRest().Avoiding("name", "firstname", "lastname")...)
		*people = append(*people, person)
	}
}

// subject spells a heading as nbib does: "Neoplasms/*epidemiology", where the
// star marks a major topic.
func subject(heading *xmlstream.Element) bibjson.Subject {
	var s bibjson.Subject
	var terms []string
	for _, term := range append(heading.All("DescriptorName"), heading.All("QualifierName")...) {
		name := term.Take()
		if term.Attr("MajorTopicYN") == "Y" {
			name = "*" + name
		}
		terms = append(terms, name)
		s.Fields.Add("id", term.Attr("UI"))
	}
	s.Name = strings.Join(terms, "/")
	return s
}
