// Package jats reads journal articles in JATS and the NLM formats before it.
// An article is one record, which lists the works it cites under "reference".
package jats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xmlstream"
)

// Parser reads JATS.
var Parser = xmlstream.Schema{
	Records: []string{"article"},
	Inline: append([]string{
		"italic", "bold", "sup", "sub", "sc", "underline", "monospace", "roman", "sans-serif", "strike", "overline",
		"named-content", "styled-content", "abbrev",
	}, xmlstream.MathML...),
	Omit:  []string{"body", "floats-group", "floats-wrap", "app-group", "sub-article", "response"},
	Build: build,
}

// Recognize reports whether a file is JATS.
func Recognize(head source.Head) bool {
	return xmlstream.Contains(head, "article-meta", "journal-meta")
}

var (
	journalRules = xmlstream.Rules{
		{"journal-title-group/journal-title", "journal"},
		{"journal-title", "journal"},
		{"journal-title-group/abbrev-journal-title", "journal_abbreviation"},
		{"abbrev-journal-title", "journal_abbreviation"},
		{"issn", "issn"},
		{"isbn", "isbn"},
		{"publisher/publisher-name", "publisher"},
		{"publisher/publisher-loc", "address"},
	}
	locationRules = xmlstream.Rules{
		{"volume", "volume"},
		{"issue", "number"},
		{"fpage", "first_page"},
		{"lpage", "last_page"},
		{"elocation-id", "article_number"},
	}
	articleRules = xmlstream.Rules{
		{"title-group/article-title", "title"},
		{"title-group/subtitle", "subtitle"},
		{"kwd-group/kwd", "keyword"},
		{"permissions/copyright-statement", "copyright"},
		{"copyright-statement", "copyright"},
	}
	citationRules = xmlstream.Rules{
		{"article-title", "title"},
		{"chapter-title", "title"},
		{"year", "year"},
		{"month", "month"},
		{"edition", "edition"},
		{"publisher-name", "publisher"},
		{"publisher-loc", "address"},
	}
)

func build(article *xmlstream.Element, b *bibjson.Builder) {
	front := article.First("front")
	journal, meta := front.First("journal-meta"), front.First("article-meta")
	dropTeX(article)
	for _, mark := range append(meta.All("title-group/article-title/xref"), meta.All("title-group/article-title/fn")...) {
		b.Add("note", mark.Take())
	}

	b.Type = "article"
	b.Add("type", article.TakeAttr("article-type"))
	b.Add("language", article.TakeAttr("lang"))
	journal.Apply(journalRules, b)
	for _, id := range journal.All("journal-id") {
		if b.Journal.Shortcode == "" && id.Attr("journal-id-type") == "nlm-ta" {
			b.Add("journal_abbreviation", id.Take())
		}
	}
	meta.Apply(articleRules, b)
	meta.Apply(locationRules, b)
	addIdentifiers(b, meta.All("article-id"))
	addContributors(b, meta)
	addSubjects(b, meta.First("article-categories"))
	addDate(b, meta.All("pub-date"))
	addAbstract(b, meta.All("abstract"))
	for _, license := range append(meta.All("permissions/license"), meta.All("license")...) {
		url := cmp.Or(license.First("license_ref").Take(), license.Attr("href"))
		b.License = append(b.License, bibjson.License{Type: license.Attr("license-type"), URL: url, Description: license.Take()})
	}
	for _, uri := range meta.All("self-uri") {
		if href := uri.Attr("href"); strings.Contains(href, "://") {
			b.Add("url", href)
			uri.Take()
		}
	}
	back := article.First("back")
	if references := appendReferences(nil, back); references != nil {
		b.Keep(bibjson.Field{Key: "reference", Value: "[" + strings.Join(references, ",") + "]", IsJSON: true})
	}
	for _, part := range []*xmlstream.Element{meta.First("title-group"), meta, journal, front, back, article} {
		part.KeepRest(b)
	}
}

// dropTeX leaves one form of a formula that is given in both MathML and TeX.
func dropTeX(e *xmlstream.Element) {
	if e.Name == "alternatives" && slices.ContainsFunc(e.Children, func(child *xmlstream.Element) bool { return child.Name == "" }) {
		e.First("tex-math").Take()
	}
	for _, child := range e.Children {
		dropTeX(child)
	}
}

func addIdentifiers(b *bibjson.Builder, ids []*xmlstream.Element) {
	for _, id := range ids {
		b.AddIdentifier(id.Attr("pub-id-type"), id.Take())
	}
}

func addSubjects(b *bibjson.Builder, group *xmlstream.Element) {
	for _, subject := range group.All("subject") {
		b.Add("subject", subject.Take())
	}
	for _, inner := range group.All("subj-group") {
		addSubjects(b, inner)
	}
}

// addDate prefers the date of the issue, which is the one that is cited, to
// that of the article's appearing online.
func addDate(b *bibjson.Builder, dates []*xmlstream.Element) {
	rank := func(date *xmlstream.Element) int {
		kind := cmp.Or(date.Attr("pub-type"), date.Attr("date-type"))
		switch {
		case date.First("year") == nil || strings.HasSuffix(kind, "release") || strings.HasSuffix(kind, "submitted"):
			return 3
		case kind == "ppub" || date.Attr("publication-format") == "print":
			return 0
		case kind == "collection":
			return 1
		}
		return 2
	}
	if len(dates) == 0 {
		return
	}
	date := slices.MinFunc(dates, func(x, y *xmlstream.Element) int { return rank(x) - rank(y) })
	var parts []string
	for _, name := range []string{"year", "season", "month", "day"} {
		parts = append(parts, date.First(name).Text())
	}
	b.Add("date", cmp.Or(strings.TrimSpace(strings.Join(parts, " ")), date.Text()))
}

// addAbstract takes the plain abstract. Teasers and summaries stay in the rest.
func addAbstract(b *bibjson.Builder, abstracts []*xmlstream.Element) {
	if len(abstracts) > 0 {
		plain := slices.IndexFunc(abstracts, func(e *xmlstream.Element) bool { return e.Attr("abstract-type") == "" })
		abstract := abstracts[max(plain, 0)]
		var sections []string
		for _, section := range abstract.All("sec") {
			title := strings.TrimRight(section.First("title").Take(), ":.")
			sections = append(sections, strings.TrimPrefix(title+": "+section.Take(), ": "))
		}
		if title := abstract.First("title"); strings.EqualFold(title.Text(), "abstract") {
			title.Take()
		}
		b.Add("abstract", abstract.Take()+"\n"+strings.Join(sections, "\n"))
	}
}
