package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// A Highlight shows why a record was found.
type Highlight struct {
	Record         *records.Record
	Title, Authors []query.Span
	// Excerpt is from the abstract, the subjects or a note. It is empty if none of them matches.
	Excerpt []query.Span
}

// namesShown is how many authors are listed besides those that match.
const namesShown = 5

// Highlights has one for each record that a query found.
func Highlights(q Query, found []*records.Record) []Highlight {
	words, highlights := query.Parse(q.Text), make([]Highlight, len(found))
	for i, record := range found {
		highlights[i] = highlight(words, record)
	}
	return highlights
}

func highlight(q query.Query, record *records.Record) Highlight {
	r := records.Describe(record.PublicBibJSON())
	h := Highlight{Record: record, Title: q.Highlight(r.Title, query.Title)}
	people := r.Author
	if people == nil {
		people = r.Editor
	}
	var names, subjects []string
	for i, person := range people {
		if i < namesShown || len(names) < 2*namesShown && q.Excerpt(person.Name, query.Author) != nil {
			names = append(names, person.Name)
		}
	}
	if len(names) < len(people) {
		names = append(names, "…")
	}
	h.Authors = q.Highlight(strings.Join(names, "; "), query.Author)

	for _, subject := range r.Subject {
		subjects = append(subjects, subject.Name)
	}
	h.Excerpt = q.Excerpt(r.Abstract, query.Text)
	if h.Excerpt == nil {
		h.Excerpt = q.Excerpt(strings.Join(slices.Concat(r.Keyword, subjects), "; "), query.Subject)
	}
	if h.Excerpt == nil {
		h.Excerpt = firstExcerpt(q, notes(record.Argot))
	}
	return h
}

func notes(argot []byte) (texts []string) {
	for key, values := range gjson.ParseBytes(argot).ForEach {
		if strings.HasPrefix(key.Str, "note_") {
			for _, v := range values.Array() {
				texts = append(texts, cmp.Or(v.Str, v.Get("value").Str))
			}
		}
	}
	return texts
}

// A NodeHighlight shows why a node was found.
type NodeHighlight struct {
	ID             uuid.UUID
	Title, Excerpt []query.Span
}

// Highlights has one for each node of the page.
func (r *NodeResult) Highlights() []NodeHighlight {
	highlights := make([]NodeHighlight, len(r.Items))
	for i, n := range r.Items {
		highlights[i] = NodeHighlight{n.ID, r.words.Highlight(n.Title, query.Title), firstExcerpt(r.words, prose(&n.Document))}
	}
	return highlights
}

func firstExcerpt(q query.Query, texts []string) []query.Span {
	for _, text := range texts {
		if spans := q.Excerpt(text, query.Text); spans != nil {
			return spans
		}
	}
	return nil
}
