package csl

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
)

var types = map[string]string{
	"article": "article-journal", "book": "book", "mvbook": "book", "collection": "book", "proceedings": "book", "manual": "book",
	"incollection": "chapter", "inbook": "chapter", "inproceedings": "paper-conference", "conference": "paper-conference",
	"phdthesis": "thesis", "mastersthesis": "thesis", "thesis": "thesis", "techreport": "report", "report": "report",
	"unpublished": "manuscript", "online": "webpage", "dataset": "dataset", "software": "software", "patent": "patent", "booklet": "pamphlet",
}

// An item has only the variables of CSL's schema, which allows no others.
type item struct {
	ID             string    `json:"id"`
	Type           string    `json:"type"`
	Title          string    `json:"title,omitempty"`
	ShortTitle     string    `json:"title-short,omitempty"`
	Author         []name    `json:"author,omitempty"`
	Editor         []name    `json:"editor,omitempty"`
	Issued         issueDate `json:"issued,omitzero"`
	Container      string    `json:"container-title,omitempty"`
	ShortContainer string    `json:"container-title-short,omitempty"`
	Series         string    `json:"collection-title,omitempty"`
	Edition        string    `json:"edition,omitempty"`
	Volume         string    `json:"volume,omitempty"`
	Issue          string    `json:"issue,omitempty"`
	Number         string    `json:"number,omitempty"`
	Page           string    `json:"page,omitempty"`
	Publisher      string    `json:"publisher,omitempty"`
	Place          string    `json:"publisher-place,omitempty"`
	Genre          string    `json:"genre,omitempty"`
	Language       string    `json:"language,omitempty"`
	DOI            string    `json:"DOI,omitempty"`
	PMID           string    `json:"PMID,omitempty"`
	PMCID          string    `json:"PMCID,omitempty"`
	ISBN           string    `json:"ISBN,omitempty"`
	ISSN           string    `json:"ISSN,omitempty"`
	URL            string    `json:"URL,omitempty"`
	Keyword        string    `json:"keyword,omitempty"`
	Categories     []string  `json:"categories,omitempty"`
	Abstract       string    `json:"abstract,omitempty"`
	Note           string    `json:"note,omitempty"`
	Custom         custom    `json:"custom,omitzero"`
}

type name struct {
	Family  string `json:"family,omitempty"`
	Given   string `json:"given,omitempty"`
	Suffix  string `json:"suffix,omitempty"`
	Literal string `json:"literal,omitempty"`
}

type issueDate struct {
	Parts   [][]int `json:"date-parts,omitempty"`
	Literal string  `json:"literal,omitempty"`
}

type custom struct {
	Identifiers string `json:"identifiers"`
}

// A Writer writes the items of one file. The zero value is ready to use.
type Writer struct{ keys bibjson.CitationKeys }

// Append appends a record as one item of the file's array.
func (w *Writer) Append(dst []byte, r *bibjson.Record) []byte {
	it := item{
		ID: w.keys.Next(r), Type: cmp.Or(types[r.Type], "document"), Title: r.Title, ShortTitle: r.Fields.Get("shorttitle"),
		Author: names(r.Author), Editor: names(r.Editor), Issued: issued(r),
		Container: cmp.Or(r.Journal.Name, r.Booktitle), ShortContainer: r.Journal.Shortcode, Series: r.Series,
		Edition: r.Edition, Volume: r.Volume, Number: r.Number, Page: r.Pages, Publisher: cmp.Or(r.Publisher, r.Fields.Get("school"), r.Fields.Get("institution")),
		Place: r.Address, Genre: r.Fields.Get("work_type"), Language: r.Language,
		DOI: r.IdentifierOf("doi"), PMID: r.IdentifierOf("pmid"), PMCID: r.IdentifierOf("pmcid"),
		ISBN: strings.Join(r.IdentifiersOf("isbn"), ", "), ISSN: strings.Join(r.IdentifiersOf("issn"), ", "), URL: cmp.Or(r.URLs()...),
		Keyword: bibjson.JoinTerms(r.Keyword), Categories: r.Subjects(), Abstract: r.Abstract, Note: strings.Join(r.Fields.Texts("note"), "\n"),
		Custom: custom{r.OtherIdentifiers("doi", "pmid", "pmcid")},
	}
	if r.Journal.Name != "" {
		it.Issue, it.Number = r.Number, ""
	}
	encoded, _ := json.Marshal(&it) // strings and numbers cannot fail
	return append(dst, encoded...)
}

func names(people []bibjson.Person) []name {
	list := make([]name, len(people))
	for i, p := range people {
		list[i] = name{Family: p.Lastname, Given: p.Firstname, Suffix: p.Fields.Get("suffix")}
		if bibjson.NewPerson(p.Lastname, p.Firstname, list[i].Suffix).Name != p.Name {
			list[i] = name{Literal: p.Name}
		}
	}
	return list
}

func issued(r *bibjson.Record) issueDate {
	year, err := strconv.Atoi(r.Year)
	if err != nil {
		return issueDate{Literal: r.Year}
	}
	parts := []int{year}
	if day, err := time.Parse(time.DateOnly, r.Date()); err == nil {
		parts = append(parts, int(day.Month()), day.Day())
	} else if month := r.MonthNumber(); month != 0 {
		parts = append(parts, int(month))
	}
	return issueDate{Parts: [][]int{parts}}
}
